import random

import numpy as np
import pytest

from tests.loaders.tiger.notation import corpus_xml, read
from tests.loaders.tiger.strategies import wild_corpus
from thetagraph.fields.views import VIEWS, Trees, enrich, uncross
from thetagraph.schema.forest import NONE


def bracketed(trees, tables):
    forest = trees.forest
    forms = dict(zip(forest.words, tables.tokens["form"], strict=True))
    categories, labels = forest.category.series().to_list(), forest.label.series().to_list()

    def below(parent):
        children = np.flatnonzero(forest.parent[:-1] == parent)
        return " ".join(map(shown, sorted(children, key=forest.first.__getitem__)))

    def shown(node):
        label = f":{labels[node]}" if labels[node] else ""
        return (
            forms[node] + label if node in forms else f"[{categories[node]}{label} {below(node)}]"
        )

    return below(NONE)


CROSSING = (
    "[S [VP:OC#1 Überall/ADV:MO] hat/VAFIN:HD [NP:SB#2 jemand/PIS:NK] [#1 [PP:MO mit/APPR:AC"
    " alten/ADJA:NK Spaten/NN:NK] gegraben/VVPP:HD] ,/$, [#2 [S:RC der/PRELS:SB suchte/VVFIN:HD]]]"
    " ./$."
)


def test_enrichment_adds_phrases_of_one_word_and_inside_prepositional_phrases(tmp_path):
    tables = read(tmp_path, corpus_xml(CROSSING))
    enriched = enrich(Trees.of(tables))
    assert bracketed(enriched, tables) == (
        "[S [VP:OC [AVP:MO Überall:HD] [PP:MO mit:AC [NP:NK [AP:NK alten:HD] Spaten:NK]]"
        " gegraben:HD] hat:HD [NP:SB jemand:NK [S:RC [NP:SB der:NK] suchte:HD]]] , ."
    )
    assert enriched.attributes.to_list() == [None] * 5 + ['{"inserted":"yes"}'] * 4


def test_phrases_keep_the_stretch_around_their_head(tmp_path):
    tables = read(tmp_path, corpus_xml(CROSSING))
    assert bracketed(uncross(enrich(Trees.of(tables))), tables) == (
        "[S [AVP:MO Überall:HD] hat:HD [NP:SB jemand:NK] [VP:OC [PP:MO mit:AC [NP:NK"
        " [AP:NK alten:HD] Spaten:NK]] gegraben:HD] ,:-- [S:RC [NP:SB der:NK] suchte:HD]] ."
    )


def test_a_secondary_edge_leads_to_the_inserted_phrase(tmp_path):
    tree = "[CS [S:CJ Er/PPER:SB~SB#2 kam/VVFIN:HD] und/KON:CD [S:CJ#2 sah/VVFIN:HD]]"
    enriched = enrich(Trees.of(read(tmp_path, corpus_xml(tree))))
    forest = enriched.forest
    assert forest.find(enriched.secondary, "child").tolist() == [forest.parent[forest.words[0]]]


def test_a_view_as_tables(tmp_path):
    tables = read(tmp_path, corpus_xml(CROSSING, CROSSING))
    view = VIEWS["context-free"](tables)
    assert view.edges["sentence"].is_sorted()
    assert bracketed(Trees.of(view), view) == bracketed(uncross(enrich(Trees.of(tables))), tables)


def count_torn(forest):
    """The phrases with a gap, other than virtual roots."""
    words = forest.total(forest.is_word.astype(int))
    torn = (words > 0) & (words != forest.last - forest.first + 1)
    return int((torn & ~forest.has_child(forest.loose)).sum())


@pytest.mark.parametrize("corpus", ["random", "pcc"])
def test_no_branch_crosses_in_the_context_free_view(request, tmp_path, corpus):
    real = corpus == "pcc"
    tables = (
        request.getfixturevalue("pcc")
        if real
        else read(tmp_path, wild_corpus(random.Random(5), 3000))
    )
    original = Trees.of(tables)
    enriched = enrich(original)
    context_free = uncross(enriched).forest
    assert count_torn(original.forest) > 500
    assert count_torn(context_free) == 0
    assert (context_free.sentence[context_free.parent] == context_free.sentence)[
        context_free.parent != NONE
    ].all()
    same = enriched.forest.find(tables.phrases, "node")
    assert enriched.forest.category[same].series().equals(tables.phrases["category"])
    had = original.forest.total(original.forest.is_word.astype(int))[original.forest.phrases]
    assert (enriched.forest.total(enriched.forest.is_word.astype(int))[same] == had).all()
