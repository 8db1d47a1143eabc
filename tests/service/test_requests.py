"""Malformed and oversized requests: each gets a typed refusal, and none reaches the log."""

import pytest
from graphql import get_introspection_query

from thetagraph.service import limits

JSON = {"Content-Type": "application/json"}


def code_of(answer):
    return answer.json()["errors"][0]["extensions"]["code"]


def aliases(count):
    return " ".join(f"a{number}: __typename" for number in range(count))


def nested(depth):
    return '{ __type(name: "Query") {' + " ofType {" * (depth - 2) + " name" + " }" * depth


def doubling_fragments(count):
    spreads = (f"fragment f{n} on Query {{ ...f{n + 1} ...f{n + 1} }}" for n in range(count))
    return f"{{ ...f0 }} {' '.join(spreads)} fragment f{count} on Query {{ __typename }}"


def test_queries_come_by_get_too(plain):
    query = "query ($name: String!) { corpus(corpus: $name) { language } }"
    answer = plain.http.get(
        "/graphql", params={"query": query, "variables": '{"name":"sample-de"}'}
    )
    assert answer.json() == {"data": {"corpus": {"language": "de"}}}
    assert answer.headers["cache-control"] == "no-store"


def test_a_request_that_offers_http2_keeps_its_body(plain):
    offer = {
        "Connection": "Upgrade, HTTP2-Settings",
        "Upgrade": "h2c",
        "HTTP2-Settings": "AAEAAEAA",
    }
    answer = plain.http.post("/graphql", json={"query": "{ __typename }"}, headers=offer)
    assert answer.json() == {"data": {"__typename": "Query"}}


@pytest.mark.parametrize(
    "query",
    [nested(limits.DEPTH), f"{{ {aliases(limits.ALIASES)} }}", get_introspection_query()],
    ids=["depth", "aliases", "introspection"],
)
def test_what_is_at_a_limit_passes(plain, query):
    assert plain.ask(query)


OVER_A_LIMIT = {
    "deep": nested(limits.DEPTH + 1),
    "nested more": nested(3000),
    "aliases": f"{{ {aliases(limits.ALIASES + 1)} }}",
    "30 aliases": f"{{ ...f ...f }} fragment f on Query {{ {aliases(limits.ALIASES)} }}",
    "fields": "{" + " __typename" * (limits.SELECTIONS + 1) + "}",
    "1,000 fields": doubling_fragments(60),
    "selects": "{ ...f } fragment f on Query { ...f }",
    "tokens": "{" + " a" * limits.TOKENS + "}",
    "page": f'{{ sentences(corpus: "sample-en", first: {limits.PAGE_SIZE + 1}) {{ totalCount }} }}',
    "top": f'{{ auditRoles(corpus: "sample-en", top: {limits.TOP + 1}) {{ totalCount }} }}',
    "shuffles": '{ curve(corpus: "sample-en", shuffles: 100000000) { predications } }',
}


@pytest.mark.parametrize("cause", OVER_A_LIMIT)
def test_what_is_over_a_limit_is_refused_by_name(plain, cause):
    code, message = plain.refusal(OVER_A_LIMIT[cause])
    assert code == "LIMIT_EXCEEDED"
    assert cause in message


@pytest.mark.parametrize("chunked", [False, True])
def test_a_long_body_is_refused(plain, chunked):
    body = b" " * limits.BODY_BYTES + b"{}"
    answer = plain.http.post("/graphql", content=iter([body]) if chunked else body, headers=JSON)
    assert (answer.status_code, code_of(answer)) == (413, "LIMIT_EXCEEDED")


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"\xff",
        b"[]",
        b"{}",
        b"[" * 100_000,
        b'{"query": 1}',
        b'{"query": "{ __typename }", "variables": []}',
        b'{"query": "{ __typename }", "operationName": "other"}',
        b'{"query": "{ corpus(corpus: \\"\\ud800\\") { name } }"}',
        b'{"query": "mutation { drop }"}',
    ],
    ids=lambda body: repr(body[-30:]),
)
def test_a_malformed_request_is_a_400(plain, body):
    answer = plain.http.post("/graphql", content=body, headers=JSON)
    assert answer.status_code == 400
    assert code_of(answer) in {"BAD_REQUEST", "INVALID_QUERY"}


@pytest.mark.parametrize(
    ("query", "code", "cause"),
    [
        ("{ corpora {", "INVALID_QUERY", "Syntax"),
        ("{ corpora { size } }", "INVALID_QUERY", "size"),
        ('{ hierarchy(corpus: "lost") { tiers } }', "NOT_FOUND", "sample-en"),
        ('{ hierarchy(corpus: "../sample-en") { tiers } }', "NOT_FOUND", "no corpus"),
        ('{ hierarchy(corpus: "sample-en", ranker: "best") { tiers } }', "NOT_FOUND", "global"),
        ('{ compare(corpus: "sample-en", other: "lost") { sharedRoles } }', "NOT_FOUND", "lost"),
        ('{ sentence(corpus: "sample-en") { text } }', "BAD_REQUEST", "either"),
        ('{ sentence(corpus: "sample-en", number: -1) { text } }', "NOT_FOUND", "-1"),
        ('{ sentences(corpus: "sample-en", first: -1) { totalCount } }', "BAD_REQUEST", "negative"),
    ],
)
def test_errors_are_typed_and_name_their_cause(plain, query, code, cause):
    found, message = plain.refusal(query)
    assert found == code
    assert cause in message
