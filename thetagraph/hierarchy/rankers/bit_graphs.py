"""Directed graphs over numbered nodes, each node's successors being the bits of one integer.

A learning curve solves ten thousand small graphs, and building them in networkx would take longer
than solving them.
"""

from collections.abc import Iterable, Iterator

Edge = tuple[int, int]


def members(nodes: int) -> Iterator[int]:
    while nodes:
        lowest = nodes & -nodes
        yield lowest.bit_length() - 1
        nodes ^= lowest


def closure(size: int, edges: Iterable[Edge]) -> list[int]:
    """For each node, the nodes that a path leads to."""
    reach = [0] * size
    for source, target in edges:
        reach[source] |= 1 << target
    for middle in range(size):
        if onward := reach[middle]:
            bit = 1 << middle
            reach = [nodes | onward if nodes & bit else nodes for nodes in reach]
    return reach


def extend(reach: list[int], source: int, target: int) -> list[int]:
    """The closure with one more edge."""
    gained, bit = reach[target] | 1 << target, 1 << source
    return [
        nodes | gained if node == source or nodes & bit else nodes
        for node, nodes in enumerate(reach)
    ]


def cyclic_parts(reach: list[int], edges: Iterable[Edge]) -> list[list[Edge]]:
    """The edges inside each strongly connected component, in the order given."""
    parts: dict[int, list[Edge]] = {}
    for source, target in edges:
        if reach[target] >> source & 1:
            parts.setdefault(reach[source], []).append((source, target))
    return list(parts.values())


def layers(reach: list[int], rising: int) -> list[int]:
    """The nodes of an acyclic closure in as few layers as it allows, from the top.

    The `rising` nodes go as high as they can, and then all others as low as they can.
    """
    highest, left = [], (1 << len(reach)) - 1
    while left:
        outranked = 0
        for node in members(left):
            outranked |= reach[node]
        highest.append(left & ~outranked)
        left = outranked
    found, left = [], (1 << len(reach)) - 1
    for risen in reversed(highest):
        candidates = left & (~rising | risen)
        found.append(sum(1 << node for node in members(candidates) if not reach[node] & left))
        left ^= found[-1]
    return found[::-1]
