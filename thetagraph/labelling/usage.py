"""How often each role was seen in each position: the evidence that people are shown."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from thetagraph.labelling.examples import Example, Sense
from thetagraph.labelling.positions import NONE
from thetagraph.labelling.valency import Valency
from thetagraph.labelling.wording import place, times

_ENOUGH = 3  # with fewer arguments than this, the next wider group of predicates is cited

_Setting = tuple[Sense, str, str, str | None]
"""An argument's predicate, relation, voice and marker."""

_Context = tuple[str, str | None, str, str, str | None]
"""A level (roleset, class or all), its name, a relation, a voice and perhaps a marker."""


class Usage:
    def __init__(self, examples: Iterable[Example], valency: Valency) -> None:
        self._valency = valency
        self._counts: dict[_Context, Counter[str]] = defaultdict(Counter)
        self._repeats: Counter[tuple[str | None, str]] = Counter()
        uses: Counter[tuple[_Setting, str]] = Counter()
        for example in examples:
            for index, role in enumerate(example.roles):
                uses[_setting(example, index), role] += 1
                if role in example.roles[:index]:
                    self._repeats[example.sense.roleset, role] += 1
        for (setting, role), count in uses.items():
            for context in _contexts(*setting):
                self._counts[context][self._name(setting[0], role, context)] += count

    def repeats(self, example: Example, role: str) -> int:
        """How often the roleset has this role more than once."""
        return self._repeats[example.sense.roleset, role]

    def in_relation(self, example: Example, index: int) -> Counter[str]:
        """The roles of any predicate's arguments in this one's relation and voice."""
        return self._counts.get(_contexts(*_setting(example, index))[-1], Counter())

    def describe(
        self, example: Example, index: int, roles: Sequence[str], *, counted: bool = False
    ) -> str:
        """How often arguments like this one have these roles. If `counted`, it is left out."""
        for context in _contexts(*_setting(example, index)):
            counts = self._counts.get(context, Counter())
            if counted:
                counts = counts - Counter(
                    [self._name(example.sense, example.roles[index], context)]
                )
            names = [self._name(example.sense, role, context) for role in roles]
            if counts.total() >= _ENOUGH and len(set(names)) == len(set(roles)):
                break
        level, name, relation, voice, marker = context
        predicate = {"roleset": name, "class": f"verbs of class {name}", "all": "predicates"}[level]
        where = f"{place(relation, marker)} {voice} {predicate}"
        if not counts:
            return f"No other argument is {where}."
        tallies = " and ".join(f"{name} {times(counts[name])}" for name in names)
        return f"Of {counts.total():,} seen as {where}: {tallies}."

    def _name(self, sense: Sense, role: str, context: _Context) -> str:
        """Verbs of a class share thematic roles, not PropBank's numbers."""
        return self._valency.slot(sense, role).thematic if context[0] == "class" else role


def _setting(example: Example, index: int) -> _Setting:
    position = example.positions[index]
    return example.sense, position.relation, example.clause.voice, position.marker


def _contexts(sense: Sense, relation: str, voice: str, marker: str | None) -> list[_Context]:
    """From the most specific to the most general."""
    markers = [None] if marker in {None, NONE} else [marker, None]
    return [
        (level, name, relation, voice, each)
        for level, name in (("roleset", sense.roleset), ("class", sense.verb_class), ("all", "all"))
        if name
        for each in markers
    ]
