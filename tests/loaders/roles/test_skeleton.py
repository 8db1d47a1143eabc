import pytest

from tests.loaders.roles.notation import columns, read, roles
from thetagraph.errors import InputError
from thetagraph.loaders.log import LoadLog

TREE = "The/DT/2/det cook/NN/3/nsubj gave/VBD/0/root up/RP/3/compound:prt on/IN/6/case it/PRP/3/obl"
SKELETON = """\
web/mail/00/note.xml {0} 0 [WORD] DT  (TOP(S(NP* -    -          (ARG0*
web/mail/00/note.xml {0} 1 [WORD] NN  *)         -    -          *)
web/mail/00/note.xml {0} 2 [WORD] VBD (VP*       give give_up.07 (V*)
web/mail/00/note.xml {0} 3 [WORD] RP  (PRT*)     -    -          (C-V*)
web/mail/00/note.xml {0} 4 [WORD] IN  (PP*       -    -          (ARG1*
web/mail/00/note.xml {0} 5 [WORD] PRP (NP*)))))  -    -          *)

"""


def corpus(*trees, skeletons=1, document="mail-note", spoil=str):
    texts = [SKELETON.format(n) for n in range(skeletons)]
    return {
        "trees.conllu": f"# newdoc id = {document}\n" + columns(*trees, layout="conllu"),
        "note.xml.gold_skel": "".join(texts[:-1]) + spoil(texts[-1]),
    }


@pytest.mark.parametrize("document", ["mail-note", "note", "web/note.xml"])
def test_spans_get_their_heads(tmp_path, document):
    tables = read(tmp_path, corpus(TREE, document=document))
    assert tables.predicates["position", "roleset"].rows() == [(3, "give_up.07")]
    assert tables.arguments["label", "first", "last", "position", "relation"].rows() == [
        ("ARG0", 1, 2, 2, "nsubj"),
        ("ARG1", 5, 6, 6, "obl"),
    ]


def test_a_content_word_heads_a_span_that_is_no_subtree(tmp_path):
    tables = read(tmp_path, corpus(TREE.replace("on/IN/6", "on/IN/3")))
    assert roles(tables, "propbank") == {"cook": "ARG0", "it": "ARG1"}


def test_sentences_that_do_not_match_keep_their_tree_and_are_counted(tmp_path):
    retagged = " ".join(f"x/SYM/{n}/dep" for n in range(6))
    log = LoadLog()
    tables = read(
        tmp_path, corpus(TREE + " !/./3/punct", retagged, TREE, TREE, skeletons=3), log=log
    )
    assert (tables.sentences.height, tables.predicates["sentence"].to_list()) == (4, [2])
    assert log.counts == {
        "sentences without PropBank": 1,
        "sentences that do not line up with PropBank's": 2,
    }


def test_unrelated_trees_are_refused(tmp_path):
    with pytest.raises(InputError, match="no document of the trees is named like"):
        read(tmp_path, corpus(TREE, document="other"))


def test_a_skipped_tree_does_not_shift_the_roles_of_the_next(tmp_path):
    files = corpus(TREE.replace("/0/root", "/2/root"), TREE, skeletons=2)
    assert read(tmp_path, files, log=LoadLog(skip_bad=True)).predicates.is_empty()
    second = SKELETON.format(1)
    files["note.xml.gold_skel"] = "web/mail/00/note.xml 0 0 [WORD] UH (TOP*) - -\n\n" + second
    tables = read(tmp_path, files, log=LoadLog(skip_bad=True))
    assert tables.predicates["roleset"].to_list() == ["give_up.07"]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text.replace("(C-V*)", ""), "11: a short row"),
        (lambda text: text.replace("(ARG0*", "*"), r"9: '\*\)' does not open or close"),
        (lambda text: text[:-4] + "*\n", r"12: '\(ARG1\*' does not open or close"),
        (lambda text: text.replace(" 3 ", " 8 "), "11: expected .* token number 3"),
        (lambda text: text.replace("give_up.07", "-"), "8: expected 8 columns, found 9"),
        (lambda text: "\n".join(text.split("\n")[:4]), "11: .*cut off"),
    ],
)
def test_bad_input_gets_file_line_and_cause_or_is_skipped(tmp_path, spoil, message):
    files = corpus(TREE, TREE, skeletons=2, spoil=spoil)
    with pytest.raises(InputError, match=f"gold_skel:{message}"):
        read(tmp_path, files)
    tables = read(tmp_path, files, log=LoadLog(skip_bad=True))
    assert tables.arguments["sentence"].to_list() == [0, 0]
