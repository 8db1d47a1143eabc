"""Which nodes have fields of their own, and where the finite verb stands in each."""

from dataclasses import dataclass

import numpy as np

from thetagraph.fields.chains import Chains
from thetagraph.fields.infinitives import incoherent, zu_infinitives
from thetagraph.fields.layout import FINITE, INTERROGATIVE, RELATIVE, Layout
from thetagraph.schema.arrays import Mask, Numbers
from thetagraph.schema.forest import NONE


@dataclass(frozen=True)
class Clauses:
    """Everything is by node."""

    is_clause: Mask
    clausal: Mask  # a clause, or a coordination of clauses
    chains: Chains
    finite: Numbers  # a clause's finite verb
    left_verb: Numbers  # the same, if the clause is verb-first or verb-second
    opener: Numbers  # a clause's relative or interrogative word
    conjunction: Mask  # the nodes that can fill a left bracket


def find_clauses(layout: Layout) -> Clauses:
    forest, whole = layout.forest, layout.whole
    infinitives = zu_infinitives(layout)
    chains = Chains.of(layout, infinitives)
    verbs = np.flatnonzero(chains.verb & forest.tag(FINITE))
    finite = layout.words.take(forest.least(chains.top[verbs], layout.place[verbs]))
    conjunction = _conjunctions(layout, finite)
    introduced = forest.has_child(conjunction)
    opener = _openers(layout, conjunction, finite)
    left_verb = finite.copy()
    left_verb[_verb_final(layout, chains, finite, opener, introduced, infinitives)] = NONE

    verbal = forest.mask(chains.top[chains.verb | infinitives]) | (introduced & layout.shares_head)
    unembedded = (forest.parent == NONE) | forest.category("DL").take(forest.parent)
    own_fields = incoherent(layout, chains, infinitives, left_verb) | introduced | unembedded
    own_fields |= own_fields.take(whole) | _in_mixed_coordination(layout, infinitives)
    is_clause = (finite != NONE) | (forest.category("S") & verbal)
    is_clause |= _verb_phrases(layout) & own_fields
    conjuncts = np.flatnonzero(is_clause & forest.label("CJ"))
    coordinations = forest.mask(np.concatenate([forest.parent[conjuncts], whole[conjuncts]]))
    clausal = is_clause | (coordinations & forest.category("CS|CVP"))
    chains = Chains.of(layout, clausal)
    return Clauses(is_clause, clausal, chains, finite, left_verb, opener, conjunction)


def _verb_phrases(layout: Layout) -> Mask:
    """What a verb heads, as a phrase or on its own, without heading the phrase above."""
    forest = layout.forest
    verbal = (forest.category("VP|C?VZ") | forest.is_word) & forest.tag("V.*").take(layout.head)
    return verbal & ~forest.label("HD") & ~forest.category("CVZ").take(forest.parent)


def _in_mixed_coordination(layout: Layout, infinitives: Mask) -> Mask:
    """A zu-infinitive that is conjoined with a finite clause or a noun phrase."""
    forest = layout.forest
    return infinitives & forest.label("CJ") & ~forest.category("CVP").take(forest.parent)


def _conjunctions(layout: Layout, finite: Numbers) -> Mask:
    """Subordinating conjunctions, and `als` and `wie` where they open a comparing clause."""
    forest = layout.forest
    nodes = np.flatnonzero(forest.label("CP|CM") | forest.tag("KOU[SI]|PWAV"))
    nodes = nodes[forest.category[forest.parent[nodes]]("S|VP") & (layout.count[nodes] > 0)]
    clause = forest.parent[nodes]
    comparing = forest.label[layout.whole[clause]]("CC|MO|MNR|PAR") & layout.spelled(nodes, "wie")
    adverb = forest.tag[nodes]("PWAV") & ~forest.label[nodes]("CP|CM") & ~comparing
    verb = layout.place[finite[clause]]
    # In "als wäre nichts geschehen", the verb has the bracket.
    as_if = (verb == layout.last[nodes] + 1) & layout.spelled(nodes, "als")
    nodes = nodes[~adverb & ~as_if & ((verb == NONE) | (verb > layout.first[nodes]))]

    before = layout.words[layout.first[nodes] - 1]
    so_that = layout.spelled(before, "so") & (forest.parent[before] == forest.parent[nodes])
    return forest.mask(np.concatenate([nodes, before[so_that]]))


def _openers(layout: Layout, conjunction: Mask, finite: Numbers) -> Numbers:
    """For each S, its first relative or interrogative word, or `je`, before the finite verb."""
    forest = layout.forest
    words = np.flatnonzero(forest.tag(f"{RELATIVE}|{INTERROGATIVE}|KOUS") & ~conjunction)
    words = words[~forest.tag[words]("KOUS") | layout.spelled(words, "je")]
    clause = forest.nearest(forest.category("S"))[words]
    early = (layout.place[words] < layout.place[finite[clause]]) | (finite[clause] == NONE)
    return layout.words.take(forest.least(clause[early], layout.place[words[early]]))


def _verb_final(
    layout: Layout,
    chains: Chains,
    finite: Numbers,
    opener: Numbers,
    introduced: Mask,
    infinitives: Mask,
) -> Numbers:
    """A conjunction or relative word says so; otherwise, what stands around the finite verb."""
    forest = layout.forest
    clauses = np.flatnonzero(finite != NONE)
    counted = chains.member | (chains.verb & ~forest.tag(FINITE))
    members = np.flatnonzero(counted & ~forest.label("JU|CD|PAR|DM|VO|PM"))
    members = members[finite[chains.top[members]] != NONE]
    top = chains.top[members]
    early = layout.first[members] < layout.place[finite[top]]
    extraposable = (
        forest.category[members]("C?S") | forest.label[members]("CC") | infinitives[members]
    )
    # In "Gewiss - das Dach hält", what is set off before a main clause does not count.
    set_off = early & layout.set_off[layout.first[members]] & (forest.parent[top] == NONE)
    preposed = (
        layout.first[members] < forest.greatest(top[set_off], layout.first[members[set_off]])[top]
    )
    before = np.bincount(top[early & ~preposed], minlength=forest.size)[clauses]
    at_end = ~forest.mask(top[~early & ~extraposable])[clauses]

    whole, word = layout.whole[clauses], opener[clauses]
    embedded = ~forest.label[whole]("DH|RS") & (forest.parent[whole] != NONE)
    final = (
        introduced[clauses]
        | forest.tag[word](RELATIVE)
        | ((word != NONE) & (forest.label[whole]("RC") | (embedded & ((before > 1) | at_end))))
        | ((before > 1) & at_end)
    )
    # A later conjunct goes with the first, unless it is built like a main clause.
    leader = forest.least(whole[final], layout.first[clauses[final]])[whole]
    follows = (leader != NONE) & (leader < layout.first[clauses])
    follows &= embedded | forest.mask(whole[introduced[clauses]])[whole]
    shares_subject = (before > 0) & ~forest.has_child(forest.label("SB"))[clauses]
    follows |= forest.label[whole]("RC")
    final |= follows & (at_end | (before > 1) | shares_subject)
    return np.extract(final, clauses)
