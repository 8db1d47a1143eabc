"""Sentences, words and their trees in the graph."""

import polars as pl

from thetagraph.fields.spans import field_spans
from thetagraph.fields.views import Trees
from thetagraph.graph import semantics
from thetagraph.graph.fields import add_field_nodes
from thetagraph.graph.phrases import PhraseStructure, phrase_views
from thetagraph.graph.trees import placed_dependencies
from thetagraph.graph.vocabularies import Vocabularies
from thetagraph.schema.arrays import Labels
from thetagraph.schema.engine import GraphWriter
from thetagraph.schema.info import CorpusInfo
from thetagraph.schema.tables import Tables
from thetagraph.schema.tiger import MISSING
from thetagraph.threads import threads

_OPEN_CLASSES = ("form", "lemma")
_CLOSED_CLASSES = ("upos", "xpos", "feats", "relation")


def add_syntax(tables: Tables, info: CorpusInfo, graph: GraphWriter) -> None:
    """Token ids are row numbers of their table."""
    vocabularies = Vocabularies(missing=MISSING if info.scheme == "tiger" else "_")
    with threads() as pool:
        original = Trees.of(tables if info.phrases else Tables.of())
        fields = pool.submit(field_spans, tables, original.forest)
        views = pool.submit(phrase_views, original, info)
        places = pool.submit(placed_dependencies, tables.tokens)
        texts = pool.submit(_texts, tables.tokens, vocabularies)
        graph.add_nodes("Sentence", tables.sentences["sent_id", "document", "split"], ["id"])
        add_field_nodes(fields.result(), graph)
        structure = PhraseStructure(tables, views.result(), fields.result(), vocabularies, pool)
        words = texts.result().hstack(places.result()).hstack(structure.words)
    del texts, places
    if info.predicates:
        words = _with_semantics(tables, words, structure, vocabularies)
    graph.add_nodes("Token", words, indexed=["sentence", "form_code", "lemma_code"])
    arcs = _dependencies(tables.tokens.with_columns(words["relation"]))
    del words
    graph.add_edges("DEP", {("Token", "Token"): arcs})
    structure.write(graph)
    vocabularies.write(graph)


def _texts(tokens: pl.DataFrame, vocabularies: Vocabularies) -> pl.DataFrame:
    texts, codes = [], []
    for name in (*_OPEN_CLASSES, *_CLOSED_CLASSES):
        labels = Labels.of(tokens[name])
        texts.append(tokens[name] if name in _OPEN_CLASSES else labels.enum().alias(name))
        codes.append(vocabularies.codes(name, [labels])[0].alias(f"{name}_code"))
    if tokens["attributes"].count():
        [attributes] = vocabularies.codes("attributes", [Labels.of(tokens["attributes"])])
        codes.append(attributes.alias("attributes_code"))
    return tokens.select("sentence", "position", *texts, *codes)


def _dependencies(tokens: pl.DataFrame) -> pl.DataFrame:
    token = pl.int_range(pl.len())
    source = token - pl.col("position") + pl.col("head")
    return tokens.select("relation", source=source, target=token).filter(tokens["head"] > 0)


def _with_semantics(
    tables: Tables, words: pl.DataFrame, structure: PhraseStructure, vocabularies: Vocabularies
) -> pl.DataFrame:
    """The words with their `semantics_code`; the phrases get theirs in place."""
    subtrees = words.select("sentence", "position", first="dep_first", last="dep_last")
    packed = [semantics.of_phrases(tables, each, subtrees) for each in structure.phrases.values()]
    texts = [Labels.of(each) for each in (semantics.of_words(tables), *packed)]
    of_words, *of_phrases = vocabularies.codes("semantics", texts)
    for view, codes in zip(structure.phrases, of_phrases, strict=True):
        structure.phrases[view] = structure.phrases[view].with_columns(semantics_code=codes)
    return words.with_columns(semantics_code=of_words)
