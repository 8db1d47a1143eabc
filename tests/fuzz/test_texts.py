"""Any query, template, table of gold fields or scale gives a result or a message of one line."""

from functools import cache, partial

import pytest

import thetagraph
from tests.fuzz.capped import outcomes
from tests.fuzz.damage import damaged
from thetagraph.hierarchy.scales import Scale

QUERIES = [
    '#s:[cat="S"] >OA #o & #s >SB #u & #o .* #u & arity(#s, 2, 5)',
    '#n:[cat=("NP"|"PP")] & !(#n >1,2 [pos=/ART|P.{1,3}/ & word!="die"]) // none',
    "[pos=#p] .2 [pos=#p] | [#f:(T & !NT)] $.* [#f]",
    'Leaf(#x, #t) <- #x > [pos=#t]; view("enriched") & #v >~ #w & Leaf(#v, /V.*/)',
    '#v =>Agent #a & #v ->* #b:[field="VF"] & samefield(#a, #b) & root(#r)',
]
PIECES = [
    *["#a", "#b", "T", "NT", "pos", "cat", "fills", '"NN"', "/.*/", "<-", ">*", ">~", "->", "=>"],
    *[">@l", "$.*", "..", "root(", "arity(", "PRON(", "view(", "samefield(", "//", "/*"],
]
TEMPLATES = 'A(#x) <- #x:[pos=/N[NE]/];\nA(#x) <- B(#x, "NP");\nB(#x, #c) <- #x:[cat=#c] >2 [];\n'
TYPES = """<typedeclaration base="pos">
<type name="noun"><subtype nameref="proper"/><constant value="NN"/></type>
<type name="proper"><constant value="NE"/></type>
</typedeclaration>"""
GOLD = "document\tsentence\tfields\nsample-tiger\ts1\tVF:1-2 LK:3\n\ts2\tVF:1-1 MF:3-4\n"

MANY = 2000
STRAINING_QUERIES = [
    "(" * MANY + "[]" + ")" * MANY,
    "[" + "!" * MANY + "T]",
    "[pos=" + "(" * MANY + '"NN"' + ")" * MANY + "]",
    "[word=/" + "(" * MANY + "a" + ")" * MANY + "/]",
    " . ".join(["[]"] * MANY),
    " & ".join(f"(#a{n} > #b | #a{n} . #b)" for n in range(30)),
    "".join(f"T{n}(#x) <- T{n + 1}(#x) & T{n + 1}(#x);" for n in range(40))
    + "T40(#x) <- #x:[T]; T0(#x)",
    "".join(f"T{n}(#x) <- T{n + 1}(#x);" for n in range(1000)) + "T1000(#x) <- #x:[T]; T0(#x)",
    "[]" + " " * 1_000_000,
]


@cache
def corpus(store):
    return thetagraph.open(store)["sample-tiger"]


def search(store, text):
    corpus(store).search(text, seconds=2)


def use_templates(store, text):
    corpus(store).count_matches("A(#x)", templates=text, seconds=2)


def use_types(store, text):
    corpus(store).count_matches("[pos=noun]", templates=text, seconds=2)


def group(store, text):
    corpus(store).group_matches("#s >SB #x", text.split(","))


def score(store, text):
    corpus(store).score_fields(text)


def read_scale(store, text):
    scale = Scale.parse(text)
    assert Scale.parse(str(scale)).levels == scale.levels


@pytest.mark.parametrize(
    ("attempt", "texts"),
    [
        (search, QUERIES),
        (use_templates, [TEMPLATES]),
        (use_types, [TYPES]),
        (group, ["x.text,cat", "s.left"]),
        (score, [GOLD]),
        (read_scale, ["nsubj/csubj < obj ≺ obl:agent < other", "SE2"]),
    ],
    ids=["queries", "templates", "types", "columns", "gold fields", "scales"],
)
def test_damaged_texts(tmp_path, store, attempt, texts):
    variants = [each for text in texts for each in damaged(text, 60, PIECES)]
    found = outcomes(partial(attempt, store), variants, tmp_path)
    assert found.keys() == {"result", "message"}


def test_straining_queries(tmp_path, store):
    assert outcomes(partial(search, store), STRAINING_QUERIES, tmp_path).keys() == {"message"}


def test_a_long_chain_and_a_cycle_of_types(tmp_path, store):
    chain = "".join(f'<type name="t{n}"><subtype nameref="t{n + 1}"/></type>' for n in range(MANY))
    texts = [
        f'<typedeclaration base="pos"><type name="noun"><subtype nameref="t0"/></type>{chain}'
        f'<type name="t{MANY}">{last}</type></typedeclaration>'
        for last in ('<constant value="NN"/>', '<subtype nameref="noun"/>')
    ]
    assert outcomes(partial(use_types, store), texts, tmp_path).total() == 2
