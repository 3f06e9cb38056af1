"""Gives the same level as "dungeon-tuner pick". It needs Python 3.10 or newer, and only its standard library.

Maps, levels and presets are dicts with the keys of dungeon-tuner's JSON. A map that cannot be read raises InputError.
Each call takes a preset, by name or as a dict, and without one uses the first of PRESETS. One with floors needs the floor.
"""

from __future__ import annotations

import json
import math
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from numbers import Real
from typing import Any, Literal

__all__ = [
    "PRESETS",
    "InputError",
    "from_array",
    "from_cells",
    "from_prefabs",
    "from_screens",
    "from_storeys",
    "generate_level",
    "make_level",
    "pick",
    "read_preset",
    "room_facts",
    "serve",
    "settings_for",
]

# <presets>


def generate_level(
    generate: Callable[[int, int, dict[str, Any]], dict[str, Any] | None],
    preset: str | dict[str, Any] | None = None,
    *,
    seed: int,
    floor: int | None = None,
    rooms: int | None = None,
    source: str | None = None,
    attempts: int | None = None,
    cell_size: float | None = None,
    clearance: float | None = None,
    doors: Mapping[Any, str] | None = None,
    allow: Sequence[str] | None = None,
) -> dict[str, Any]:
    """Calls generate(seed, rooms, settings) until a level has nothing missed.

    It gives "map", "level", "attempts", and the "seed" that made the map. After 100 attempts it gives the least bad.
    A map that is None or cannot be read is a spent attempt. Without rooms, the seed draws one of the sizes that the
    study asked for. Name the source if the study has several. With a floor, from 1, one seed serves a whole game.
    """
    tried = begin_attempts(attempts, rules_for_call(rules_named(preset), allow, source, floor))
    order = order_for(tried.rules, seed, rooms, source)
    best = best_generated(generate, lambda map: map, order, tried, door_style_of(cell_size, clearance, as_dict(doors)))
    return {**as_made_level(best), "seed": attempt_seed(order.seed, best.attempt)}


def pick(
    map: dict[str, Any],
    preset: str | dict[str, Any] | None = None,
    *,
    cell_size: float | None = None,
    clearance: float | None = None,
    doors: Mapping[Any, str] | None = None,
    allow: Sequence[str] | None = None,
    source: str | None = None,
    seed: int | None = None,
    floor: int | None = None,
) -> dict[str, Any]:
    """The level of one map.

    cell_size (1) and clearance (0.03) are in metres. doors has "open" or "door" by room type. allow lists what may
    be broken, such as "unreachable". seed places the things; without it, a map always gets the same ones.
    """
    rules = rules_for_call(rules_named(preset), allow, source, floor)
    return level_of(map, rules, door_style_of(cell_size, clearance, as_dict(doors)), seed)


def make_level(
    generate: Callable[[int], dict[str, Any] | None],
    preset: str | dict[str, Any] | None = None,
    *,
    attempts: int | None = None,
    cell_size: float | None = None,
    clearance: float | None = None,
    doors: Mapping[Any, str] | None = None,
    allow: Sequence[str] | None = None,
    source: str | None = None,
    seed: int | None = None,
    floor: int | None = None,
) -> dict[str, Any]:
    """As generate_level, for maps that are made some other way: it calls generate with 0, 1, 2..."""
    tried = begin_attempts(attempts, rules_for_call(rules_named(preset), allow, source, floor))
    style = door_style_of(cell_size, clearance, as_dict(doors))
    return as_made_level(best_made(generate, lambda map: map, tried, style, seed))


def from_cells(floor: Iterable[Sequence[int]], start: Sequence[int] | None = None) -> dict[str, Any]:
    """A map of these cells of floor, each (x, y). The level has the same numbers."""
    cells = [int(number) for x, y in floor for number in (x, y)]
    return map_of_cells(cells, as_place(start))


def from_array(floor: Any, axes: Literal["xy", "yx"], start: Sequence[int] | None = None) -> dict[str, Any]:
    """A map with floor wherever a NumPy array, or a list of lists, is true. axes says how it is indexed; start is (x, y)."""
    step = 1 if match_name("order of axes", axes, ["xy", "yx"]) == "xy" else -1
    lines = floor.tolist() if hasattr(floor, "tolist") else floor
    return from_cells([(a, b)[::step] for a, line in enumerate(lines) for b, is_floor in enumerate(line) if is_floor], start)


def from_storeys(floor: Iterable[Sequence[int]], stairs: Iterable[Sequence[int]], start: Sequence[int] | None = None) -> dict[str, Any]:
    """A map of these cells of floor and of stairs, each (x, y, storey). Stairs lead up to the floor above them, or beside that."""
    both = [list(floor), list(stairs)]
    if any(len(cell) != 3 for cells in both for cell in cells):
        raise InputError("each cell needs whole numbers for x, y and z.")
    floor_cells, stair_cells = ([int(number) for cell in cells for number in cell] for cells in both)
    return map_of_storeys(floor_cells, stair_cells, as_place(start))


def from_screens(screens: Mapping[Any, Any], start: Any = None, sides: str = "NESW") -> dict[str, Any]:
    """A map with thin walls from rooms of one cell, as {(0, 0): "NE"}.

    The open sides may also be a list of names, or a bit mask in the order of sides. For a type or keys, give
    {"sides": "NE", "type": "shop"}.
    """
    if not isinstance(screens, Mapping):
        raise InputError('from_screens takes a dict by cell. Rows are a map as they are: {"screens": rows}.')
    listed = [{**as_screen(screen), **as_place(cell)} for cell, screen in screens.items()]
    return map_of_screens(listed, sides, as_place(start))


def from_prefabs(prefabs: Iterable[dict[str, Any]], start: Any = None) -> dict[str, Any]:
    """A map with thin walls from rooms that each have "sockets", like [{"x": 0, "y": 2, "side": "west"}].

    A socket counts from its room's north-west cell. Where two meet there is a door, and any other comes back sealed.
    """
    return map_of_prefabs(list(prefabs), as_place(start))


def as_screen(given: Any) -> dict[str, Any]:
    """A screen's fields. Its sides may be a set, and a step may be (x, y)."""
    if isinstance(given, dict):
        return given
    if not isinstance(given, (list, tuple, set, frozenset)):
        return {"sides": given}
    sides = sorted(given) if isinstance(given, (set, frozenset)) else given
    return {"sides": [as_place(side) for side in sides]}


def as_place(given: Any) -> Any:
    """(x, y) or (x, y, storey) as a cell of a map. A room's id, or None, stays as it is."""
    if given is None or isinstance(given, (str, Real, dict)):
        return given
    return {axis: int(number) for axis, number in zip("xyz", given)}


def room_facts(
    map: dict[str, Any], preset: str | dict[str, Any] | None = None, *, source: str | None = None, floor: int | None = None
) -> list[dict[str, Any]]:
    """For each reachable room: "id", "candidate", and all the "facts" that the map can supply."""
    return facts_of_rooms(map, rules_for_call(rules_named(preset), None, source, floor))


def settings_for(
    rooms: int, source: str | None = None, preset: str | dict[str, Any] | None = None, floor: int | None = None
) -> dict[str, Any]:
    """All the generator's settings for a map of this size, fixed and tuned. Name the source if the study has several."""
    return generator_settings(rules_for_call(rules_named(preset), None, None, floor), rooms, source)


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
