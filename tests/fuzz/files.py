"""A good file of every format, and well-formed ones of straining shapes."""

from tests.loaders.roles import test_lexicons as lexicons
from tests.loaders.roles import test_role_columns as role_columns
from tests.loaders.roles import test_skeleton as skeleton
from tests.loaders.roles.notation import columns
from tests.loaders.semlink import wsj
from tests.loaders.tiger import test_negra as negra
from tests.loaders.tiger import test_salsa as salsa
from tests.loaders.tiger.notation import corpus_xml

_CONLLU = """\
# newdoc id = d1
# sent_id = s1
# text = Bären gehen zum See
1\tBären\tBär\tNOUN\tNN\tCase=Nom|Number=Plur\t2\tnsubj\t2:nsubj\t_
2\tgehen\tgehen\tVERB\tVVFIN\t_\t0\troot\t0:root\t_
2.1\tgehen\t_\t_\t_\t_\t_\t_\t2:conj\t_
3-4\tzum\t_\t_\t_\t_\t_\t_\t_\t_
3\tzu\tzu\tADP\tAPPR\t_\t5\tcase\t_\t_
4\tdem\tder\tDET\tART\t_\t5\tdet\t_\t_
5\tSee\tSee\tNOUN\tNN\t_\t2\tobl\t_\tSpaceAfter=No

"""
_CONLLU_PLUS = (
    "# global.columns = ID FORM HEAD DEPREL MY:NOTE\n1\tJa\t0\troot\ta\n2\t!\t1\tp\tb\n\n"
)
_TIGER = corpus_xml(
    "[CS [S:CJ Er/PPER:SB~SB#2 kam/VVFIN:HD] und/KON:CD [S:CJ#2 ging/VVFIN:HD]] ./$.", salsa.TREE
)
_SEMLINK = {"instances.txt": wsj.SEMLINK}
_PROP, _SKELETON = {"wsj_0201.prop": wsj.PROP}, {"wsj_0201.gold_skel": wsj.SKELETON}
_TREES = {"wsj_0201.parse": wsj.TREES}
_TELLS = {"a.conll": columns(lexicons.TELLS)}
_CLASSES = {"37.2.1": lexicons.SPEAKING}
_WITH_ROLES = (role_columns.PROPBANK, role_columns.NO_PREDICATE, role_columns.PROPBANK)

GOOD = {
    "conllu": {"a.conllu": _CONLLU * 2},
    "conllu plus": {"a.conllup": _CONLLU_PLUS},
    **{each: {"a.conll": columns(*_WITH_ROLES, layout=each)} for each in role_columns.LAYOUTS},
    "sr3de": {
        "VN/a.conll": columns(role_columns.VERBNET),
        "PB/a.conll": columns(role_columns.PROPBANK),
    },
    "tiger-xml": {"a.xml": _TIGER},
    "salsa": {"a.xml": salsa.salsa(salsa.frame("s1_8 s1_3", Sender="s1_501", Goal="s1_6 s1_7"))},
    "negra": {"a.export": negra.CLEAN + negra.SENTENCE},
    "brackets": _TREES,
    "gold-skel": _SKELETON,
    "gold-skel on trees": dict(reversed(skeleton.corpus(skeleton.TREE, skeletons=2).items())),
    "semlink on skeletons": _SEMLINK | _PROP | _SKELETON,
    "semlink on brackets": _SEMLINK | _TREES,
    "brackets under semlink": _TREES | _SEMLINK | {"wsj.conllu": wsj.CONLLU},
    "skeletons under semlink": _SKELETON | _SEMLINK | _PROP,
    "prop": _PROP | _SEMLINK | _SKELETON,
    "frames 3.1": {"tell.xml": lexicons.frames_31(_CLASSES)} | _TELLS,
    "frames 3.4": {"tell.xml": lexicons.frames_34(_CLASSES)} | _TELLS,
    "vnpbMappings": {"vnpbMappings": lexicons.type_map(_CLASSES)} | _TELLS,
    "pb-vn2.json": {"pb-vn2.json": lexicons.semlink_json(_CLASSES)} | _TELLS,
    "verbnet": {"class.xml": lexicons.VERB_CLASS, "tell.xml": lexicons.frames_31(_CLASSES)}
    | _TELLS,
}

_MANY = 3000


def _words(count, head):
    return columns(" ".join(f"w/NN/{head(n)}/dep" for n in range(count)), layout="conllu")


def _negra(rows):
    return {"a.export": f"#FORMAT 3\n#BOS 1\n{''.join(rows)}#EOS 1\n"}


def _skeleton(bits):
    return {"a.gold_skel": "".join(f"a 0 {n} [WORD] NN {bit} - -\n" for n, bit in enumerate(bits))}


STRAINING = {
    "a chain of words": ({"a.conllu": _words(10_000, lambda n: n)}, "result"),
    "too many words": ({"a.conllu": _words(100_000, lambda n: min(n, 1))}, "message"),
    "a long cycle": ({"a.conllu": _words(10_000, lambda n: n or 10_000)}, "message"),
    "a long word": ({"a.conllu": _CONLLU.replace("See", "e" * 1_000_000)}, "result"),
    "every word a predicate": (
        {
            "a.conll": "".join(
                f"{n + 1}\tw\tw\t_\tVB\t_\t_\t_\t{n}\t_\tobj\t_\tY\tw.01"
                + f"\tA{n % 5}" * 100
                + "\n"
                for n in range(100)
            )
        },
        "result",
    ),
    "deep tiger": (
        {"a.xml": corpus_xml("[S " + "kam/VVFIN:HD [S:OC " * _MANY + "x/NN:HD")},
        "result",
    ),
    "wide tiger": ({"a.xml": corpus_xml("[S " + "kam/VVFIN:HD x/NN:OA " * _MANY)}, "result"),
    "deep markup": (
        {"a.xml": _TIGER.replace("<body>", "<body>" + "<subcorpus>" * 10**5)},
        "message",
    ),
    "deep negra": (
        _negra(
            ["w NN -- NK 500\n", *(f"#{n} NP -- NK {(n + 1) % 999}\n" for n in range(500, 999))]
        ),
        "result",
    ),
    "deep brackets": ({"a.mrg": "(S (VB go) " * _MANY + ")" * _MANY}, "result"),
    "deep unary brackets": ({"a.mrg": "(VP " * 10**5 + "(VB go)" + ")" * 10**5}, "result"),
    "a top inside a skeleton": (_skeleton(["(S(TOP*)", "*)"]), "result"),
    "many blank lines": ({"a.conllu": "\n" * 10**5 + _CONLLU}, "result"),
    "many suffixes": (
        {"a.gold_skel": wsj.SKELETON.replace("0201 3", "0201" + ".xml" * 20_000 + "! 3")},
        "result",
    ),
    "a long class number": (
        {"a.json": lexicons.semlink_json({"1-" * 10**5 + "x": lexicons.SPEAKING})} | _TELLS,
        "result",
    ),
    "wide brackets": ({"a.mrg": "(NP " + "(NN a) (CC and) " * _MANY + ")"}, "result"),
    "deep skeleton": (_skeleton(["(NP*"] * _MANY + ["*" + ")" * _MANY]), "result"),
    "deep json": ({"a.json": '{"a.01": {"1": ' + "[" * 10**5} | _TELLS, "message"),
}
