"""Invented sentences in a line each, written out in the column formats."""

import polars as pl

from thetagraph.loaders.load import read_corpus
from thetagraph.loaders.log import LoadLog

LAYOUTS = {
    "conllu": "{id} {form} {lemma} _ {tag} _ {head} {relation} _ _",
    "2009": "{id} {form} {lemma} _ {tag} _ _ _ {head} _ {relation} _ {flag} {roleset}",
    "predicted": "{id} {form} _ {lemma} _ {tag} _ _ _ {head} _ {relation} {flag} {roleset}",
    "2008": "{id} {form} {lemma} {tag} _ {form} {lemma} _ {head} {relation} {roleset}",
    "up-english": "{id} {form} {lemma} _ {tag} _ {head} {relation} _ _ {roleset}",
    "up-projected": "{id} {form} {lemma} _ {tag} _ {head} {relation} {flag} {roleset}",
}


def columns(*sentences, layout="2009"):
    """A word is `form/tag/head/relation`, then `=label` or `@roleset` for the one predicate."""
    lines = []
    for sentence in sentences:
        for number, word in enumerate(sentence.split(), 1):
            word, _, label = word.partition("=")
            word, _, roleset = word.partition("@")
            form, tag, head, relation = word.split("/")
            cells = LAYOUTS[layout].split()
            if "@" in sentence and layout != "conllu":
                cells.append(label or "_")
            values = {"id": number, "form": form, "lemma": form.lower(), "tag": tag, "head": head}
            values |= {"relation": relation, "roleset": roleset or "_"}
            lines.append("\t".join(cells).format(**values, flag="Y" if roleset else "_"))
        lines.append("")
    return "\n".join(lines) + "\n"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def read(folder, files, *, log=None, **options):
    return read_corpus([write(folder, files)], log=log or LoadLog(), **options)


def roles(tables, inventory="verbnet"):
    """Each argument's role by its head word."""
    joined = (
        tables.roles.filter(pl.col("inventory") == inventory)
        .join(tables.arguments, on=["sentence", "predicate", "argument"])
        .join(tables.tokens, on=["sentence", "position"])
    )
    return dict(joined["form", "role"].rows())
