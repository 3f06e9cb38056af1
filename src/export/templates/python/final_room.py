"""Gives the same level as "dungeon-tuner pick". It needs Python 3.10 or newer, and only its standard library.

Maps, levels and presets are dicts with the keys of dungeon-tuner's JSON. A map that cannot be read raises InputError.
Each call takes a preset, by name or as a dict, and without one uses the first of PRESETS.
"""

from __future__ import annotations

import json
import math
import sys
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

__all__ = ["PRESETS", "InputError", "make_level", "pick", "read_preset", "room_facts", "serve", "settings_for"]

# <presets>


def pick(
    map: dict[str, Any],
    preset: str | dict[str, Any] | None = None,
    *,
    cell_size: float | None = None,
    clearance: float | None = None,
    doors: Mapping[Any, str] | None = None,
) -> dict[str, Any]:
    """The final room, the roles, the locks and the doors of one map.

    cell_size (1) and clearance (0.03) are in metres. doors has "open" or "door" by room type.
    """
    return level_of(map, rules_named(preset), door_style_of(cell_size, clearance, doors and dict(doors)))


def make_level(
    generate: Callable[[int], dict[str, Any] | None],
    preset: str | dict[str, Any] | None = None,
    *,
    attempts: int | None = None,
    cell_size: float | None = None,
    clearance: float | None = None,
    doors: Mapping[Any, str] | None = None,
) -> dict[str, Any]:
    """Calls generate with 0, 1, 2... until a map meets every goal, and gives its "map", "level" and "attempts".

    After 100 attempts it gives the least bad map. One that is None or cannot be read is a spent attempt.
    """
    style = door_style_of(cell_size, clearance, doors and dict(doors))
    best = best_of_attempts(generate, lambda map: map, attempts, rules_named(preset), style)
    return {"map": best.map, "level": best.level, "attempts": best.count}


def room_facts(map: dict[str, Any], preset: str | dict[str, Any] | None = None) -> list[dict[str, Any]]:
    """For each reachable room: "id", "candidate", and all the "facts" that the map can supply."""
    return facts_of_rooms(map, rules_named(preset))


def settings_for(rooms: int, source: str | None = None, preset: str | dict[str, Any] | None = None) -> dict[str, Any]:
    """The tuned generator settings for a map of this size. Name the source if the study has several."""
    return deepcopy(tuned_settings(rules_named(preset), rooms, source))


def read_preset(parsed: Any) -> dict[str, Any]:
    """Checks the JSON of a preset file, and gives it in its proper spelling."""
    return check_preset(parsed)


def serve(generate: Callable[[int, int, dict[str, Any]], dict[str, Any] | None]) -> None:
    """Answers dungeon-tuner's requests with generate(seed, rooms, settings), until it has no more.

    The same three must give the same map, or None for one that failed.
    """
    for line in sys.stdin.buffer:
        request = json.loads(line)
        made = generate(request["seed"], request["rooms"], request["settings"])
        print(json.dumps(made, default=plain_number), flush=True)


# <runtime>


# The rest is the level logic, translated from dungeon-tuner's own source.

# <functions>


PRESET_RULES = {name: rules_of(preset) for name, preset in PRESETS.items()}
