"""Looking up rolesets and VerbNet classes, with what the corpus has of them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from thetagraph.errors import NotFoundError
from thetagraph.queries import cypher
from thetagraph.schema.engine import GraphReader, Row


@dataclass(frozen=True)
class Attested:
    """A role or a relation, and how many arguments in the corpus have it."""

    name: str
    arguments: int


@dataclass(frozen=True)
class RolesetCount:
    """A roleset, and how many predicates in the corpus have it."""

    name: str
    description: str | None
    predicates: int


@dataclass(frozen=True)
class RolesetArgument:
    """A numbered argument of a roleset."""

    label: str  # such as ARG0
    description: str | None
    arguments: int  # how many the corpus has
    roles: tuple[Attested, ...]  # their VerbNet roles, annotated or mapped
    relations: tuple[Attested, ...]  # of those that are direct dependents


@dataclass(frozen=True)
class MappedLabel:
    """The VerbNet role that a class gives to a PropBank label."""

    label: str
    role: str


@dataclass(frozen=True)
class ClassMapping:
    """A VerbNet class of a roleset."""

    number: str  # such as 37.7-1
    name: str | None  # known if VerbNet was loaded
    labels: tuple[MappedLabel, ...]  # none, if the lexicon does not say


@dataclass(frozen=True)
class RolesetEntry:
    """A PropBank roleset: what the lexicon says of it, and what the corpus has."""

    name: str
    description: str | None
    predicates: int  # how many the corpus has
    arguments: tuple[RolesetArgument, ...]
    classes: tuple[ClassMapping, ...]
    caveats: tuple[str, ...]


@dataclass(frozen=True)
class ClassRole:
    """A thematic role in a VerbNet class."""

    role: str
    listed: bool  # whether VerbNet gives it to this class, directly or by inheritance
    arguments: int  # how many the corpus has
    relations: tuple[Attested, ...]  # of those that are direct dependents


@dataclass(frozen=True)
class VerbClassEntry:
    """A VerbNet class. Counts include its subclasses, and only predicates of certain class."""

    number: str  # such as 37.7-1
    name: str | None  # known if VerbNet was loaded, like parent and members
    parent: str | None
    subclasses: tuple[str, ...]  # at any depth
    members: tuple[str, ...]  # its own verbs
    predicates: int  # how many the corpus has
    roles: tuple[ClassRole, ...]
    rolesets: tuple[RolesetCount, ...]
    caveats: tuple[str, ...]


def rolesets(graph: GraphReader, lemma: str) -> tuple[RolesetCount, ...]:
    return tuple(RolesetCount(**row) for row in graph.rows(cypher("rolesets"), {"lemma": lemma}))


def roleset(graph: GraphReader, name: str, caveats: tuple[str, ...]) -> RolesetEntry:
    parameters = {"name": name}
    found = graph.rows(cypher("roleset"), parameters)
    if not found:
        senses = sorted(
            each.name for each in rolesets(graph, name.partition(".")[0] or name or ".")
        )
        raise NotFoundError("roleset", name, senses or None)
    entry = found[0]
    described = dict(zip(entry["labels"], entry["descriptions"], strict=True))
    uses = _grouped(graph.rows(cypher("roleset_uses"), parameters), "label")
    arguments = (
        RolesetArgument(
            label,
            described.get(label) or None,
            sum(row["arguments"] for row in uses.get(label, [])),
            _attested(uses.get(label, []), "role"),
            _attested(uses.get(label, []), "relation"),
        )
        for label in sorted(described | uses)
    )
    classes = (
        ClassMapping(
            row["number"], row["name"], tuple(map(MappedLabel, row["labels"], row["roles"]))
        )
        for row in graph.rows(cypher("roleset_classes"), parameters)
    )
    return RolesetEntry(
        name, entry["description"], entry["predicates"], tuple(arguments), tuple(classes), caveats
    )


def class_number(name: str) -> str:
    """`37.7`, from that or from `say-37.7`."""
    return re.sub(r"^\D+-(?=\d)", "", name)


def verb_class(graph: GraphReader, name: str, caveats: tuple[str, ...]) -> VerbClassEntry:
    number = class_number(name)
    parameters = {"number": number}
    family = graph.rows(cypher("verb_classes"), parameters)
    if not family:
        raise NotFoundError("VerbNet class", name)
    # Without VerbNet, a mapping may name only a subclass.
    unlisted: Row = {"name": None, "parent": None, "roles": [], "members": []}
    entry = family[0] if family[0]["number"] == number else unlisted
    uses = _grouped(graph.rows(cypher("verb_class_uses"), parameters), "role")
    roles = (
        ClassRole(
            role,
            role in entry["roles"],
            sum(row["arguments"] for row in uses.get(role, [])),
            _attested(uses.get(role, []), "relation"),
        )
        for role in dict.fromkeys([*entry["roles"], *sorted(uses)])
    )
    by_name = _grouped(graph.rows(cypher("verb_class_rolesets"), parameters), "name")
    counted = (
        RolesetCount(name, rows[0]["description"], sum(row["predicates"] for row in rows))
        for name, rows in by_name.items()
    )
    return VerbClassEntry(
        number=number,
        name=entry["name"],
        parent=entry["parent"],
        subclasses=tuple(row["number"] for row in family if row is not entry),
        members=tuple(entry["members"]),
        predicates=sum(row["predicates"] for row in family),
        roles=tuple(roles),
        rolesets=tuple(sorted(counted, key=lambda each: (-each.predicates, each.name))),
        caveats=caveats,
    )


def _grouped(rows: Iterable[Row], key: str) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        # SR3de's VerbNet file has roles and no labels.
        groups.setdefault(row[key] or row["role"] or "", []).append(row)
    return groups


def _attested(rows: Iterable[Row], key: str) -> tuple[Attested, ...]:
    counts: Counter[str] = Counter()
    for row in rows:
        if row[key]:
            counts[row[key]] += row["arguments"]
    ordered = sorted(counts, key=lambda name: (-counts[name], name))
    return tuple(Attested(name, counts[name]) for name in ordered)
