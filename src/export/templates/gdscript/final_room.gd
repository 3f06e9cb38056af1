# Gives the same level as "dungeon-tuner pick", in Godot 4.2 or newer.
#
#   const FinalRoom = preload("final_room.gd")
#   var level: Variant = FinalRoom.pick(map)
#
# A map is a Dictionary with the keys of dungeon-tuner's JSON: start, rooms, corridors, tiles, solid, minRoomSide and
# doors. A Vector2i may stand for a cell, and a Rect2i for a segment, a part or a room's "rect".
# A level is a Dictionary too, as "Level" below describes it. After an error, which is logged, a call gives null.
# The options are cell_size and clearance, in metres, and doors: "open" or "door" by room type.
# Each call takes the name of a preset, and without one uses the first.
extends Object

# <presets>

static var _main_core: _Core = _Core.new()
static var _rules: Dictionary = _main_core.read_presets(PRESETS)


## The final room, the roles, the locks and the doors of one map.
static func pick(map: Variant, options: Dictionary = {}, preset: String = "") -> Variant:
	var core: _Core = _own_core()
	return core.answer(core.level_of(map, core.call_rules, core.call_style) if core.prepare(_rules, preset, options) else {})


## Calls generate with 0, 1, 2... until a map meets every goal, and gives { map, level, attempts }. If the attempts run
## out it gives the least bad map. One that is null or cannot be read is a spent attempt.
static func make_level(generate: Callable, attempts: int = _Core.USUAL_ATTEMPTS, options: Dictionary = {}, preset: String = "") -> Variant:
	var core: _Core = _own_core()
	var best: _Attempts = null
	if core.prepare(_rules, preset, options):
		best = core.best_of_attempts(generate, core.as_it_is, attempts, core.call_rules, core.call_style)
	return core.answer({"map": best.map, "level": best.level, "attempts": best.count} if best else {})


## For each reachable room: id, candidate, and every fact that the map can supply.
static func room_facts(map: Variant, preset: String = "") -> Variant:
	var core: _Core = _own_core()
	return core.answer(Array(core.facts_of_rooms(map, core.call_rules)) if core.prepare(_rules, preset, {}) else [])


## The tuned generator settings for a map of this size. Name the source if the study has several.
static func settings_for(rooms: int, source: Variant = null, preset: String = "") -> Variant:
	var core: _Core = _own_core()
	return core.answer(core.tuned_settings(core.call_rules, rooms, source).duplicate(true) if core.prepare(_rules, preset, {}) else {})


# A core holds the state of one call, so other threads each get a new one.
static func _own_core() -> _Core:
	return _main_core if OS.get_thread_caller_id() == OS.get_main_thread_id() else _Core.new()


# The rest is the level logic, translated from dungeon-tuner's own source.

# <records>


# Serves one call at a time.
class _Core:
	# <runtime>

	# <functions>
