"""The service under wrk, on loopback: lookups, one-sentence checks, and a minute of upheaval."""

import json
import multiprocessing
import shutil
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import strawberry
import uvicorn
from starlette.applications import Starlette
from starlette.routing import Route
from strawberry.asgi import GraphQL

import thetagraph
from benchmarks.harness import data_folder, neo4j_server, print_ratio, quickest, scratch
from tests.servers import free_port
from tests.service.running import Server, serving
from thetagraph.api.corpus import Corpus
from thetagraph.api.library import Library

CLIENTS = 64
LOOKUP_SECONDS = 5
UPHEAVAL_SECONDS = 60
CHECKED_SENTENCES = 200

NAME = "bench-service"
LOOKUP = f'{{ hierarchy(corpus: "{NAME}") {{ tiers predications }} }}'
CURVE = f'query ($seed: Int!) {{ curve(corpus: "{NAME}", seed: $seed) {{ predications }} }}'
CHECK = f"""query ($words: [DraftWordInput!]!) {{
  checkTree(corpus: "{NAME}", words: $words) {{ token score likelierHead evidence }} }}"""

# Posts one body; with `distinct`, each time with an unused variable, so that nothing is reused.
# Counts every answer that is none of the right ones.
WRK_SCRIPT = """
wrk.method = "POST"
wrk.headers["Content-Type"] = "application/json"
wrk.body = [==[%(body)s]==]
right, wrong, sent = {%(right)s}, 0, 0
if %(distinct)s then
  function request()
    sent = sent + 1
    return wrk.format(nil, nil, nil, wrk.body:sub(1, -2) .. ',"variables":{"n":' .. sent .. '}}')
  end
end
function response(status, headers, body) if not right[body] then wrong = wrong + 1 end end
function setup(thread) only_thread = thread end
function done(summary, latency)
  local lost = summary.errors
  io.write(string.format('{"rate": %%f, "requests": %%d, "wrong": %%d, "lost": %%d, "p99": %%f}',
    summary.requests / summary.duration * 1e6, summary.requests, only_thread:get("wrong"),
    lost.connect + lost.read + lost.write + lost.timeout, latency:percentile(99) / 1e3))
end
"""


def wrk(url: str, query: str, right: list[str], seconds: int, distinct: bool = False) -> dict:
    settings = {
        "body": json.dumps({"query": query}),
        "right": ", ".join(f"[ [==[{answer}]==] ] = true" for answer in right),
        "distinct": str(distinct).lower(),
    }
    command = ["wrk", "-t1", f"-c{CLIENTS}", f"-d{seconds}s", "--timeout", "30s"]
    with TemporaryDirectory() as folder:
        (script := Path(folder) / "post.lua").write_text(WRK_SCRIPT % settings)
        printed = subprocess.check_output([*command, "-s", script, f"{url}/graphql"], text=True)
    return json.loads(printed.splitlines()[-1])


def milliseconds_each(url: str, query: str, right: str, distinct: bool = False) -> float:
    result = wrk(url, query, [right], LOOKUP_SECONDS, distinct)
    if result["wrong"] or result["lost"]:
        sys.exit(f"Requests failed: {result}")
    return 1000 / result["rate"]


def serve_constant(port: int) -> None:
    @strawberry.type
    class Query:
        @strawberry.field
        async def constant(self) -> int:
            return 1

    app = Starlette(routes=[Route("/graphql", GraphQL(strawberry.Schema(Query)))])
    uvicorn.run(app, port=port, log_level="error")


def stock_milliseconds() -> float:
    url = f"http://127.0.0.1:{(port := free_port())}"
    stock = multiprocessing.get_context("spawn").Process(target=serve_constant, args=[port])
    stock.start()
    try:
        with httpx.Client(transport=httpx.HTTPTransport(retries=8), timeout=60) as patient:
            right = patient.post(f"{url}/graphql", json={"query": "{ constant }"}).text
        return milliseconds_each(url, "{ constant }", right)
    finally:
        stock.terminate()


def right_answer(corpus: Corpus) -> str:
    """From the library, so that the service is not its own judge."""
    hierarchy = corpus.hierarchy()
    data = {"hierarchy": {"tiers": hierarchy.tiers, "predications": hierarchy.predications}}
    return json.dumps({"data": data}, separators=(",", ":"))


def lookups(engine: str, server: Server, corpus: Corpus) -> None:
    server.ask(LOOKUP)
    right = right_answer(corpus)
    # In the first round, Neo4j is still compiling its code.
    stock, warm = quickest(
        (stock_milliseconds(), milliseconds_each(server.url, LOOKUP, right)) for _ in range(3)
    )
    print_ratio(f"Warm hierarchy lookup, {engine}", warm, "stock Strawberry", stock, 3, "ms")
    distinct = milliseconds_each(server.url, LOOKUP, right, distinct=True)
    print(
        f"  {1000 / warm:,.0f} requests a second against {1000 / stock:,.0f}; "
        f"{1000 / distinct:,.0f} if no two requests are alike"
    )


def checks(server: Server, corpus: Corpus) -> None:
    """One client, which never sends the same request twice."""
    fields = ("form", "head", "relation", "upos", "xpos", "feats")
    last = range(corpus.info.sentences)[-CHECKED_SENTENCES:]
    drafts = [
        [{name: getattr(word, name) for name in fields} for word in sentence.words]
        for sentence in corpus.sentences(list(last))
    ]

    def milliseconds(query: str, **variables: object) -> float:
        start = time.perf_counter()
        server.ask(query, **variables)
        return 1000 * (time.perf_counter() - start)

    milliseconds(CHECK, words=drafts[0])
    times = [
        (milliseconds("{ corpora { name } }", n=n), milliseconds(CHECK, words=words, n=n))
        for n, words in enumerate(drafts)
    ]
    trivial, check = map(statistics.median, zip(*times, strict=True))
    print(
        f"Warm one-sentence check: {check:.3g} ms; a trivial query: {trivial:.3g} ms; "
        f"{check / trivial:.2f}x the cost, target at most 5x "
        f"{'met' if check <= 5 * trivial else 'MISSED'}"
    )


def upheaval(engine: str, server: Server, library: Library, editions: list[Corpus]) -> None:
    """The corpus is replaced by turns with each of `editions`, and curves never stop running."""
    right = [right_answer(each) for each in editions]
    with ThreadPoolExecutor(2) as threads:
        load = threads.submit(wrk, server.url, LOOKUP, right, UPHEAVAL_SECONDS)

        def curves() -> list[bool]:
            seeds = takewhile(lambda _: not load.done(), count())
            return ["errors" not in server.post(CURVE, seed=seed).json() for seed in seeds]

        drawn, current = threads.submit(curves), []
        while not wait([load], timeout=UPHEAVAL_SECONDS / 4).done:
            turn = (len(current) + 1) % len(editions)
            library.add(NAME, editions[turn].tables(), replace=True)
            current.append(server.post(LOOKUP).text == right[turn])
    result = load.result()
    faults = result["wrong"] + result["lost"] + (drawn.result() + current).count(False)
    print(
        f"{CLIENTS} clients for {UPHEAVAL_SECONDS} s, {engine}: {result['requests']:,} lookups "
        f"(99% within {result['p99']:.0f} ms), {len(current)} replacements, "
        f"{len(drawn.result())} curves; {faults} errors or wrong answers, "
        f"target 0 {'MISSED' if faults or not current else 'met'}"
    )


def measure(engine: str, store: str | Path, editions: list[Corpus]) -> None:
    with thetagraph.open(store) as library, serving(store) as server:
        corpus = library.add(NAME, editions[0].tables(), replace=True)
        try:
            lookups(engine, server, corpus)
            if engine == "embedded":
                checks(server, corpus)
            upheaval(engine, server, library, editions)
        finally:
            library.drop(NAME)


def main() -> None:
    if not shutil.which("wrk"):
        sys.exit("This benchmark needs wrk.")
    with scratch() as folder, thetagraph.open(folder / "sources") as sources:
        editions = [
            sources.fetch(name, from_dir=data_folder(), announce=lambda _: None).corpus
            for name in ("ewt", "up-de")
        ]
        measure("embedded", folder / "store", editions)
        with neo4j_server() as url:
            measure("Neo4j", url, editions)


if __name__ == "__main__":
    main()
