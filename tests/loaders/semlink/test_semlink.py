"""SemLink over PropBank's skeletons and over trees with traces."""

import polars as pl
import pytest

from tests.loaders.semlink.wsj import (
    CONLL_2009,
    CONLLU,
    PROP,
    SEMLINK,
    SKELETON,
    TREES,
    is_tree,
    lines,
)
from thetagraph.errors import InputError, UsageError
from thetagraph.loaders.load import read_corpus
from thetagraph.loaders.log import LoadLog

OPEN = {"wsj_0201.gold_skel": SKELETON, "wsj_0201.prop": PROP}
LICENSED = {"wsj_0201.parse": TREES}
OLDER = "wsj/02/wsj_0201.mrg"

both_ways = pytest.mark.parametrize("trees", [OPEN, LICENSED], ids=["open", "licensed"])


def write(folder, trees, semlink=SEMLINK):
    folder.mkdir(exist_ok=True)
    for name, text in {**trees, "instances.txt": semlink}.items():
        (folder / name).write_text(text)
    return folder


def read(folder, trees, semlink=SEMLINK, **options):
    log = LoadLog(**options)
    return read_corpus([write(folder, trees, semlink)], log=log), log


def arguments(tables, roleset):
    """Each as its label, head word and VerbNet role."""
    key = ["sentence", "predicate"]
    return (
        tables.arguments.join(tables.predicates.filter(roleset=roleset), on=key, how="semi")
        .join(tables.roles.filter(inventory="verbnet"), on=[*key, "argument"], how="left")
        .sort("argument")
        .select("label", "position", "role")
        .rows()
    )


def counted(log, words):
    return sum(number for what, number in log.counts.items() if words in what)


@both_ways
def test_it_loads_on_each_engine(library, tmp_path, trees):
    corpus = library.load("semlink-sample", write(tmp_path, trees)).corpus
    [pour] = corpus.sentence("wsj_0201-0").predications
    assert (pour.position, pour.verb_class, pour.frame) == (3, "9.5", "Cause_fluidic_motion")
    assert [each.relation for each in pour.arguments] == ["nsubj", "obj", "obl", "obl:tmod"]
    assert corpus.info.inventories == ("verbnet", "propbank", "framenet")


def test_both_ways_give_the_same_predications(tmp_path):
    wordless, worded = read(tmp_path / "a", OPEN)[0], read(tmp_path / "b", LICENSED)[0]
    assert wordless.predicates.height == 5
    for table in ("predicates", "arguments", "roles"):
        assert getattr(wordless, table).equals(getattr(worded, table))


@both_ways
def test_pointers_count_traces_and_chains_give_references(tmp_path, trees):
    tables, _ = read(tmp_path, trees)
    assert tables.predicates.filter(roleset="stir.01")["position"].item() == 5
    assert arguments(tables, "stir.01") == [
        ("ARG0", 1, "Agent"),
        ("R-ARG0", 2, None),
        ("ARG1", 6, "CoPatient"),  # found by its pointer, though PropBank now calls it ARG2
    ]


@both_ways
def test_a_line_needs_no_rel_and_a_link_is_no_argument(tmp_path, trees):
    assert arguments(read(tmp_path, trees)[0], "want.01") == [
        ("ARG0", 1, "Pivot"),
        ("R-ARG0", 2, None),
        ("ARG1", 5, "Theme"),
    ]


@both_ways
@pytest.mark.parametrize("joint", ",;")
def test_a_split_argument_is_continued(tmp_path, trees, joint):
    tables, _ = read(tmp_path, trees, SEMLINK.replace("0:1;4:1", f"0:1{joint}4:1"))
    assert arguments(tables, "say.01") == [
        ("ARG1", 1, "Topic"),
        ("ARG0", 2, "Agent"),
        ("C-ARG1", 4, None),
    ]


def test_adjacent_pieces_are_one_span(tmp_path):
    tables, _ = read(tmp_path, LICENSED, SEMLINK.replace("3:1-ARG1", "3:0,4:0-ARG1"))
    assert tables.arguments.filter(sentence=0, label="ARG1").select("first", "last").row(0) == (
        4,
        5,
    )


def test_a_quotation_around_its_verb_is_one_core_argument(tmp_path):
    line = "2 2 gold say-v 37.7 IN say.01 null ----- 0:2*3:1-ARGM-DSP 0:2-ARG1-DSP=Topic"
    tables, _ = read(tmp_path, LICENSED, lines(line))
    assert arguments(tables, "say.01") == [("ARG1-DSP", 4, "Topic")]
    assert tables.roles.filter(inventory="propbank")["role"].to_list() == ["ARG1"]


@both_ways
def test_unmapped_and_undecided_roles_are_left_out(tmp_path, trees):
    tables, _ = read(tmp_path, trees)
    assert ("ARG3", 7, None) in arguments(tables, "pour.01")
    assert tables.roles.filter(inventory="framenet")["role"].to_list() == ["Fluid"]
    assert tables.predicates["frame"].drop_nulls().to_list() == ["Cause_fluidic_motion"]


def test_an_argument_that_propbank_has_dropped_is_found_beside_its_verb(tmp_path):
    assert arguments(read(tmp_path, OPEN)[0], "take.01") == [("ARG1", 3, "Theme")]


def test_an_instance_that_cannot_be_placed_is_counted(tmp_path):
    tables, log = read(tmp_path, OPEN, SEMLINK.replace("2:1-ARG1=Theme", "2:1*9:1-ARG1=Theme"))
    assert (tables.predicates.height, counted(log, "could not be placed")) == (4, 1)


def test_an_argument_that_is_only_a_trace_is_counted(tmp_path):
    tables, log = read(tmp_path, LICENSED, SEMLINK.replace("----- 1:0-rel", "----- 0:1-ARG0=Agent"))
    assert (len(arguments(tables, "take.01")), counted(log, "only a trace")) == (1, 1)


@both_ways
def test_of_a_repeated_key_the_first_is_kept(tmp_path, trees):
    again = lines("3 1 gold take-v 10.5 NF take.01 null ----- 1:0-rel 2:1-ARG1=Goal")
    tables, log = read(tmp_path, trees, SEMLINK + again)
    assert (arguments(tables, "take.01")[0][2], counted(log, "repeated")) == ("Theme", 1)


@both_ways
def test_lines_for_the_older_treebank_never_join_ontonotes(tmp_path, trees):
    other = {name.replace("0201", "0202"): t.replace("0201", "0202") for name, t in trees.items()}
    older = lines("0 2 gold pour-v 9.5 NF pour.01 null pnp3a 0:1-ARG0=Agent", "wsj/02/wsj_0202.mrg")
    tables, log = read(tmp_path, trees | other, SEMLINK + older)
    assert (tables.predicates.height, counted(log, "(.mrg)")) == (5, 1)


def test_lines_for_the_older_treebank_join_its_trees(tmp_path):
    trees = {"WSJ_0201.MRG": TREES.replace("(TOP", "("), "wsj_0201.parse": "(TOP (X (NN x)))"}
    tables, log = read(tmp_path, trees, SEMLINK.replace("nw/wsj/02/wsj_0201.parse", OLDER))
    assert (tables.predicates.height, counted(log, "another release")) == (5, 1)


def test_a_prop_file_that_does_not_match_its_skeleton_is_counted(tmp_path):
    short = "".join(line for line in PROP.splitlines(keepends=True) if "smile" not in line)
    tables, log = read(tmp_path, OPEN | {"wsj_0201.prop": short})
    assert (tables.predicates.height, counted(log, "disagree")) == (3, 2)


@both_ways
@pytest.mark.parametrize(
    ("section", "split"),
    [("02", "train"), ("21", "train"), ("24", "dev"), ("23", "test"), ("22", "unused")],
)
def test_the_section_gives_the_split(tmp_path, trees, section, split):
    def moved(text):
        return text.replace("wsj_02", f"wsj_{section}")

    tables, _ = read(tmp_path, {moved(k): moved(v) for k, v in trees.items()}, moved(SEMLINK))
    assert set(tables.sentences["split"]) == {split}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CONLLU, [(1, "nsubj"), (7, "obj"), (9, "obl"), (10, "obl:tmod")]),
        (CONLL_2009, [(1, "SBJ"), (7, "OBJ"), (8, "DIR"), (10, "TMP")]),
    ],
    ids=["conllu", "conll2009"],
)
def test_trees_align_to_dependencies_with_other_words(tmp_path, text, expected):
    tables, log = read(tmp_path, LICENSED | {"dependencies-dev.conll": text + "\n"})
    assert tables.arguments.select("position", "relation").rows() == expected
    assert tables.predicates.select("position", "active", "direct").rows() == [(3, True, True)]
    assert tables.sentences.select("document", "split").rows() == [("wsj_0201", "train")]
    assert counted(log, "no dependencies") == 4


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("0 1 gold have-v 100", "expected 10 fields and then arguments, found 6"),
        ("0 x gold have-v 100 NF have.01 null ----- 1:0-rel", "must be numbers"),
        ("0 1 gold have-v 100 NF have.01 null ----- 0:-ARG0", "'0:-ARG0' is not an argument"),
        ("0 1 gold have-v 100 NF have.01 null ----- 0:9-ARG0", "the tree has no node 0:9"),
        ("1 2 gold have-v 100 NF have.01 null ----- 0:1-ARG0", "token 2 is not a word"),
    ],
)
def test_a_bad_line_is_named_or_skipped(tmp_path, line, cause):
    with pytest.raises(InputError, match=rf"instances.txt:6: .*{cause}"):
        read(tmp_path, LICENSED, SEMLINK + lines(line))
    tables, log = read(tmp_path, LICENSED, SEMLINK + lines(line), skip_bad=True)
    assert (tables.predicates.height, len(log.skipped)) == (5, 1)


@both_ways
def test_the_wrong_trees_are_refused(tmp_path, trees):
    with pytest.raises(UsageError, match="no SemLink instance points into these trees"):
        read(tmp_path, trees, SEMLINK.replace("0201", "0999"))


def test_the_real_semlink_is_all_accounted_for(data):
    instances = data / "semlink-1.2.2c" / "1.2.2c.okay"
    log = LoadLog()
    tables = read_corpus([instances, data / "propbank-release/data/ontonotes"], log=log)
    left_out = counted(log, "instances")
    assert tables.predicates.height + left_out == len(instances.read_text().splitlines())
    assert left_out - counted(log, "(.mrg)") < 600
    assert all(map(is_tree, tables.tokens.group_by("sentence").agg("head")["head"].to_list()))
    tags = tables.predicates.join(tables.tokens, on=["sentence", "position"])["xpos"]
    assert tags.str.starts_with("VB").mean() > 0.999
    agents = tables.arguments.filter("direct").join(
        tables.roles.filter(role="Agent", inventory="verbnet"),
        on=["sentence", "predicate", "argument"],
    )
    assert agents.select(pl.col("relation").is_in(["nsubj", "obl"]).mean()).item() > 0.98
