import pytest

from tests.loaders.tiger.notation import corpus_xml, read
from thetagraph.errors import InputError
from thetagraph.loaders.linking import link
from thetagraph.loaders.log import LoadLog

TREE = (
    "[S [NP:SB Die/ART:NK Stadtwerke/NN:NK] schicken/VVFIN:HD [NP:OA#1 Post/NN:NK]"
    " [PP:MO an/APPR:AC alle/PIAT:NK Kunden/NN:NK] ab/PTKVZ:SVP [#1 [PP:MNR vom/APPRART:AC"
    " Amt/NN:NK]]]"
)
HEAD = """<head><frames xmlns="http://example.org/frames"><frame name="Sending">
<element name="Sender" optional="false"/></frame></frames></head>"""


def salsa(frames, more=""):
    sem = f"<sem><globals/><frames>{frames}</frames>{more}</sem></s>"
    return corpus_xml(TREE).replace("</s>", sem).replace("<body>", HEAD + "<body>")


def frame(targets, extra="", **elements):
    def nodes(ids):
        return "".join(f'<fenode idref="{each}"/>' for each in ids.split())

    fes = "".join(f'<fe name="{name}">{nodes(ids)}</fe>' for name, ids in elements.items())
    target = f'<target lemma="abschicken">{nodes(targets)}</target>'
    return f'<frame name="Sending"{extra}>{target}{fes}<flag name="Interesting"/></frame>'


def roles(tables):
    found = tables.arguments.join(tables.roles, on=["sentence", "predicate", "argument"])
    return found["role", "position", "first", "last"].rows()


def test_frames_become_predications(tmp_path):
    text = salsa(frame("s1_8 s1_3", Sender="s1_501", Theme="s1_502", Goal_area="s1_6 s1_7"))
    tables = link(read(tmp_path, text))
    assert tables.predicates["position", "lemma", "frame", "active"].rows() == [
        (3, "abschicken", "Sending", True)
    ]
    assert roles(tables) == [("Sender", 2, 1, 2), ("Theme", 4, 4, 10), ("GoalArea", 7, 6, 7)]
    assert tables.arguments["relation", "direct"].rows() == [
        ("SB", True),
        ("OA", True),
        ("NK", False),
    ]
    assert set(tables.roles["inventory"]) == {"framenet"}


def test_a_part_of_a_word_stands_for_the_word(tmp_path):
    parts = '<part word="Stadt" id="s1_2_s0"/><part word="werke" id="s1_2_s1"/>'
    split = f'<splitwords><splitword idref="s1_2">{parts}</splitword></splitwords>'
    assert roles(read(tmp_path, salsa(frame("s1_3", Sender="s1_2_s1"), split))) == [
        ("Sender", 2, 2, 2)
    ]


def test_what_has_no_words_is_counted(tmp_path):
    log = LoadLog()
    frames = frame("") + frame("s1_3", ' usp="yes"', Sender="s1_501", Goal="", Theme="s7_500")
    usp = '<usp><uspframes><uspblock><uspitem idref="s1_f1"/></uspblock></uspframes></usp>'
    tables = read(tmp_path, salsa(frames, usp), log=log)
    assert tables.predicates["predicate"].to_list() == [0]
    assert roles(tables) == [("Sender", 2, 1, 2)]
    assert log.counts == {
        "frames marked as underspecified, all kept": 1,
        "frames without a target, left out": 1,
        "frame elements without words in their sentence, left out": 2,
    }


def test_declarations_in_the_header_are_no_annotations(tmp_path):
    assert read(tmp_path, salsa("")).predicates.is_empty()


def test_a_dangling_reference_is_named_or_skipped(tmp_path):
    text = salsa(frame("s1_3", Sender="s1_599"))
    with pytest.raises(InputError, match=r"corpus.xml:\d+: idref 's1_599' names no node"):
        read(tmp_path, text)
    assert read(tmp_path, text, log=LoadLog(skip_bad=True)).predicates.is_empty()


@pytest.mark.parametrize("scale", ["SD1", "SD2"])
def test_the_german_scales_apply_to_the_sample(samples, scale):
    tiers = samples["sample-tiger"].hierarchy(scale=scale).tiers
    tier = {role: number for number, roles in enumerate(tiers) for role in roles}
    assert tier["Donor"] < min(tier["Recipient"], tier["Theme"])
    assert (tier["Recipient"] < tier["Theme"]) == (scale == "SD1")
