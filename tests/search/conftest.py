import pytest

from tests.loaders.tiger.notation import corpus_xml

TREES = [
    "[S [NP:SB Der/ART:NK Hund/NN:NK] jagt/VVFIN:HD [NP:OA die/ART:NK Katze/NN:NK]] ./$.",
    "[S [VP:OC#1 [NP:OA Den/ART:NK Hund/NN:NK]] hat/VAFIN:HD sie/PPER:SB [#1 gejagt/VVPP:HD]] ./$.",
    "[CS [S:CJ Er/PPER:SB~SB#2 kam/VVFIN:HD] und/KON:CD [S:CJ#2 ging/VVFIN:HD]] ./$.",
    "[S Heute/ADV:MO ruft/VVFIN:HD ihn/PPER:OA [NP:SB#1 ein/ART:NK Mädchen/NN:NK] an/PTKVZ:SVP"
    " ,/$, [#1 [S:RC das/PRELS:SB lacht/VVFIN:HD]]] ./$.",
]
# A row: form, lemma, upos, features, head, relation.
SENTENCES = [
    [
        ("The", "the", "DET", "Number=Sing", 2, "det"),
        ("dog", "dog", "NOUN", "Number=Sing", 3, "nsubj"),
        ("chased", "chase", "VERB", "Tense=Past", 0, "root"),
        ("these", "this", "DET", "Number=Plur|PronType=Dem,Rel", 5, "det"),
        ("cat", "cat", "NOUN", "Number=Sing", 3, "obj"),
    ],
    [
        ("Dogs", "dog", "NOUN", "Number=Plur", 3, "nsubj:pass"),
        ("=1+1", "_", "SYM", "_", 3, "dep"),
        ("chased", "chase", "VERB", "_", 0, "root"),
        ("'})//$p1", "_", "X", "Number[psor]=Sing", 1, "dep"),
    ],
]


@pytest.fixture(scope="module")
def trees(module_library, tmp_path_factory):
    file = tmp_path_factory.mktemp("trees") / "trees.xml"
    text = corpus_xml(*TREES).replace('word="ihn"', 'word="ihn" case="Acc"')
    file.write_text(text.replace('word="Er"', 'word="Er" case="Nom"'), encoding="utf-8")
    return module_library.load("search-trees", file, replace=True).corpus


@pytest.fixture(scope="module")
def dependencies(module_library, tmp_path_factory):
    file = tmp_path_factory.mktemp("dependencies") / "en-test.conllu"
    blocks = [
        f"# sent_id = d{number}\n"
        + "".join(
            f"{position}\t{form}\t{lemma}\t{upos}\t_\t{feats}\t{head}\t{relation}\t_\t_\n"
            for position, (form, lemma, upos, feats, head, relation) in enumerate(words, 1)
        )
        for number, words in enumerate(SENTENCES, 1)
    ]
    file.write_text("\n".join(blocks) + "\n", encoding="utf-8")
    return module_library.load("search-dependencies", file, replace=True).corpus
