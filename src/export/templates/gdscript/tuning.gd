# Lets dungeon-tuner at your generator, through the same map that final_room.gd takes. The game does not need this file.
#
# The generator is an object with generate(map_seed, rooms, settings), which gives a map, or null for one that failed.
# The same three must give the same map.
extends Object


# Answers dungeon-tuner's requests until it has no more. Call it from _init in a script that extends SceneTree, and
# then quit. It needs Godot 4 to read its input.
static func serve(generator):
	var line = ""
	while true:
		var more = OS.call("read_string_from_stdin")
		if more == "":
			return
		# A long line comes in pieces.
		line += more
		var request = parse(line) if line.strip_edges().ends_with("}") else null
		if request != null:
			line = ""
			print(to_line(generator.generate(int(request["seed"]), int(request.rooms), request.settings)))


# A map as one line of JSON, as for a study's "files".
static func to_line(map):
	if Engine.has_singleton("JSON"):
		return Engine.get_singleton("JSON").call("print", map)
	return ClassDB.call("instantiate", "JSON").call("stringify", map, "", false, true)


# Null for text that is not JSON.
static func parse(text):
	if Engine.has_singleton("JSON"):
		return Engine.get_singleton("JSON").call("parse", text).result
	var parser = ClassDB.call("instantiate", "JSON")
	return parser.data if parser.parse(text) == OK else null
