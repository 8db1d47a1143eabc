"""Whether a zu-infinitive is a clause of its own or part of a verbal complex."""

import numpy as np

from thetagraph.fields.chains import Chains
from thetagraph.fields.layout import Layout
from thetagraph.schema.arrays import Mask, Numbers
from thetagraph.schema.forest import NONE

# These take their zu-infinitive into their own clause: "Er scheint das Buch zu kennen".
_RAISING_VERBS = (
    "(sch(ei|ie)n|brauch|bl(ei|ie)b|droh|pfleg|verm[aoö][gc]|wei(ß|ss)|w[iuü](ss|ß)|g[iaä]b|geb"
    "|steh|st[aäü]nd|bek[oaä]m|verst(eh|and)|such).*"
)


def zu_infinitives(layout: Layout) -> Mask:
    """The largest node that each zu-infinitive heads, and its conjuncts."""
    forest = layout.forest
    verbs = forest.tag("VVIZU") | (forest.category("VZ").take(forest.parent) & forest.is_word)
    inside = forest.label("HD").take(layout.whole) | forest.category("VZ|CVZ").take(forest.parent)
    return verbs.take(layout.head) & (forest.category("C?V[PZ]") | forest.is_word) & ~inside


def incoherent(layout: Layout, chains: Chains, infinitives: Mask, left_verb: Numbers) -> Mask:
    """Those that complete no verb, or stand in the Vorfeld or Nachfeld of the one they complete."""
    forest = layout.forest
    nodes = np.flatnonzero(infinitives & ~forest.label("CJ"))
    host, set_off = forest.parent[nodes], layout.set_off[layout.first[nodes]]
    completes = forest.label[nodes]("OC|PD") | (forest.label[nodes]("MO") & ~set_off)
    completes &= forest.category[host]("S|VP")
    place, governor = layout.place[layout.head[nodes]], layout.head[host]
    verb = left_verb[chains.top[nodes]]

    fronted = place < layout.place[verb]
    particle = forest.best_child(layout.first, forest.label("SVP"))[host]
    bracket = np.where(governor == verb, particle, governor)
    past_bracket = forest.tag[governor]("V.*") & (bracket != NONE) & (layout.last[bracket] < place)
    # With an empty right bracket, only a comma and the governing verb tell.
    is_phrase = layout.continuous[nodes] & forest.category[nodes]("C?VP")
    extraposed = (
        forest.tag[governor]("VV.*")
        & (layout.place[governor] < layout.first[nodes])
        & (set_off | (is_phrase & ~layout.spelled(governor, _RAISING_VERBS)))
    )
    return forest.mask(nodes[~completes | fronted | past_bracket | extraposed])
