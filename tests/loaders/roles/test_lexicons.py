import json

import pytest

from tests.loaders.roles.notation import columns, read, roles, write
from thetagraph.errors import InputError
from thetagraph.loaders.log import LoadLog

TELLS = "Ida/NNP/2/nsubj=A0 tells/VBZ/0/root@tell.01 lies/NNS/2/obj=A1"
SPEAKING = {"0": "agent", "1": "topic"}


def frames_31(classes):
    roles = "".join(
        f'<role n="{n}" descr="part {n}">'
        + "".join(f'<vnrole vncls="{c}" vntheta="{r[n]}"/>' for c, r in classes.items() if n in r)
        + "</role>"
        for n in "01"
    )
    return frameset(roles)


def frames_34(classes):
    links = '<rolelink class="tell-{}" resource="VerbNet" version="verbnet3.{}">{}</rolelink>'
    roles = "".join(
        f'<role n="{n}"><rolelinks><rolelink class="Telling" resource="FrameNet">x</rolelink>'
        '<rolelink class="best_guess" resource="VerbNet">pivot</rolelink>'
        + "".join(links.format(c, v, r[n]) for c, r in classes.items() if n in r for v in "34")
        + "</rolelinks></role>"
        for n in "01"
    )
    return frameset(roles)


def frameset(roles):
    return (
        '<!DOCTYPE frameset SYSTEM "frameset.dtd"><frameset><predicate lemma="tell">'
        f'<roleset id="tell.01" name="let know"><roles>{roles}</roles></roleset>'
        "</predicate></frameset>"
    )


def type_map(classes):
    maps = "".join(
        f'<argmap pb-roleset="tell.01" vn-class="{number}">'
        + "".join(f'<role pb-arg="{n}" vn-theta="{role}"/>' for n, role in roles.items())
        + "</argmap>"
        for number, roles in classes.items()
    )
    return f'<pbvn-typemap><predicate lemma="tell">{maps}</predicate></pbvn-typemap>'


def semlink_json(classes):
    maps = {c: {f"ARG{n}": role for n, role in roles.items()} for c, roles in classes.items()}
    return json.dumps({"tell.01": maps})


VERB_CLASS = """<VNCLASS ID="tell-37.2.1"><MEMBERS><MEMBER name="inform"/></MEMBERS>
<THEMROLES><THEMROLE type="Causer"/><THEMROLE type="Topic"/></THEMROLES>
<SUBCLASSES><VNSUBCLASS ID="tell-37.2.1-1"><MEMBERS><MEMBER name="tell"/></MEMBERS>
<SUBCLASSES><VNSUBCLASS ID="tell-37.2.1-1-1"><THEMROLES><THEMROLE type="Co-Agent"/></THEMROLES>
</VNSUBCLASS></SUBCLASSES></VNSUBCLASS></SUBCLASSES></VNCLASS>"""


def mapped(folder, lexicons, sentence=TELLS, log=None):
    mapping = write(folder / "lexicon", lexicons)
    return read(folder / "corpus", {"a.conll": columns(sentence)}, mappings=[mapping], log=log)


@pytest.mark.parametrize("lexicon", [frames_31, frames_34, type_map, semlink_json])
@pytest.mark.parametrize(
    ("classes", "expected", "verb_class"),
    [
        ({"37.2": SPEAKING}, {"Ida": "Agent", "lies": "Topic"}, "37.2"),
        ({"37.2": SPEAKING, "78-1": SPEAKING}, {"Ida": "Agent", "lies": "Topic"}, None),
        ({"37.2": SPEAKING, "78-1": {"0": "cause", "1": "Topic"}}, {"lies": "Topic"}, None),
        ({"37.2": SPEAKING, "78-1": {"0": "agent"}}, {"Ida": "Agent"}, None),
    ],
)
def test_a_role_needs_every_class_to_agree(tmp_path, lexicon, classes, expected, verb_class):
    tables = mapped(tmp_path, {"mapping": lexicon(classes)})
    assert roles(tables) == expected
    assert set(tables.roles.filter(inventory="verbnet")["origin"]) == {"mapped"}
    assert tables.predicates["verb_class"].to_list() == [verb_class]


@pytest.mark.parametrize("lexicon", [type_map, semlink_json])
def test_an_empty_class_map_means_unknown(tmp_path, lexicon):
    assert roles(mapped(tmp_path, {"m": lexicon({"37.2": {}, "78-1": SPEAKING})})) == {}


def test_lexicons_add_up(tmp_path):
    lexicons = {"a.json": semlink_json({"37.2": {}}), "b.xml": frames_31({"37.2": SPEAKING})}
    assert roles(mapped(tmp_path, lexicons)) == {"Ida": "Agent", "lies": "Topic"}
    lexicons["c.xml"] = type_map({"37.2": {"1": "Theme"}})
    assert roles(mapped(tmp_path, lexicons)) == {"Ida": "Agent"}


def test_annotated_roles_are_neither_replaced_nor_completed(tmp_path):
    lexicons = {"m": type_map({"37.2": SPEAKING})}
    assert roles(mapped(tmp_path, lexicons, TELLS.replace("A0", "Cause"))) == {"Ida": "Cause"}


def test_subclasses_inherit_roles(tmp_path):
    tables = mapped(tmp_path, {"tell.xml": VERB_CLASS})
    assert tables.verb_classes.rows() == [
        ("37.2.1", "tell", None, ["Cause", "Topic"], ["inform"]),
        ("37.2.1-1", "tell", "37.2.1", ["Cause", "Topic"], ["tell"]),
        ("37.2.1-1-1", "tell", "37.2.1-1", ["Cause", "Topic", "CoAgent"], []),
    ]


@pytest.mark.parametrize(("old", "new", "lost"), [("37.2", "37.2.1-1", 0), ("37.9", "37.9", 1)])
def test_a_dangling_class_is_followed_by_its_member_or_reported(tmp_path, old, new, lost):
    log = LoadLog()
    tables = mapped(tmp_path, {"c.xml": VERB_CLASS, "m": type_map({old: SPEAKING})}, log=log)
    assert tables.predicates["verb_class"].to_list() == [new]
    assert log.counts["links from a roleset to a class that this VerbNet lacks"] == lost


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("bad.xml", "<frameset>\n<roleset></frameset>", r"bad\.xml:2: malformed XML"),
        ("bad.xml", "<html/>", "<html> is not a frame file"),
        ("bad.xml", '<!DOCTYPE a [<!ENTITY e SYSTEM "secret">]><frameset>&e;</frameset>', "entit"),
        ("bad.json", '{"tell.01": {\n"37.2": ', r"bad\.json:2: malformed JSON"),
        ("bad.json", '{"tell.01": {"9.1": {"ARG0": "cause"}, "9.2": [1]}}', "expected JSON as"),
        ("bad.json", '{"tell.01": {"9.1": ' + "[" * 100_000, "expected JSON as"),
    ],
    ids=range(6),
)
def test_one_malformed_file_is_reported_and_stops_nothing(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        mapped(tmp_path, {name: content})
    log = LoadLog()
    tables = mapped(tmp_path, {"tell.xml": frames_31({"37.2": SPEAKING})}, log=log)
    assert roles(tables) == {"Ida": "Agent", "lies": "Topic"}
    assert [problem.file.rpartition("/")[2] for problem in log.skipped] == [name]
