"""TIGER nests a VP for each non-finite verb of a clause. A chain is the clause and its VPs."""

from __future__ import annotations

from dataclasses import dataclass

from thetagraph.fields.layout import Layout
from thetagraph.schema.arrays import Mask, Numbers
from thetagraph.schema.forest import NONE


@dataclass(frozen=True)
class Chains:
    link: Mask  # the phrases that only continue a chain
    top: Numbers  # for each node, the top of the chain that it hangs on
    verb: Mask  # the words of the verbal complexes, with `zu` and particles
    member: Mask  # the other nodes: the constituents of a clause

    @classmethod
    def of(cls, layout: Layout, apart: Mask) -> Chains:
        """No chain continues into the nodes that are `apart`."""
        forest = layout.forest
        # The infinitive of "Sie geht schwimmen" is labelled as a modifier.
        modifier = forest.label("MO") & forest.tag("V.INF|VVIZU").take(layout.head)
        continues = (forest.label("HD|OC|PD|CJ|PM") | modifier) & ~apart & (forest.parent != NONE)
        link = continues & forest.category("C?V[PZ]")
        verb = (continues & forest.tag("V.*|PTKZU")) | (forest.label("SVP") & forest.is_word)
        member = ~link & ~verb & (layout.count > 0)
        return cls(link, forest.nearest(~link).take(forest.parent), verb, member)
