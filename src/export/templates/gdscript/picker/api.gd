# Gives the same level as "dungeon-tuner pick". It uses only what Godot 3 and 4 share.
#
#   const FinalRoom = preload("final_room.gd")
#   var level = FinalRoom.pick(map)
#
# A map is a Dictionary with the keys of dungeon-tuner's JSON: start, rooms, corridors, tiles, solid, minRoomSide and
# doors. A level is a Dictionary too, or null after an error:
#   final_room     null when the start reaches no room
#   entrance_from  the neighbour that the entrance faces
#   missed         the goals that it misses, and its empty roles. If there are any, make another map
#   roles          each role's rooms
#   main_path      from the start to the final room
#   doorways       each with room, x, y, width, facing, sound, entrance, and the state "open", "door" or "sealed".
#                  A door has "door", with centre, yaw, swing and collider, and may have "lock"
#   links          the links without floor to drop or lock, each with from, to, state and perhaps lock
#   bucket, skipped, faults
# The options are cell_size and clearance, in metres, and doors: "open" or "door" by room type.
extends Object

# A condition is [text, fact, of, operator, value], and a goal has its cost too, in millionths. A term is [fact, of,
# weight, scaled]. "of" is -1 for a plain fact; otherwise the fact is a relation to the final room (0) or a role (from 1).
# <preset>
# </preset>


# For a game that knows only its rooms and their neighbours, pick(rooms, start_id) places no doors. Such a room may
# give ways_in, closable and walk. Goals that those cannot tell are listed under "unchecked", and play no part.
static func pick(map, options = {}):
	var builder = Builder.new()
	var floorless = map is Array
	if not builder.choose({"rooms": map, "start": options} if floorless else map, floorless):
		return _fail(builder.problem)
	return builder.build({} if floorless else options)


# Calls generate with 0, 1, 2... until a map meets every goal, and gives { map, level, attempts }. If the attempts run
# out it gives the least bad map. One that is null or cannot be read is a spent attempt.
static func make_level(generate, attempts = 100, options = {}):
	var made = {"map": null, "level": null, "attempts": 0}
	var best = null
	var problem = ""
	while made.attempts < attempts and (best == null or best.cost > 0):
		# Godot 4 passes a Callable, and Godot 3 a FuncRef.
		var map = generate.call_func(made.attempts) if generate is Object else generate.call(made.attempts)
		made.attempts += 1
		var builder = Builder.new()
		if not builder.choose(map, false):
			problem = builder.problem
		elif best == null or builder.cost < best.cost:
			best = builder
			made.map = map
	if best == null:
		return _fail("No attempt of " + str(attempts) + " gave a usable map. The last: " + problem)
	made.level = best.build(options)
	return made


# For each reachable room: id, candidate, and every fact that the map can supply.
static func room_facts(map):
	var builder = Builder.new()
	return builder.all_facts() if builder.survey(map, false) else _fail(builder.problem)


# The tuned generator settings for a map of this size. Name the source if the study has several.
static func settings_for(rooms, source = null):
	var by_source = {}
	for bucket in BUCKETS:
		if rooms >= bucket.min_rooms:
			by_source = bucket.settings
	if source == null and by_source.size() > 1:
		return _fail("Name one of the sources: " + str(by_source.keys()) + ".")
	for own in by_source:
		if source == null or own == source:
			return by_source[own].duplicate(true)
	return {}


static func _fail(message):
	push_error(message)
	return null


# Works out one level. In here a room is its position in the list, and a cell its position on the floor.
class Builder:
