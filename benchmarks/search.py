"""Searches of 1M words, against graphANNIS and against the same searches written in Udapi.

Each program has the corpus loaded, and runs each query a few times; its best time counts.
"""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path
from re import compile as regex
from statistics import geometric_mean
from xml.sax.saxutils import escape

import udapi
from graphannis.cs import CorpusStorageManager, ImportFormat

import thetagraph
from benchmarks.harness import best_seconds, ewt_repeated, neo4j_server, print_ratio, scratch

_UNABLE = regex("un.*able")


@dataclass(frozen=True)
class Search:
    kind: str
    ours: str
    annis: str
    udapi: Callable[[list], int]  # given every word of the corpus


def below(node, least, most):
    level = [node]
    for distance in range(1, most + 1):
        level = [child for each in level for child in each.children]
        if distance >= least:
            yield from level


SEARCHES = [
    Search(
        "rare",
        '[lemma="elephant"]',
        'lemma="elephant"',
        lambda words: sum(1 for w in words if w.lemma == "elephant"),
    ),
    Search(
        "rare",
        "[word=/un.*able/]",
        "tok=/un.*able/",
        lambda words: sum(1 for w in words if _UNABLE.fullmatch(w.form)),
    ),
    Search(
        "rare",
        '[word="of"] . [word="course"]',
        '"of" . "course"',
        lambda words: sum(1 for w in words if w.form == "course" and w.prev_node.form == "of"),
    ),
    Search(
        "rare",
        '[lemma="give"] ->iobj [upos="PRON"]',
        'lemma="give" ->dep[deprel="iobj"] upos="PRON"',
        lambda words: sum(
            1 for w in words if w.deprel == "iobj" and w.upos == "PRON" and w.parent.lemma == "give"
        ),
    ),
    Search(
        "frequent",
        '[word="of"] . [word="the"]',
        '"of" . "the"',
        lambda words: sum(1 for w in words if w.form == "the" and w.prev_node.form == "of"),
    ),
    Search(
        "frequent",
        '[upos="DET"] . [upos="NOUN"]',
        'upos="DET" . upos="NOUN"',
        lambda words: sum(1 for w in words if w.upos == "NOUN" and w.prev_node.upos == "DET"),
    ),
    Search(
        "frequent",
        '[upos="VERB"] ->obj [upos="NOUN"]',
        'upos="VERB" ->dep[deprel="obj"] upos="NOUN"',
        lambda words: sum(
            1 for w in words if w.deprel == "obj" and w.upos == "NOUN" and w.parent.upos == "VERB"
        ),
    ),
    Search(
        "frequent",
        '#v:[upos="VERB"] ->nsubj #s & #v ->obj #o & #s .* #o',
        'upos="VERB" & tok & tok & #1 ->dep[deprel="nsubj"] #2 & #1 ->dep[deprel="obj"] #3'
        " & #2 .* #3",
        lambda words: sum(
            1
            for o in words
            if o.deprel == "obj" and o.parent.upos == "VERB"
            for s in o.parent.children
            if s.deprel == "nsubj" and s.precedes(o)
        ),
    ),
    Search(
        "frequent",
        '#n:[upos="NOUN"] & !(#n ->det [])',
        'upos="NOUN" & tok? & #1 !->dep[deprel="det"] #2',
        lambda words: sum(
            1 for w in words if w.upos == "NOUN" and not any(c.deprel == "det" for c in w.children)
        ),
    ),
    Search(
        "transitive",
        '[upos="VERB"] ->* [upos="PRON"]',
        'upos="VERB" ->dep * upos="PRON"',
        lambda words: sum(
            1 for w in words if w.upos == "VERB" for d in w.descendants if d.upos == "PRON"
        ),
    ),
    Search(
        "transitive",
        '[lemma="say"] ->* [lemma="not"]',
        'lemma="say" ->dep * lemma="not"',
        lambda words: sum(
            1 for w in words if w.lemma == "say" for d in w.descendants if d.lemma == "not"
        ),
    ),
    Search(
        "transitive",
        '[upos="NOUN"] ->2,3 [upos="ADJ"]',
        'upos="NOUN" ->dep 2,3 upos="ADJ"',
        lambda words: sum(
            1 for w in words if w.upos == "NOUN" for d in below(w, 2, 3) if d.upos == "ADJ"
        ),
    ),
    Search(
        "transitive",
        '[xpos="MD"] .* [xpos="VBN"]',
        'xpos="MD" .* xpos="VBN"',
        lambda words: sum(
            1
            for w in words
            if w.xpos == "MD"
            for later in w.root.descendants[w.ord :]
            if later.xpos == "VBN"
        ),
    ),
]


def graphml(document: udapi.Document) -> Iterator[str]:
    """graphANNIS's own format. Words are ordered only within their sentence, as in TIGERSearch."""
    names = ["annis::node_type", "annis::tok", "lemma", "upos", "xpos"]
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml>'
    for number, name in enumerate(names):
        yield f'<key id="k{number}" for="node" attr.name="{name}" attr.type="string"/>'
    yield '<key id="deprel" for="edge" attr.name="deprel" attr.type="string"/>'
    yield '<graph edgedefault="directed"><node id="c"><data key="k0">corpus</data></node>'
    for number, tree in enumerate(document.trees):
        for word in tree.descendants:
            values = enumerate(["node", word.form, word.lemma, word.upos, word.xpos])
            data = "".join(f'<data key="k{key}">{escape(value)}</data>' for key, value in values)
            yield f'<node id="c#{number}_{word.ord}">{data}</node>'
    for number, tree in enumerate(document.trees):
        edge = f'<edge source="c#{number}_{{}}" target="c#{number}_{{}}" label="{{}}">{{}}</edge>'
        for word, following in pairwise(tree.descendants):
            yield edge.format(word.ord, following.ord, "Ordering/annis/", "")
        for word in tree.descendants:
            if word.parent is not tree:
                data = f'<data key="deprel">{word.deprel}</data>'
                yield edge.format(word.parent.ord, word.ord, "Pointing//dep", data)
    yield "</graph></graphml>"


def timed(counters: list[Callable[[], int]]) -> tuple[list[int], list[float]]:
    return [count() for count in counters], [best_seconds(count) for count in counters]


def time_thetagraph(store: str | Path, file: Path) -> tuple[list[int], list[float]]:
    with thetagraph.open(store) as library:
        corpus = library.load("search-benchmark", file, replace=True).corpus
        try:
            return timed(
                [lambda s=s: corpus.count_matches(s.ours, seconds=600).matches for s in SEARCHES]
            )
        finally:
            library.drop("search-benchmark")


def time_peers(file: Path, folder: Path) -> dict[str, tuple[list[int], list[float]]]:
    document = udapi.Document(str(file))
    words = list(document.nodes)
    by_udapi = timed([partial(search.udapi, words) for search in SEARCHES])
    with (folder / "c.graphml").open("w", encoding="utf-8") as stream:
        stream.writelines(f"{line}\n" for line in graphml(document))
    del document, words
    with CorpusStorageManager(str(folder / "annis")) as annis:
        name = annis.import_from_fs(str(folder / "c.graphml"), ImportFormat.GraphML, "c")
        by_annis = timed([partial(annis.count, name, search.annis) for search in SEARCHES])
    return {"graphANNIS": by_annis, "Udapi": by_udapi}


def main() -> None:
    with scratch() as folder:
        file = ewt_repeated(4, folder)
        results = {"embedded": time_thetagraph(folder / "store", file), **time_peers(file, folder)}
        with neo4j_server() as url:
            results["Neo4j"] = time_thetagraph(url, file)
    counts, ours = results["embedded"]
    for name, (theirs, _) in results.items():
        if theirs != counts:
            sys.exit(f"{name} counts {theirs}, and the embedded engine {counts}")
    print(f"{'ms':10} {'matches':>8}", *(f"{name:>10}" for name in results))
    for number, search in enumerate(SEARCHES):
        times = (f"{1000 * seconds[number]:10.1f}" for _, seconds in results.values())
        print(f"{search.kind:10} {counts[number]:8}", *times, "", search.ours)
    print(f"On Neo4j, geometric mean: {geometric_mean(results['Neo4j'][1]):.3g} s")
    for peer, target in [("graphANNIS", 2), ("Udapi", 5)]:
        theirs = geometric_mean(results[peer][1])
        print_ratio("search, geometric mean", geometric_mean(ours), peer, theirs, target)


if __name__ == "__main__":
    main()
