"""Random patterns against plain joins. Ladybug 0.21 and 0.22 get one in seven of them wrong."""

import random

import polars as pl
import pytest

from thetagraph.schema.progress import no_progress
from thetagraph.schema.tables import Tables
from thetagraph.store import open_store

SIZES = {"P": 2100, "A": 4200, "R": 25}  # more than the 2,048 rows that Ladybug handles at once
KINDS = [("HAS", "P", "A"), ("HAS", "P", "P"), ("IS", "A", "R"), ("DEP", "A", "A")]

chance = random.Random(1)
NODES = {
    label: pl.DataFrame(
        {"k": chance.choices(range(5), k=size), "s": chance.choices(["x", "y", "z" * 20], k=size)}
    )
    for label, size in SIZES.items()
}
EDGES = {
    (kind, source, target): pl.DataFrame(
        {
            "source": chance.choices(range(SIZES[source]), k=4000),
            "target": chance.choices(range(SIZES[target]), k=4000),
            "l": chance.choices("uv", k=4000),
        }
    )
    for kind, source, target in KINDS
}


def derive(tables, info, graph):
    for label, nodes in NODES.items():
        graph.add_nodes(label, nodes)
    for kind in ("HAS", "IS", "DEP"):
        graph.add_edges(kind, {key[1:]: edges for key, edges in EDGES.items() if key[0] == kind})


@pytest.fixture(scope="module")
def graph(module_library):
    store = open_store(module_library.location, derive)
    with store.writing(Tables.of().describe("random", "und"), False, no_progress) as fill:
        fill(Tables.of())
    yield store.open(store.find("random"))
    store.close()


def random_pattern(chance):
    """The Cypher of a tree-shaped pattern, and its matches."""

    def node(n):
        return NODES[labels[n]].with_row_index("id").rename(lambda name: f"n{n}.{name}")

    labels, clauses, conditions = [chance.choice("PA")], [], ["n0.corpus = $corpus"]
    matches = node(0)
    for new in range(1, chance.randint(2, 5)):
        old = chance.choice([n for n in range(new) if labels[n] != "R"])
        key, end = chance.choice([(k, e) for k in KINDS for e in (1, 2) if k[e] == labels[old]])
        labels.append(key[3 - end])
        source, target = (old, new) if end == 1 else (new, old)
        edges = EDGES[key]
        if chance.random() < 0.3:
            edges = edges.filter(l="u")
            conditions.append(chance.choice([f"e{new}.l = 'u'", f"e{new}.l IN ['u', 'w']"]))
        ends = {f"n{source}.id": "source", f"n{target}.id": "target"}
        matches = matches.join(edges.select(**ends).cast(pl.UInt32), on=f"n{old}.id")
        matches = matches.join(node(new), on=f"n{new}.id")
        clauses.append(f"MATCH (n{source}:{key[1]})-[e{new}:{key[0]}]->(n{target}:{key[2]})")
    for _ in range(chance.randrange(4)):
        a, b = (f"n{chance.randrange(len(labels))}" for _ in "ab")
        text, holds = chance.choice(
            [
                (f"{a}.k IN [1, 2]", pl.col(f"{a}.k").is_in([1, 2])),
                (f"{a}.s = 'x'", pl.col(f"{a}.s") == "x"),
                (f"{a}.k <= {b}.k", pl.col(f"{a}.k") <= pl.col(f"{b}.k")),
                (f"{a}.s = {b}.s", pl.col(f"{a}.s") == pl.col(f"{b}.s")),
            ]
        )
        conditions.append(text)
        matches = matches.filter(holds)
    return f"{' '.join(clauses)} WHERE {' AND '.join(conditions)}", matches, f"n{len(labels) - 1}"


def test_random_patterns_match_what_joins_give(graph):
    for seed in range(40):
        match, matches, last = random_pattern(random.Random(seed))
        found = graph.frame(f"{match} RETURN n0.s, {last}.k, count(*), count(DISTINCT n1.id)")
        expected = matches.group_by("n0.s", f"{last}.k").agg(pl.len(), pl.n_unique("n1.id"))
        assert sorted(found.rows()) == sorted(expected.rows()), match
