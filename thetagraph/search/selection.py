"""The codes that a query's descriptions of values select in one corpus."""

import json
from dataclasses import dataclass
from functools import reduce

import numpy as np
import polars as pl

from thetagraph.schema.arrays import Mask
from thetagraph.search.features import Catalog, Feature
from thetagraph.search.limits import Deadline
from thetagraph.search.syntax import AllOf, AnyOf, Name, Negation, Regex, String, Term
from thetagraph.search.values import matching
from thetagraph.search.views import View

_SAMPLE = 5
_OFTEN_CONFUSED = ("upos", "xpos", "cat", "verbnet", "propbank", "framenet", "argument")


@dataclass(frozen=True, eq=False)
class Selection:
    feature: Feature
    codes: Mask
    meaning: str

    @property
    def nodes(self) -> int:
        return int(self.feature.values.uses @ self.codes)


class Selector:
    def __init__(self, catalog: Catalog, view: View, deadline: Deadline) -> None:
        self.catalog, self.view, self._deadline = catalog, view, deadline
        self._selections: dict[tuple[str, Term | None], Selection] = {}
        self.absent: dict[tuple[str, str], None] = {}
        """The features and strings that were asked for and that no node has."""

    def select(self, name: Name, test: Term | None) -> Selection:
        """The codes with a value that fits the test, or with any value if that is None."""
        if (name.text, test) not in self._selections:
            feature = self.catalog.feature(name, self.view)
            values = feature.values
            codes = np.zeros(len(values.uses), np.bool_)
            if isinstance(test, Negation):  # none of its values: `role!="Agent"`
                codes = ~self.select(name, test.body).codes
            elif test is None:
                codes[values.codes] = True
            else:
                codes[values.codes[self.fitting(test, values.texts, name.text)]] = True
            meaning = f"{name.text}={written(test)}" if test else f"any {name.text}"
            self._selections[name.text, test] = Selection(feature, codes, meaning)
        return self._selections[name.text, test]

    def fitting(self, test: Term, texts: pl.Series, feature: str) -> Mask:
        self._deadline.left()
        match test:
            case String(text):
                found: Mask = (texts == text).to_numpy()
                if not found.any():
                    self.absent[feature, text] = None
                return found
            case Regex():
                return matching(test, texts, self._deadline)
            case Negation(body):
                return ~self.fitting(body, texts, feature)
        assert isinstance(test, AllOf | AnyOf)
        combine = np.logical_and if isinstance(test, AllOf) else np.logical_or
        return reduce(combine, (self.fitting(part, texts, feature) for part in test.parts))

    def hints(self) -> list[str]:
        """Why there may be no match."""
        features = dict(self.catalog.features(self.view))
        hints = []
        for feature, text in list(self.absent)[:_SAMPLE]:
            others = [
                name
                for name in _OFTEN_CONFUSED
                if name in features and text in features[name]().values.texts
            ]
            elsewhere = f"; it is a value of {' and '.join(others)}" if others else ""
            hints.append(f"no node has {feature}={_quoted(text)}{elsewhere}")
        return hints


def written(test: Term) -> str:
    match test:
        case String(text):
            return _quoted(text)
        case Regex(pattern):
            return f"/{pattern}/"
        case Negation(body):
            return f"!{written(body)}"
    assert isinstance(test, AllOf | AnyOf)
    return f"({('&' if isinstance(test, AllOf) else '|').join(map(written, test.parts))})"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
