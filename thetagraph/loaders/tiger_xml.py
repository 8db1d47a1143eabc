"""TIGER-XML, with SALSA's frames."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from thetagraph.loaders.files import SourceFile
from thetagraph.loaders.log import LoadLog
from thetagraph.loaders.phrases import salsa
from thetagraph.loaders.phrases.assemble import (
    Problems,
    assemble,
    in_order,
    numbered,
    resolved,
    without_gaps,
)
from thetagraph.loaders.phrases.attributes import json_members, json_object, member, unless_missing
from thetagraph.loaders.phrases.markup import Markup, holders
from thetagraph.loaders.phrases.outline import Event, Outline, events
from thetagraph.loaders.phrases.pieces import Piece, batches
from thetagraph.loaders.phrases.tags import as_written
from thetagraph.schema.tables import Tables
from thetagraph.schema.tiger import GRAPH, MARKUP, ROOT
from thetagraph.threads import threads

_SYNTAX = ["s", "graph", "terminals", "nonterminals", "t", "nt", "edge", "secedge"]
_others = pl.col("others")


def recognises(text: str) -> bool:
    """Whether a file that starts like this is TIGER-XML."""
    return text.lstrip().startswith("<") and bool(re.search(r"<((sub)?corpus|graph)[\s>]", text))


def read_tiger_xml(files: Sequence[SourceFile], log: LoadLog) -> Tables:
    outline = Outline(log)
    parts: list[Tables] = []
    with threads() as pool:
        # Every file is checked before any batch's result is looked at.
        jobs = [pool.submit(_read_batch, batch, log.skip_bad) for batch in batches(files, log)]
        for job in jobs:
            tables, found, own_log = job.result()
            log.progress("Reading the trees", len(parts), len(jobs))
            log.absorb(own_log)
            parts.append(without_gaps(_placed(tables, outline.places(found))))
    tables = Tables.concat(parts).replace(files=outline.files())
    return _with_secondary_edges_downward(tables, log)


def _read_batch(pieces: list[Piece], skip_bad: bool) -> tuple[Tables, list[Event], LoadLog]:
    markup, log = Markup(pieces), LoadLog(skip_bad)
    found = events(markup, log)
    problems = Problems(markup.error)
    phrases = markup.elements("nt", source_id="id", category="cat")
    words, phrases = numbered(
        _words(markup, problems), phrases.with_columns(attributes=json_object(_others))
    )
    nodes = pl.concat(
        frame.select("row", "sentence", reference="source_id", node=number, is_word=frame is words)
        for frame, number in [(words, "position"), (phrases, "node")]
    ).sort("row")
    edges = _edges(markup, nodes, problems, log)
    sentences = _sentences(markup, nodes, problems)
    has_frames = (markup.tags["name"] == "frame").any()
    frames = salsa.frame_nodes(markup, nodes, problems, log) if has_frames else None
    tables = assemble(sentences, words, phrases, edges, problems, log)
    return tables if frames is None else salsa.with_frames(tables, frames), found, log


def _placed(tables: Tables, places: pl.DataFrame) -> Tables:
    """With each sentence's file and document, and the object of all its attributes."""
    sentences = tables.sentences.drop("file", "split", "document")
    return tables.replace(
        sentences=sentences.hstack(places[sentences["sentence"]]).with_columns(
            sent_id=pl.coalesce("sent_id", "number"),
            attributes=json_object(pl.col("attributes"), pl.col("surroundings")),
        )
    )


def _words(markup: Markup, problems: Problems) -> pl.DataFrame:
    words = markup.elements(
        "t", source_id="id", form="word", lemma="lemma", xpos="pos", morph="morph"
    )
    problems.add(words, pl.col("form").is_null(), "a <t> without the attribute 'word'")
    absent = (pl.when(pl.col(a).is_null()).then(pl.lit(f'"{a}":null')) for a in ("lemma", "morph"))
    return words.with_columns(
        lemma=unless_missing("lemma"),
        feats=unless_missing("morph"),
        attributes=json_object(_others, *absent),
    )


def _edges(markup: Markup, nodes: pl.DataFrame, problems: Problems, log: LoadLog) -> pl.DataFrame:
    """An <edge> stands on the parent, and a <secedge> on the child."""
    edges = pl.concat(
        markup.elements(name, label="label", reference="idref").with_columns(
            secondary=name == "secedge"
        )
        for name in ("edge", "secedge")
    )
    log.count("edges with attributes besides label and idref, not kept", edges["others"].count())
    holder = holders(edges, nodes["row", "sentence", "node", "is_word"])
    misplaced = holder["sentence"].ne_missing(edges["sentence"]) | (
        holder["is_word"] & ~edges["secondary"]
    )
    problems.add(edges, misplaced, "an edge outside of any <nt>")
    edges = resolved(edges.with_columns(holder=holder["node"]).filter(~misplaced), nodes, problems)
    return edges.with_columns(
        parent=pl.when("secondary").then("node").otherwise("holder"),
        child=pl.when("secondary").then("holder").otherwise("node"),
    )


def _sentences(markup: Markup, nodes: pl.DataFrame, problems: Problems) -> pl.DataFrame:
    """So far, `attributes` has only JSON members: the sentence's own, its graph's, its markup."""
    graphs = markup.elements("graph", reference="root")
    problems.add(graphs, ~pl.col("sentence").is_first_distinct(), "a second <graph> in one <s>")
    roots = resolved(graphs.drop_nulls("reference"), nodes, problems)
    known = ["!--", *_SYNTAX, *(f"/{name}" for name in _SYNTAX)]
    further = (
        markup.tags.filter(~pl.col("name").is_in(known), pl.col("sentence").is_not_null())
        .group_by("sentence")
        .agg(markup=as_written(pl.col("tag")).str.join().str.strip_chars_end())
    )
    sentences = markup.elements("s", sent_id="id")
    for part in roots["sentence", "node"], graphs.select("sentence", graph="others"), further:
        sentences = sentences.join(
            part.unique("sentence"), on="sentence", how="left", maintain_order="left"
        )
    members = [
        member(ROOT, pl.col("node")),
        f'"{GRAPH}":' + json_object(pl.col("graph")),
        member(MARKUP, pl.col("markup")),
    ]
    return sentences.with_columns(attributes=json_members([_others, *members]))


def _with_secondary_edges_downward(tables: Tables, log: LoadLog) -> Tables:
    """Some tools put <secedge> on the parent. It shows: they point at words, but never from one."""
    lengths = np.bincount(tables.tokens["sentence"].to_numpy())
    words = tables.sentences.select("sentence", "file", len=pl.Series(lengths))
    from_word, to_word = (pl.col(end) <= pl.col("len") for end in ("parent", "child"))
    upside_down = (
        tables.edges.filter("secondary")
        .join(words, on="sentence")
        .filter((from_word.any() & ~to_word.any()).over("file"))
    )
    if upside_down.is_empty():
        return tables
    log.count("secondary edges that stand on their parent, read as such", upside_down.height)
    turn = pl.col("secondary") & pl.col("sentence").is_in(upside_down["sentence"].implode())
    edges = tables.edges.with_columns(
        parent=pl.when(turn).then("child").otherwise("parent"),
        child=pl.when(turn).then("parent").otherwise("child"),
    )
    return tables.replace(edges=in_order(edges))
