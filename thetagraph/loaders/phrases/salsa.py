"""SALSA's frames as predications, with their frame elements as `framenet` roles."""

import numpy as np
import polars as pl

from thetagraph.loaders.log import LoadLog
from thetagraph.loaders.phrases.assemble import Problems
from thetagraph.loaders.phrases.dependencies import head_words
from thetagraph.loaders.phrases.markup import Markup, holders
from thetagraph.loaders.role_names import role_names
from thetagraph.loaders.spans import best_heads
from thetagraph.schema.columns import ARGUMENT
from thetagraph.schema.forest import NONE, Forest
from thetagraph.schema.tables import Tables

_PREDICATE = ARGUMENT[:2]
_SENTENCE_IN_ID = r"^\D*\d+_"


def frame_nodes(
    markup: Markup, nodes: pl.DataFrame, problems: Problems, log: LoadLog
) -> pl.DataFrame:
    """A row for each `node` of a target or frame element.

    The rows of the <frame> and of the <target> or <fe> stand in for `predicate` and `argument`.
    """
    frames = markup.elements("frame", frame="name", underspecified="usp")
    targets = markup.elements("target", text="lemma").with_columns(is_target=True)
    elements = markup.elements("fe", text="name").with_columns(is_target=False)
    problems.add(frames, pl.col("frame").is_null(), "a <frame> without a name")
    problems.add(elements, pl.col("text").is_null(), "an <fe> without a name")
    log.count(
        "frames marked as underspecified, all kept", frames.filter(underspecified="yes").height
    )

    parts = pl.concat([targets, elements]).sort("row")
    frame = holders(parts, frames)
    parts = parts.with_columns(
        frame["frame"], argument="row", predicate=frame["row"], in_sentence=frame["sentence"]
    )
    references = markup.elements("fenode", reference="idref")
    found = references.hstack(holders(references, parts).drop("row", "sentence", "others"))
    found = _resolved(found.filter(pl.col("sentence") == pl.col("in_sentence")), markup, nodes)
    problems.add(
        found,
        pl.col("node").is_null() & ~pl.col("elsewhere"),
        "idref '{}' names no node of this sentence",
        "reference",
    )
    found = found.drop_nulls("node")
    placed = found.filter(pl.col("is_target").any().over("predicate"))
    log.count("frames without a target, left out", frames.height - placed["predicate"].n_unique())
    log.count(
        "frame elements without words in their sentence, left out",
        elements.height - found.filter(is_target=False)["argument"].n_unique(),
    )
    return placed


def _resolved(references: pl.DataFrame, markup: Markup, nodes: pl.DataFrame) -> pl.DataFrame:
    """With each reference's `node`. A part of a split word stands for the whole word."""
    parts = markup.elements("part", reference="id")
    words = holders(parts, markup.elements("splitword", word="idref"))["word"]
    key = ["sentence", "reference"]
    prefixes = nodes.unique("sentence", keep="first").select(
        "sentence", prefix=pl.col("reference").str.extract(_SENTENCE_IN_ID, 0)
    )
    other_prefix = pl.col("reference").str.extract(_SENTENCE_IN_ID, 0) != pl.col("prefix")
    return (
        references.join(parts.select(*key, words).unique(key), on=key, how="left")
        .with_columns(reference=pl.coalesce("word", "reference", pl.lit("")))
        .join(nodes.select(*key, "node"), on=key, how="left")
        .join(prefixes, on="sentence", how="left")
        .with_columns(elsewhere=other_prefix.fill_null(False))
    )


def with_frames(tables: Tables, found: pl.DataFrame) -> Tables:
    """The tables with the predications of `frame_nodes`."""
    forest = Forest.of(tables.tokens, tables.phrases, tables.edges)
    found = found.join(tables.sentences, on="sentence", how="semi")
    found = found.filter(forest.last[forest.find(found, "node")] != NONE)
    nodes = forest.find(found, "node")
    words = head_words(forest)[nodes]
    found = found.with_columns(
        position=forest.local(words),
        first=forest.local(forest.first[nodes]),
        last=forest.local(forest.last[nodes]),
        head=tables.tokens["head"].gather(np.searchsorted(forest.words, words)),
    )
    # Of several nodes, such as a verb and its particle, those that hang on another cannot be head.
    inner = found.select(*ARGUMENT, head="position")
    tops = found.join(inner, on=[*ARGUMENT, "head"], how="anti")
    predicates = (
        tops.filter("is_target")
        .sort("predicate", "position")
        .unique("predicate", keep="first", maintain_order=True)
        .select(*_PREDICATE, "position", "frame", lemma="text")
    )
    heads = best_heads(
        tops.filter(is_target=False)[[*ARGUMENT, "position"]], predicates, tables.tokens
    )
    arguments = (
        found.group_by(ARGUMENT)
        .agg(pl.col("first").min(), pl.col("last").max(), pl.col("text").first())
        .join(heads, on=ARGUMENT)
        .sort(ARGUMENT)
    )
    predicates = predicates.with_columns(number=pl.int_range(pl.len()).over("sentence"))
    arguments = arguments.join(
        predicates["predicate", "number"], on="predicate", maintain_order="left"
    )
    arguments = arguments.with_columns(
        predicate="number",
        argument=pl.int_range(pl.len()).over("predicate"),
        core=True,
        inventory=pl.lit("framenet"),
        role=role_names(arguments["text"]),
        origin=pl.lit("annotated"),
    )
    return tables.replace(
        predicates=predicates.with_columns(predicate="number"), arguments=arguments, roles=arguments
    )
