"""Lets a command take a dataclass of options as one parameter, which Typer itself cannot."""

from collections.abc import Callable
from dataclasses import is_dataclass
from inspect import Parameter, Signature, signature
from typing import Any


def with_groups_spread(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer needs it: each dataclass parameter gives way to that class's fields."""
    own = _parameters(command)
    groups: dict[str, Any] = {
        name: each.annotation for name, each in own.items() if is_dataclass(each.annotation)
    }
    members = {name: _parameters(group) for name, group in groups.items()}

    def run(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{field: values.pop(field) for field in members[name]})
        command(**values)

    spread = [
        parameter.replace(kind=Parameter.KEYWORD_ONLY)
        for name, each in own.items()
        for parameter in (members[name].values() if name in groups else [each])
    ]
    run.__name__, run.__doc__ = command.__name__, command.__doc__
    run.__signature__ = Signature(spread)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in spread}
    return run


def _parameters(function: Any) -> dict[str, Parameter]:
    return dict(signature(function, eval_str=True).parameters)
