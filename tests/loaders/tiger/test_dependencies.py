import random

import pytest

from tests.loaders.tiger.notation import corpus_xml, read
from tests.loaders.tiger.strategies import wild_corpus

CASES = {
    "the subject hangs on the auxiliary": (
        "[S [VP:OC#1 Das/PDS:OA] hat/VAFIN:HD er/PPER:SB [#1 gelesen/VVPP:HD]] ./$.",
        "4:OA 0:-- 2:SB 2:OC 4:--",
    ),
    "a preposition heads its noun, and the noun its attributes": (
        "[PP nur/ADV:MO mit/APPR:AC dem/ART:NK alten/ADJA:NK Rad/NN:NK [NP:AG des/ART:NK"
        " Vaters/NN:NK]]",
        "2:MO 0:-- 5:NK 5:NK 2:NK 7:NK 5:AG",
    ),
    "coordination is a chain": (
        "[CNP entweder/KON:CD Tee/NN:CJ ,/$, Saft/NN:CJ oder/KON:CD Milch/NN:CJ]",
        "2:CD 0:-- 2:-- 2:CJ 4:CD 5:CJ",
    ),
    "the first noun and the last part of a name": (
        "[NP die/ART:NK Ärztin/NN:NK [PN:NK Eva/NE:PNC Holm/NE:PNC]]",
        "2:NK 0:-- 4:PNC 2:NK",
    ),
    "a noun phrase without a noun": ("[NP die/ART:NK roten/ADJA:NK]", "2:NK 0:--"),
    "zu hangs on its infinitive": (
        "[VP es/PPER:OA [VZ:HD zu/PTKZU:PM tun/VVINF:HD]]",
        "3:OA 3:PM 0:--",
    ),
    "a clause without its verb": ("[S und/KON:JU sie/PPER:SB Tee/NN:OA]", "2:JU 0:-- 2:OA"),
    "loose words and phrases hang on the root of the largest tree": (
        '"/$( Ach/ITJ [NP du/PPER:NK] [S es/PPER:SB schneit/VVFIN:HD]',
        "5:-- 5:-- 5:-- 5:SB 0:--",
    ),
    "words without any phrase are unparsed": ("Es/PPER schneit/VVFIN", "None:None None:None"),
}


@pytest.mark.parametrize(("tree", "expected"), CASES.values(), ids=CASES)
def test_heads_and_labels(tmp_path, tree, expected):
    arcs = read(tmp_path, corpus_xml(tree)).tokens["head", "relation"].rows()
    assert " ".join(f"{head}:{relation}" for head, relation in arcs) == expected


def count_trees(tokens):
    """How many sentences are parsed; each of them must be one tree."""
    sentences = tokens.drop_nulls("head").group_by("sentence").agg("head")["head"].to_list()
    for heads in sentences:
        assert heads.count(0) == 1
        reached = heads
        for _ in heads:
            reached = [head and heads[head - 1] for head in reached]
        assert not any(reached)
    return len(sentences)


def test_any_phrase_structure_gives_one_tree(tmp_path):
    assert count_trees(read(tmp_path, wild_corpus(random.Random(2), 3000)).tokens) > 2000


def test_the_potsdam_corpus_gives_trees(pcc):
    assert count_trees(pcc.tokens) > 1750
    assert pcc.describe("pcc", "de").scheme == "tiger"
