"""One sentence with all its annotation."""

from functools import partial

from thetagraph.report.excerpts import is_wordless
from thetagraph.report.table import Table
from thetagraph.service.explorer.visit import Page, Visit

_COLUMNS = ("position", "form", "lemma", "upos", "xpos", "feats", "head", "relation")


def sentence(visit: Visit) -> Page:
    corpus = visit.corpus
    if sent_id := visit.text("id"):
        found = corpus.sentence(sent_id)
    else:
        found = corpus.sentences([visit.number("number", most=corpus.info.sentences) - 1])[0]

    views = {"dependencies": "Dependencies and roles" if found.predications else "Dependencies"}
    if found.phrases:
        has_fields = corpus.info.scheme == "tiger"
        views = {"original": "Phrases and fields" if has_fields else "Phrases"} | views
    drawings = {
        f"{view}.svg": (title, visit.reading.quick(corpus.draw, found.number, view=view))
        for view, title in views.items()
    }
    words = Table(_COLUMNS, [[getattr(word, name) for name in _COLUMNS] for word in found.words])
    return Page(
        {"sentence": found, "wordless": is_wordless(found), "figures": drawings, "words": words},
        {"words.csv": words.csv}
        | {file: partial(str, figure.svg) for file, (_, figure) in drawings.items()},
    )
