"""Bracket files and skeletons, loaded on their own."""

import gzip

import pytest

from tests.loaders.semlink.wsj import SKELETON, TREES
from thetagraph.errors import InputError
from thetagraph.loaders.load import read_corpus
from thetagraph.loaders.log import LoadLog

GOOD = "( (S (NP-SBJ (NNP Zoë))\n     (VP (VBD left))) )\n"


def read(path, content, **options):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    log = LoadLog(**options)
    return read_corpus([path], log=log), log


def test_phrases_and_function_tags_are_kept_and_traces_are_not(library, tmp_path):
    (tmp_path / "wsj_2301.parse").write_text(TREES)
    corpus = library.load("trees", tmp_path).corpus
    sentence = corpus.sentence("wsj_2301-1")
    assert (sentence.text, sentence.split) == ("Cooks who want to stir soup smile", "test")
    assert [phrase.category for phrase in sentence.phrases].count("S") == 3
    assert {edge.label for edge in sentence.edges} == {None, "SBJ"}
    assert "head rules" in corpus.info.caveats[0]


@pytest.mark.parametrize(
    "content",
    [
        GOOD.replace("\n", "\r\n").encode("utf-8-sig"),
        GOOD.encode("utf-16"),
        GOOD.encode("latin-1"),
        gzip.compress(GOOD.encode()),
        GOOD.replace("     ", ""),
        GOOD.replace("( (S", "(TOP (S"),
        "*x*   a banner (of the first release)   *x*\n\n" + GOOD,
    ],
)
def test_a_file_loads_however_it_was_saved(tmp_path, content):
    assert read(tmp_path / "a.mrg", content)[0] == read(tmp_path / "a.mrg", GOOD)[0]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("( (S (NP (NN a))\n", ":3: this tree's brackets are never closed"),
        ("( (S (NN a)))\n  (VP (VB b)) )\n", r":4: '\)' stands outside any tree"),
        ("( (S (NN a) b) )\n", ":3: 'b' stands without a tag"),
    ],
)
def test_a_bad_tree_is_named_or_skipped_without_renumbering(tmp_path, bad, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path / "a.mrg", GOOD + bad + GOOD)
    tables, log = read(tmp_path / "a.mrg", GOOD + bad + GOOD, skip_bad=True)
    assert (tables.sentences["sent_id"].to_list(), len(log.skipped)) == (["a-0", "a-2"], 1)


def test_skeletons_load_alone(library, tmp_path):
    (tmp_path / "wsj_0201.gold_skel").write_text(SKELETON)
    sentence = library.load("skeletons", tmp_path).corpus.sentences([0])[0]
    [pour] = [each for each in sentence.predications if each.roleset == "pour.01"]
    assert [(each.label, each.relation, each.direct) for each in pour.arguments] == [
        ("ARG0", "nsubj", True),
        ("ARG1", "obj", True),
        ("ARG3", "obl", True),
        ("ARGM-TMP", "obl:tmod", True),
    ]


def test_relations_do_not_depend_on_which_numbered_argument_a_phrase_is(tmp_path):
    swapped = SKELETON.replace("ARG0", "ARG9").replace("ARG1", "ARG0").replace("ARG9", "ARG1")
    before, after = (read(tmp_path / "a.gold_skel", text)[0] for text in (SKELETON, swapped))
    assert before.tokens.equals(after.tokens)
    assert not before.arguments.equals(after.arguments)


def test_an_auxiliary_without_a_roleset_is_still_one(tmp_path):
    rows = [
        "PRP (TOP(S(NP*) - - (ARG{subject}*)",
        "VBD (VP* - - *",
        "VBN (VP* sell sell.01 (V*)",
        "{last}",
    ]
    template = "".join(f"a 0 {n} [WORD] {row}\n" for n, row in enumerate(rows))
    perfect = template.format(subject=0, last="NN (NP*))))) - - (ARG1*)")
    passive = template.format(subject=1, last="RB *)))) - - *")
    for text, relations in ((perfect, ["nsubj", "aux"]), (passive, ["nsubj:pass", "aux:pass"])):
        assert read(tmp_path / "a.gold_skel", text)[0].tokens["relation"].to_list()[:2] == relations


def test_a_skeleton_of_two_trees_is_refused(tmp_path):
    with pytest.raises(InputError, match=":1: this sentence's brackets do not form one tree"):
        read(tmp_path / "a.gold_skel", "a 0 0 [WORD] NN (TOP*) - -\na 0 1 [WORD] NN (TOP*) - -\n")
