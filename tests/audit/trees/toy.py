"""An invented verb-final language with its own tags and labels, and errors to plant in it."""

import random
from dataclasses import replace

import polars as pl

from thetagraph.audit.trees.forest import DependencyForest
from thetagraph.audit.trees.results import DraftWord
from thetagraph.schema.tables import Tables

NOUNS = [stem + end for stem in ("kal", "mir", "tov", "sen", "bur", "lom") for end in "ao"]
VERBS = ["dazet", "pelet", "runet", "wiset"]


def sentence(chance):
    """A subject in -s, perhaps an object in -m and an adverb, then the verb."""
    phrases = [("SB", "s"), ("OA", "m")][: chance.randint(1, 2)]
    words = []
    for relation, ending in phrases:
        modifiers = [("te", "ART", "NK"), (chance.choice(["gul", "nis"]), "ADJ", "AT")]
        modifiers = modifiers[: chance.randint(1, 2)]
        noun = len(words) + len(modifiers) + 1
        words += [DraftWord(form, noun, label, xpos=tag) for form, tag, label in modifiers]
        words.append(DraftWord(chance.choice(NOUNS) + ending, None, relation, xpos="N"))
    if chance.random() < 0.5:
        words.append(DraftWord(chance.choice(["ofo", "ili"]), None, "MO", xpos="ADV"))
    words.append(DraftWord(chance.choice(VERBS), 0, "TOP", xpos="V"))
    return [replace(word, head=len(words)) if word.head is None else word for word in words]


def text(count, seed):
    chance = random.Random(seed)
    return [sentence(chance) for _ in range(count)]


def changed(words, position, **changes):
    return [replace(w, **changes) if p == position else w for p, w in enumerate(words, 1)]


def with_errors(sentences):
    """In the fourth sentence the article hangs on the verb; in the eighth it is an adverbial."""
    sentences = list(sentences)
    sentences[3] = changed(sentences[3], 1, head=len(sentences[3]))
    sentences[7] = changed(sentences[7], 1, relation="MO")
    return sentences


def conllu(sentences, ids=True):
    lines = []
    for number, words in enumerate(sentences):
        lines += [f"# sent_id = s{number}"] * ids
        for position, w in enumerate(words, 1):
            cells = [position, w.form, None, w.upos, w.xpos, None, w.head, w.relation, None, None]
            lines.append("\t".join("_" if cell is None else str(cell) for cell in cells))
        lines.append("")
    return "\n".join(lines) + "\n"


def load(library, folder, name, sentences, ids=True):
    path = folder / f"{name}.conllu"
    path.write_text(conllu(sentences, ids), encoding="utf-8")
    return library.load(name, path, language="und", replace=True).corpus


def forest(sentences):
    rows = [vars(w) | {"sentence": n} for n, words in enumerate(sentences) for w in words]
    tokens = Tables.of(tokens=pl.DataFrame(rows, infer_schema_length=None)).tokens
    return DependencyForest.of_tokens(tokens, [f"s{number}" for number in range(len(sentences))])
