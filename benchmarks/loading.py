"""CoNLL-U into each store, beside Udapi's reader and a plain Neo4j loader."""

from pathlib import Path

from benchmarks.harness import (
    best_seconds,
    data_folder,
    ewt_repeated,
    isolated,
    neo4j_server,
    print_ratio,
    quickest,
    scratch,
)

_ONE_SENTENCE = """
UNWIND $words AS word CREATE (token:Token {corpus: 'bench-by-sentence'}) SET token += word
WITH collect(token) AS tokens
UNWIND $arcs AS arc WITH tokens[arc[0] - 1] AS head, tokens[arc[1] - 1] AS word
CREATE (head)-[:DEP {relation: word.relation}]->(word)
"""


class KeptNodes(dict):
    """Stands in for an engine, to get the nodes that a load would write."""

    def add_nodes(self, label, nodes, indexed=()):
        self[label] = nodes

    def add_edges(self, kind, edges):
        pass


def load(store: Path | str, path: Path) -> None:
    import thetagraph

    with thetagraph.open(store) as library:
        library.load("bench", path)


def read_with_udapi(path: Path) -> None:
    import udapi

    udapi.Document(str(path))


def load_by_sentence(url: str, path: Path) -> None:
    """The same words and arcs under the same indexes, with one transaction a sentence."""
    import neo4j

    from thetagraph.graph.build import build_graph
    from thetagraph.loaders.load import read_corpus
    from thetagraph.loaders.log import LoadLog

    tables, nodes = read_corpus([path], log=LoadLog()), KeptNodes()
    build_graph(tables, tables.describe("bench", "en"), nodes)
    tokens = nodes["Token"].with_row_index("id").with_columns(tables.tokens["head"])
    with neo4j.GraphDatabase.driver(url) as driver, driver.session() as session:
        for sentence in tokens.partition_by("sentence"):
            arcs = [arc for arc in sentence["head", "position"].rows() if arc[0]]
            session.run(_ONE_SENTENCE, words=sentence.drop("head").to_dicts(), arcs=arcs).consume()


def clear(url: str) -> None:
    import neo4j

    import thetagraph

    with thetagraph.open(url) as library:
        library.drop("bench")
    with neo4j.GraphDatabase.driver(url) as driver, driver.session() as session:
        session.run(
            "MATCH (n:Token {corpus: 'bench-by-sentence'}) "
            "CALL (n) { DETACH DELETE n } IN TRANSACTIONS"
        ).consume()


def main() -> None:
    with scratch() as folder:
        large = ewt_repeated(10, folder)
        ours, udapi = quickest(
            (isolated(load, folder / f"store{run}", large), isolated(read_with_udapi, large))
            for run in range(3)
        )
        job = "Load 2.5M words, embedded"
        print_ratio(job, ours.seconds, "Udapi reads", udapi.seconds, 2)
        print_ratio(f"{job}, peak memory", ours.peak_mb, "Udapi", udapi.peak_mb, 2, "MB")

        with neo4j_server() as url:
            warm_up = data_folder() / "ud-ewt-r2.5" / "en_ewt-ud-dev.conllu"
            for path in (warm_up, warm_up, ewt_repeated(1, folder)):
                batched = best_seconds(lambda path=path: load(url, path), runs=1)
                plain = best_seconds(lambda path=path: load_by_sentence(url, path), runs=1)
                clear(url)
            print_ratio("Load 255k words, Neo4j", batched, "a transaction a sentence", plain, 5)


if __name__ == "__main__":
    main()
