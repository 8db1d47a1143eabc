"""Seeded damage to good text: the slips of people and tools, and shapes that strain a parser."""

import os
import re
from random import Random

THOROUGHNESS = int(os.environ.get("THETAGRAPH_TEST_THOROUGHNESS", 1))

_PART = re.compile(r"\w+|\s+|.")
_STRAYS = [*"()[]{}<>\"'&|!=*#%_-.,:;/\\ \t\n\r\0\x0c\x85\u2028\ufeffİß²٣🙂", "\n\n", "<!--", "--"]
_NUMBERS = [0, 1, 2, 7, -1, 500, "01", 1.5, 2**15, 2**31 - 1, 2**31, 2**63, "9" * 30, "9" * 5000]
_LONG = 100_000


def damaged(text, rounds, pieces=()):
    """Variants of the text, each with up to three faults. `pieces` are more things to put in."""
    for seed in range(rounds * THOROUGHNESS):
        chance, variant = Random(f"{seed} {text}"), text
        for _ in range(chance.choice([1, 1, 2, 3])):
            fault = chance.choices(list(_FAULTS), list(_FAULTS.values()))[0]
            variant = fault(variant or " ", chance, [*_STRAYS, *pieces])
        yield variant


def _insert(text, chance, strays):
    at = chance.randint(0, len(text))
    return text[:at] + chance.choice(strays) + text[at + chance.choice([0, 0, 1, 4, 30]) :]


def _change_word(text, chance, strays):
    words = re.findall(r"\w+", text)
    return _replace(
        r"\w+", text, chance, chance.choice(chance.choice([words or [""], strays, [""]]))
    )


def _change_number(text, chance, strays):
    return _replace(r"\d+", text, chance, str(chance.choice(_NUMBERS)))


def _drop_field(text, chance, strays):
    """An XML attribute, or else a column."""
    return _replace(r' [\w:]+="[^"]*"' if '="' in text else r"[ \t]\S+", text, chance, "")


def _move_line(text, chance, strays):
    lines = text.splitlines(keepends=True)
    line = chance.choice(lines)
    lines[chance.randrange(len(lines))] = chance.choice(["", line, line * 2])
    return "".join(lines)


def _cut_off(text, chance, strays):
    return text[: chance.randrange(len(text))]


def _repeat(text, chance, strays):
    """Gives long words and lines, many columns and deep nesting."""
    parts = _PART.findall(text)
    at = chance.randrange(len(parts))
    run = "".join(parts[at : at + chance.choice([1, 1, 2, 3, 8])])
    parts.insert(at, run * (_LONG // len(run)))
    return "".join(parts)


def _replace(pattern, text, chance, new):
    start, end = chance.choice([each.span() for each in re.finditer(pattern, text)] or [(0, 0)])
    return text[:start] + new + text[end:]


_FAULTS = {
    _insert: 3,
    _change_word: 4,
    _change_number: 3,
    _drop_field: 3,
    _move_line: 2,
    _cut_off: 1,
    _repeat: 2,
}
