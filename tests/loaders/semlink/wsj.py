"""One invented document in each of the forms that SemLink and its trees come in."""

TREES = """\
(TOP (S (NP-SBJ (NNP Ada))
        (VP (VBZ has)
            (VP (VBN poured) (NP (JJ well-kept) (NN tea))
                (PP-DIR (IN into) (NP (NNS cups))) (NP-TMP (NN today))))))
(TOP (S (NP-SBJ (NP (NNS Cooks))
                (SBAR (WHNP-1 (WP who))
                      (S (NP-SBJ-2 (-NONE- *T*-1))
                         (VP (VBP want)
                             (S (NP-SBJ (-NONE- *PRO*-2))
                                (VP (TO to) (VP (VB stir) (NP (NN soup)))))))))
        (VP (VBP smile))))
(TOP (S (NP-SBJ (NNS Prices))
        (PRN (S (NP-SBJ (PRP she)) (VP (VBD said) (SBAR (-NONE- 0)))))
        (VP (VBD rose))))
(TOP (S (NP-SBJ (-NONE- *PRO*)) (VP (VB Take) (NP (DT a) (NN walk)))))
"""

_SKELETON = """\
0 0 NNP (TOP(S(NP*) -    -       *    (ARG0*)
0 1 VBZ (VP*        have have.01 (V*) *
0 2 VBN (VP*        pour pour.01 *    (V*)
0 3 JJ  (NP*        -    -       *    (ARG1*
0 4 NN  *)          -    -       *    *)
0 5 IN  (PP*        -    -       *    (ARG3*
0 6 NNS (NP*))      -    -       *    *)
0 7 NN  (NP*)))))   -    -       *    (ARGM-TMP*)

1 0 NNS (TOP(S(NP(NP*) -     -        (ARG0*)   (ARG0*)   (ARG0*
1 1 WP  (SBAR(WHNP*)   -     -        (R-ARG0*) (R-ARG0*) *
1 2 VBP (S(VP*         want  want.01  (V*)      *         *
1 3 TO  (S(VP*         -     -        (ARG1*    *         *
1 4 VB  (VP*           stir  stir.01  *         (V*)      *
1 5 NN  (NP*))))))))   -     -        *)        (ARG2*)   *)
1 6 VBP (VP*)))        smile smile.01 *         *         (V*)

2 0 NNS (TOP(S(NP*) -    -       (ARG1*)   (ARG1*)
2 1 PRP (PRN(S(NP*) -    -       (ARG0*)   *
2 2 VBD (VP*)))     say  say.01  (V*)      *
2 3 VBD (VP*)))     rise rise.01 (C-ARG1*) (V*)

3 0 VB (TOP(S(VP* take take.LV (V*)
3 1 DT (NP*       -    -       *
3 2 NN *))))      -    -       (ARGM-PRR*)
"""


def _skeleton_row(line):
    sentence, token, rest = line.split(" ", 2)
    return f"ontonotes/nw/wsj/02/wsj_0201 {sentence} {token} [WORD] {rest}"


SKELETON = "".join(f"{line and _skeleton_row(line)}\n" for line in _SKELETON.splitlines())


def lines(text, path="nw/wsj/02/wsj_0201.parse"):
    return "".join(f"{path} {line}\n" for line in text.splitlines())


# Out of order, as released. It has relabelled the soup, and made "take" a light verb.
PROP = lines("""\
1 8 gold smile smile.01 ----- 0:2-ARG0 8:0-rel
1 3 gold want want.01 ----- 0:1*1:1*2:1-ARG0 0:1*1:1-LINK-SLC 3:0-rel 4:2-ARG1
0 2 gold pour pour.01 ----- 0:1-ARG0 2:0-rel 3:1-ARG1 5:1-ARG3 7:1-ARGM-TMP
1 6 gold stir stir.01 ----- 0:1*1:1*4:1-ARG0 6:0-rel 7:1-ARG2 2:1*4:1-LINK-PRO
0 1 gold have have.01 ----- 1:0-rel
2 4 gold rise rise.01 ----- 0:1-ARG1 4:0-rel
2 2 gold say say.01 ----- 0:1,4:1-ARG1 1:1-ARG0 2:0-rel
3 1 gold take take.LV ----- 1:0-rel 3:0-ARGM-PRR
""")

SEMLINK = lines("""\
1 6 gold stir-v 22.3 NF stir.01 null ----- 0:1*1:1*4:1-ARG0=Agent 6:0-rel 7:1-ARG1=Co-Patient
0 2 gold pour-v 9.5 Cause_fluidic_motion pour.01 1 ----- 0:1-ARG0=Agent;Agent/Cause 2:0-rel \
3:1-ARG1=Theme;Fluid 5:1-ARG3-into 7:1-ARGM-TMP
1 3 gold want-v 32.1 IN want.01 1 ----- 0:1*1:1*2:1-ARG0=Pivot 0:1*1:1-LINK-SLC 4:2-ARG1=Theme
2 2 gold say-v 37.7-1 IN say.01 null ----- 0:1;4:1-ARG1=Topic 1:1-ARG0=Agent 2:0-rel
3 1 gold take-v 10.5 NF take.01 null ----- 1:0-rel 2:1-ARG1=Theme
""")

# The first sentence, with its hyphenated word split as in CoNLL-2009.
_SPLIT_WORDS = "Ada has poured well - kept tea into cups today".split()  # noqa: SIM905
_TAGS = "NNP VBZ VBN RB HYPH VBN NN IN NNS NN".split()  # noqa: SIM905


def _words(heads, relations):
    return enumerate(zip(_SPLIT_WORDS, _TAGS, heads, relations.split(), strict=True), start=1)


CONLLU = "".join(
    f"{n}\t{form}\t_\t_\t{tag}\t_\t{head}\t{relation}\t_\t_\n"
    for n, (form, tag, head, relation) in _words(
        [3, 3, 0, 6, 6, 7, 3, 9, 3, 3], "nsubj aux root advmod punct amod obj case obl obl:tmod"
    )
)
CONLL_2009 = "".join(
    f"{n}\t{form}\t_\t_\t{tag}\t_\t_\t_\t{head}\t_\t{relation}\t_\t_\t_\n"
    for n, (form, tag, head, relation) in _words(
        [2, 0, 2, 6, 4, 7, 3, 3, 8, 3], "SBJ ROOT VC HMOD HYPH NMOD OBJ DIR PMOD TMP"
    )
)


def is_tree(heads):
    reached = set(range(1, len(heads) + 1))
    for _ in heads:
        reached = {heads[word - 1] for word in reached} - {0}
    return heads.count(0) == 1 and not reached
