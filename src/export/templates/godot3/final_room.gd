# Gives the same level as "dungeon-tuner pick", in Godot 3.
#
#   const FinalRoom = preload("final_room.gd")
#   var level = FinalRoom.pick(map)
#
# A map is a Dictionary with the keys of dungeon-tuner's JSON: start, rooms, corridors, tiles, solid, minRoomSide and
# doors. A Vector2 may stand for a cell, and a Rect2 for a segment, a part or a room's "rect".
# A level is a Dictionary too, as "Level" below describes it. After an error, which is logged, a call gives null.
# The options are cell_size and clearance, in metres, and doors: "open" or "door" by room type.
# Each call takes the name of a preset, and without one uses the first.
extends Object

# <presets>


# The final room, the roles, the locks and the doors of one map.
static func pick(map, options = {}, preset = ""):
	var core = _Core.new()
	return core.answer(core.level_of(map, core.call_rules, core.call_style) if core.prepare(PRESETS, preset, options) else {})


# Calls generate, a FuncRef, with 0, 1, 2... until a map meets every goal, and gives { map, level, attempts }. If the attempts run
# out it gives the least bad map. One that is null or cannot be read is a spent attempt.
static func make_level(generate, attempts = _Core.USUAL_ATTEMPTS, options = {}, preset = ""):
	var core = _Core.new()
	var best = null
	if core.prepare(PRESETS, preset, options):
		best = core.best_of_attempts(generate, funcref(core, "as_it_is"), attempts, core.call_rules, core.call_style)
	return core.answer({"map": best.map, "level": best.level, "attempts": best.count} if best else {})


# For each reachable room: id, candidate, and every fact that the map can supply.
static func room_facts(map, preset = ""):
	var core = _Core.new()
	return core.answer(core.facts_of_rooms(map, core.call_rules) if core.prepare(PRESETS, preset, {}) else [])


# The tuned generator settings for a map of this size. Name the source if the study has several.
static func settings_for(rooms, source = null, preset = ""):
	var core = _Core.new()
	return core.answer(core.tuned_settings(core.call_rules, rooms, source).duplicate(true) if core.prepare(PRESETS, preset, {}) else {})


# The rest is the level logic, translated from dungeon-tuner's own source.

# <records>


# Serves one call.
class _Core:
	# <runtime>

	# <functions>
