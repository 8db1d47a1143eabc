import polars as pl
import pytest

from tests.loaders.roles.notation import columns, read
from thetagraph.loaders.role_names import propbank_label, role_name

GERMAN = {
    "perfect": ("Sie/PPER/2/SB=A0 hat/VAFIN/0/-- es/PPER/4/OA=A1 gelesen/VVPP/2/OC@v.1", True),
    "perfect with sein": ("Sie/PPER/2/SB=A1 ist/VAFIN/0/-- gekommen/VVPP/2/OC@v.1", True),
    "future": ("Sie/PPER/2/SB=A0 wird/VAFIN/0/-- lesen/VVINF/2/OC@v.1", True),
    "future perfect": (
        "Sie/PPER/2/SB=A0 wird/VAFIN/0/-- gelesen/VVPP/4/OC@v.1 haben/VAINF/2/OC",
        True,
    ),
    "modal": ("Sie/PPER/2/SB=A0 hat/VAFIN/0/-- lesen/VVINF/4/OC@v.1 wollen/VMINF/2/OC", True),
    "passive": ("Es/PPER/2/SB=A1 wurde/VAFIN/0/-- gelesen/VVPP/2/OC@v.1", False),
    "perfect passive": (
        "Es/PPER/2/SB=A1 ist/VAFIN/0/-- gelesen/VVPP/4/OC@v.1 worden/VAPP/2/OC",
        False,
    ),
    "statal passive": ("Es/PPER/2/SB=A1 ist/VAFIN/0/-- geöffnet/VVPP/2/PD@v.1", False),
    "sein zu": ("Es/PPER/2/SB=A1 ist/VAFIN/0/-- zu/PTKZU/4/PM lesen/VVINF/2/OC@v.1", False),
    "joined perfect": (
        "Sie/PPER/2/SB=A0 hat/VAFIN/0/-- gelesen/VVPP/2/OC und/KON/3/CD gelacht/VVPP/4/CJ@v.1",
        True,
    ),
    "joined passive": (
        "Es/PPER/2/SB=A1 wird/VAFIN/0/-- gelesen/VVPP/2/OC und/KON/3/CD gelobt/VVPP/4/CJ@v.1",
        False,
    ),
}
ENGLISH_2009 = {
    "VC perfect": ("She/PRP/2/SBJ=A0 has/VBZ/0/ROOT read/VBN/2/VC@v.01 it/PRP/3/OBJ=A1", True),
    "VC progressive": ("She/PRP/2/SBJ=A0 is/VBZ/0/ROOT reading/VBG/2/VC@v.01", True),
    "VC passive": ("It/PRP/2/SBJ=A1 has/VBZ/0/ROOT been/VBN/2/VC read/VBN/3/VC@v.01", False),
}
UD = {
    "UD perfect": ("She/PRP/3/nsubj=A0 has/VBZ/3/aux read/VBN/0/root@v.01", True),
    "UD v2 passive": ("It/PRP/3/nsubj:pass=A1 was/VBD/3/aux:pass read/VBN/0/root@v.01", False),
    "UD v1 passive": ("It/PRP/3/nsubjpass=A1 was/VBD/3/auxpass read/VBN/0/root@v.01", False),
    "UD reduced": ("I/PRP/2/nsubj ran/VBD/0/root chased/VBN/2/advcl@v.01 dogs/NNS/3/obl=A0", False),
    "UD joined perfect": (
        "I/PRP/3/nsubj have/VBP/3/aux come/VBN/0/root seen/VBN/3/conj@v.01 it/PRP/4/obj=A1",
        True,
    ),
}
CLAUSES = GERMAN | ENGLISH_2009 | UD


def predicate(folder, sentence):
    return read(folder, {"a.conll": columns(sentence)}).predicates.row(0, named=True)


@pytest.mark.parametrize("name", CLAUSES)
def test_a_verb_has_its_voice_and_keeps_its_subject(tmp_path, name):
    sentence, active = CLAUSES[name]
    found = predicate(tmp_path, sentence)
    assert (found["verbal"], found["direct"], found["active"]) == (True, True, active)


@pytest.mark.parametrize(
    "sentence",
    [
        "Sie/PPER/2/SB=A0 versucht/VVFIN/0/-- zu/PTKZU/4/PM lesen/VVINF/2/OC@v.1",
        "Sie/PPER/2/SB=A0 ist/VAFIN/0/-- sicher/ADJD/2/PD er/PPER/5/SB liest/VVFIN/2/OC@v.1",
        "She/PRP/2/nsubj=A0 tried/VBD/0/root to/TO/4/mark read/VB/2/xcomp@v.01",
        "She/PRP/2/SBJ=A0 tried/VBD/0/ROOT to/TO/2/OPRD read/VB/3/IM@v.01",
    ],
)
def test_another_verbs_subject_is_not_direct(tmp_path, sentence):
    assert not predicate(tmp_path, sentence)["direct"]


def test_a_distant_modifier_leaves_the_predication_direct(tmp_path):
    sentence = "Today/NN/2/obl=AM-TMP try/VB/0/root reading/VBG/2/xcomp@v.01 it/PRP/3/obj=A1"
    assert predicate(tmp_path, sentence)["direct"]


def test_a_noun_is_not_verbal(tmp_path):
    assert not predicate(tmp_path, "her/PRP$/2/nmod:poss=A0 arrival/NN/0/root@v.01")["verbal"]


def test_a_spanish_passive_with_a_plain_auxiliary(tmp_path):
    text = (
        "1\tEso\teso\tPRON\t_\t_\t3\tnsubj\t_\t_\tA1\n"
        "2\tfue\t{}\tAUX\t_\t_\t3\taux\t_\t_\t_\n"
        "3\tvisto\tver\tVERB\t_\tVerbForm=Part\t0\troot\tY\tsee.01\t_\n\n"
    )
    tables = read(tmp_path, {"a.conllu": text.format("ser") + text.format("haber")})
    assert tables.predicates["active"].to_list() == [False, True]


def test_a_very_long_coordination_shares_its_voice(tmp_path):
    conjuncts = " ".join(f"gelobt/VVPP/{n}/CJ" for n in range(3, 5000))
    sentence = f"Es/PPER/2/SB=A1 hat/VAFIN/0/-- gelobt/VVPP/2/OC {conjuncts}@v.1"
    found = predicate(tmp_path, sentence)
    assert (found["active"], found["direct"]) == (True, True)


@pytest.mark.parametrize(
    ("spellings", "role"),
    [
        (["Co-Agent", "co_agent", "CoAgent", "COAGENT"], "CoAgent"),
        (["Initial_Location", "initial-location", "intial_location"], "InitialLocation"),
        (["Cause", "Causer", " cause"], "Cause"),
        (["proto-agent", "PROTO_AGENT"], "ProtoAgent"),
    ],
)
def test_a_role_has_one_spelling(spellings, role):
    assert set(map(role_name, spellings)) == {role}


def test_a_label_has_one_spelling():
    written = pl.Series(["A0", "arg1", "R-AM-TMP", "C-ARG1-DSP", "AA", "Agent", "Asset"])
    assert pl.select(propbank_label(pl.lit(written))).to_series().to_list() == [
        *("ARG0", "ARG1", "R-ARGM-TMP", "C-ARG1-DSP", "ARGA", None, None)
    ]
