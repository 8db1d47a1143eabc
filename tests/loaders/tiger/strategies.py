"""Random TIGER trees: any labels on any nodes, crossing branches, and loose ends."""

from hypothesis import strategies as st
from lxml import etree

TAGS = [
    *["NN", "NE", "ART", "ADV", "ADJD", "PPER", "PDS", "PRELS", "PWS", "PWAV", "APPR", "KON"],
    *["KOUS", "KOUI", "KOKOM", "PTKZU", "PTKVZ", "VVFIN", "VVFIN", "VAFIN", "VMFIN", "VVINF"],
    *["VVIZU", "VVPP", "$,", "$.", "$("],
]
CATEGORIES = ["S", "VP"] * 3 + ["NP", "PP", "AP", "VZ", "CS", "CVP", "CVZ", "CO", "DL", "VROOT"]
LABELS = [
    *["HD", "HD", "HD", "SB", "OA", "OC", "OC", "MO", "NK", "AC", "CJ", "CJ", "CD", "CP", "CM"],
    *["JU", "PAR", "RC", "RE", "PH", "PM", "SVP", "PD", "RS", "DH", "DM", "CC", "--"],
]

TEXT = st.text(
    st.characters(min_codepoint=32, codec="utf-8", exclude_characters="\ufffe\uffff")
    | st.sampled_from("\"'<>&\\\t\n\r {}"),
    max_size=6,
)


def draw_sentence(random, sent_id, text):
    """A sentence from a `random.Random`; `text` gives words and attribute values."""
    sentence = etree.Element("s", id=sent_id)
    graph = etree.SubElement(sentence, "graph")
    words, phrases = (etree.SubElement(graph, name) for name in ("terminals", "nonterminals"))
    for number in range(1, random.randint(1, 12) + 1):
        word = etree.SubElement(words, "t", id=f"{sent_id}_{number}", word=text())
        word.set("pos", random.choice(TAGS))
        for name in ("lemma", "morph", "case"):
            if random.random() < 0.7:
                word.set(name, random.choice(["--", text()]))
    loose = list(words)
    for number in range(random.randint(0, 8)):
        category = random.choice(CATEGORIES)
        phrase = etree.SubElement(phrases, "nt", id=f"{sent_id}_{500 + number}", cat=category)
        at = random.randrange(len(loose))
        for _ in range(random.randint(0, 4)):
            if at < len(loose):
                child = loose.pop(at if random.random() < 0.8 else -1)
                etree.SubElement(phrase, "edge", label=random.choice(LABELS), idref=child.get("id"))
        loose.insert(at, phrase)
    for child in [*words, *phrases]:
        if len(phrases) and random.random() < 0.1:
            parent = random.choice(list(phrases)).get("id")
            etree.SubElement(child, "secedge", label=random.choice(LABELS), idref=parent)
    graph.set("root", random.choice(loose).get("id"))
    return sentence


def draw_corpus(random, sentences, text):
    corpus = etree.Element("corpus", id="random")
    body = etree.SubElement(corpus, "body")
    body.extend(draw_sentence(random, f"s{number}", text) for number in range(sentences))
    return etree.tostring(corpus, encoding="unicode", pretty_print=True)


def wild_corpus(random, sentences):
    """Words that the rules look for, in trees that no grammar allows."""
    forms = ["so", "als", "wie", "je", "dann", "desto", "scheint", "Haus", ",", "-"]
    return draw_corpus(random, sentences, lambda: random.choice(forms))


@st.composite
def corpora(draw):
    random, texts = draw(st.randoms(use_true_random=True)), draw(st.lists(TEXT, min_size=1))
    return draw_corpus(random, draw(st.integers(1, 12)), lambda: random.choice(texts))
