"""Any request to the service gets an answer or a typed refusal, and never a fault of ours."""

import json
import resource
from functools import partial

import pytest

from tests.fuzz.capped import LONGEST_MESSAGE, MEMORY_BYTES, SECONDS
from tests.fuzz.damage import damaged
from tests.service.running import serving
from tests.service.test_inception import ARCS, GIVING, SEM_ARG, SEM_PRED, SPANS, Project
from thetagraph.service.errors import CODES
from thetagraph.service.inception.document import DEPENDENCY

QUERIES = {
    "fragments": """query ($n: Int = 2) { a: sentences(corpus: "sample-en", first: $n) { ...f } }
        fragment f on SentenceConnection { nodes { text } }""",
    "options": '{ hierarchy(corpus: "sample-en", scale: "nsubj < obj", relax: "all") { tiers } }',
    "tree": """{ checkTree(corpus: "sample-en", method: "wall", words: [
        {form: "Ida", upos: "NOUN", head: 2, relation: "nsubj"}, {form: "ran", head: 0}
        ]) { score } }""",
    "predication": """{ labelRoles(corpus: "sample-en", predication: {token: 2,
        words: [{position: 1, form: "Ida", head: 2, relation: "nsubj"}, {position: 2, head: 0}],
        arguments: [{token: 1, relation: "nsubj"}]
        }) { assignments { probability } } }""",
}


@pytest.fixture(scope="module")
def http(store):
    """A service with a time limit, whose workers inherit its cap on memory."""
    with serving(store, "--seconds", SECONDS) as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
        server.http.headers["Content-Type"] = "application/json"
        yield server.http
        assert "Traceback" not in server.log, server.log


def assert_answered_or_refused(send, good, variants):
    assert not errors_of(send(good))
    for variant in variants:
        for error in errors_of(send(variant)):
            assert CODES[error["extensions"]["code"]][0] < 500, variant
            assert len(error["message"]) <= LONGEST_MESSAGE
            assert "service's time limit" not in error["message"], variant


def errors_of(answer):
    return answer.json().get("errors", [])


def ask(http, query, **variables):
    return http.post("/graphql", json={"query": query, "variables": variables})


@pytest.mark.parametrize("query", QUERIES.values(), ids=QUERIES)
def test_damaged_graphql(http, query):
    assert_answered_or_refused(partial(ask, http), query, damaged(query, 60))


def test_damaged_bodies(http):
    query = "query q($a: String!) { corpus(corpus: $a) { name } }"
    body = json.dumps({"query": query, "variables": {"a": "sample-en"}, "operationName": "q"})
    variants = damaged(body, 60, ["null", "[]", "{}", "NaN", "\\ud800"])
    assert_answered_or_refused(lambda text: http.post("/graphql", content=text), body, variants)


def test_damaged_cursors(http):
    query = """query ($after: String) {
      sentences(corpus: "sample-en", after: $after) { pageInfo { endCursor } } }"""
    cursor = ask(http, query).json()["data"]["sentences"]["pageInfo"]["endCursor"]
    assert_answered_or_refused(lambda at: ask(http, query, after=at), cursor, damaged(cursor, 30))


@pytest.mark.parametrize(
    ("layer", "feature"),
    [(DEPENDENCY, "DependencyType"), (SEM_PRED, "arguments"), (SPANS, "value"), (ARCS, "value")],
    ids=["dependencies", "links", "spans", "arcs"],
)
def test_damaged_inception_documents(http, layer, feature):
    project = Project(layer, feature, GIVING)
    project.add_predicate(("Theme", project.add(SEM_ARG, 1, 2)), (None, project.add(SEM_ARG, 5)))
    project.add(ARCS, 2, Governor=project.add(SPANS, 3), Dependent=project.add(SPANS, 2))
    request = project.request()

    def send(xmi):
        return http.post("/inception/sample-en/predict", json=request | {"document": {"xmi": xmi}})

    xmi = request["document"]["xmi"]
    assert_answered_or_refused(send, xmi, damaged(xmi, 8))
