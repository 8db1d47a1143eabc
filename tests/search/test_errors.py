"""Whatever a user writes gives a result or a message of one line."""

import pickle

import polars as pl
import pytest

from tests.search.random_corpus import random_tables
from thetagraph.errors import LimitError, NotFoundError, UsageError
from thetagraph.search.syntax import SearchSyntaxError
from thetagraph.search.templates import joined_files


@pytest.mark.parametrize(
    ("query", "line", "column", "cause"),
    [
        ("", 1, 1, "found the end"),
        ('[pos="NN"', 1, 10, "']'"),
        ('[pos="NN"] &\r\n  [pos="NE"] >> #a', 2, 15, "found '>'"),
        ('[pos="NN]', 1, 6, "string is never closed"),
        ("[pos=/NN]", 1, 6, "regex is never closed"),
        ("[T] /* why", 1, 5, "comment is never closed"),
        ("[pos=“NN”]", 1, 6, 'a "string"'),
        ("[pos=NN]", 1, 6, 'write "NN"'),
        ("[NP]", 1, 2, "expected T, NT"),
        ('[T & poss="NN"]', 1, 6, "known: word, form, lemma"),
        ('[T & NT] & !([poss="NN"])', 1, 15, "no feature named 'poss'"),
        ("[word=/(a/]", 1, 7, "bad regex: unclosed group"),
        ("[word=/a)|(b/]", 1, 7, "bad regex"),
        (r"[word=/(a)\1/]", 1, 7, "backreferences are not supported"),
        ("[word=/((a{999}){999}){999}/]", 1, 7, "too large"),
        ("#a >3,2 #b", 1, 4, "the smaller one comes first"),
        (f"#a >{'9' * 5000} #b", 1, 4, "a number above"),
        ("arity(#a)", 1, 1, "write arity(#node, 2)"),
        ("#a & Nope(#a)", 1, 6, "PRON"),
        ("PRON(#a, #b)", 1, 1, "write PRON(#x)"),
        ("A(#x) <- B(#x); B(#x) <- A(#x); A(#n)", 1, 26, "calls itself"),
        ("#a:[pos=#a]", 1, 9, "#a stands for a node elsewhere"),
        ("[pos!=#v]", 1, 7, "only negated"),
        ("#p => #a", 1, 4, "needs roles"),
        ('view("enriched") & VF_cf(#a)', None, None, "another part of the query"),
        ('[word="\udcff"]', 1, 8, "not valid Unicode"),
    ],
)
def test_a_mistake_names_its_place(trees, query, line, column, cause):
    with pytest.raises(SearchSyntaxError) as caught:
        trees.search(query)
    error = pickle.loads(pickle.dumps(caught.value))
    assert cause in error.cause
    assert "\n" not in str(error)
    assert line is None or (error.line, error.column) == (line, column)


def test_a_mistake_in_a_template_names_its_file(trees):
    templates = joined_files({"a.tig": "A(#x) <- B(#x);", "b.tig": '\nB(#x) <- #x:[tag="NN"];'})
    with pytest.raises(SearchSyntaxError, match=r"^b\.tig, line 2, column 14: no feature"):
        trees.search("A(#n)", templates=templates)


def test_options_that_make_no_sense(trees):
    for options in [{"limit": -1}, {"offset": 10**30}, {"seconds": float("nan")}]:
        with pytest.raises(UsageError):
            trees.search("[T]", **options)
    with pytest.raises(UsageError, match="needs a node outside negations"):
        trees.search("!([T])")
    with pytest.raises(NotFoundError, match=r"no node named 'b' \(known: a\)"):
        trees.group_matches("#a", ["b.pos"])
    with pytest.raises(NotFoundError, match="no view named"):
        trees.search("[T]", view="flat")


DOUBLING = "".join(f"T{n}(#x) <- T{n + 1}(#x) & T{n + 1}(#x);" for n in range(40))
CHAINED = "".join(f"T{n}(#x) <- T{n + 1}(#x);" for n in range(2000))


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        (" " * 50_001, "longer than"),
        ("[" + "!(T & " * 49 + "T" + ")" * 49 + "]", "nested more than 10"),
        ("!" * 5000 + "[T]", "nested"),
        ("[" + "(T & " * 500 + "T" + ")" * 500 + "]", "nested"),
        (f"{DOUBLING} T40(#x) <- #x; T0(#n)", "grows to more than"),
        (f"{CHAINED} T0(#n)", "nested"),
        (" & ".join(f"(#a{n} | #b{n})" for n in range(30)), "statements"),
        (" . ".join(["[T]"] * 60), "more than 40 nodes"),
        (" >~ ".join(["[]"] * 8), "more than 6 of the relations"),
    ],
    ids=lambda value: value[:20],
)
def test_a_query_that_is_too_large_is_refused(trees, query, cause):
    with pytest.raises(LimitError, match=cause):
        trees.search(query, seconds=300)


def test_a_large_query_within_the_limits_runs(trees):
    words = [f'word="w{number}"' for number in range(3000)]
    assert trees.count_matches(f'[{"|".join(words)}|word="kam"]').matches == 1
    distances = " & ".join(f"#a !.{number} #b" for number in range(2, 400))
    assert trees.count_matches(f'#a:[word="kam"] .* #b:[T] & {distances}').matches == 1
    assert trees.count_matches(" . ".join(["[T]"] * 40), seconds=300).matches == 0
    assert trees.count_matches(" > ".join(["[]"] * 40), seconds=300).matches == 0
    nested = "".join(f"!(#a !.{n} #b & #b !.{n} #a & " for n in range(1, 10)) + "#a = #b" + ")" * 9
    assert trees.count_matches(f"#a & #b & {nested}", seconds=300).matches > 0
    wide = " | ".join(f"(#a .{n} #b & arity(#a,{n}))" for n in range(1, 100))
    assert trees.count_matches(wide, seconds=300).matches > 0


def test_a_runaway_query_stops(library):
    corpus = library.add("search-runaway", random_tables(300))
    query = " & ".join(f"#n{number} != #n{number + 1}" for number in range(12))
    with pytest.raises(LimitError, match="time limit of 1 s"):
        corpus.count_matches(query, seconds=1)
    assert corpus.count_matches("[T]").matches == corpus.info.tokens


def test_a_regex_cannot_backtrack_without_end(embedded):
    tables = random_tables(1)
    long = tables.replace(tokens=tables.tokens.with_columns(form=pl.lit("a" * 5000 + "!")))
    assert embedded.add("long", long).count_matches("[word=/(a+)+b/]").matches == 0
