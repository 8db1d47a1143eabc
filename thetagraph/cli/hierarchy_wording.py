"""How the commands about hierarchies word what they share."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from thetagraph.hierarchy.results.hierarchies import Setting


def describe(setting: Setting) -> str:
    parts = [
        f"{setting.corpus} ({setting.split})",
        f"{setting.inventory} roles",
        f"scale {setting.scale}",
    ]
    if setting.relaxed:
        parts.append(f"relaxed: {'/'.join(setting.relaxed)}")
    if setting.prior:
        parts.append(f"with {setting.prior} as the prior")
    return ", ".join(parts)


def with_range(value: float, low: float | None, high: float | None) -> str:
    return f"{value:.3f}" if low == high else f"{value:.3f} ({low:.2f}-{high:.2f})"
