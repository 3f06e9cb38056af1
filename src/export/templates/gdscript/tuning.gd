# Lets dungeon-tuner at your generator, through the same map that final_room.gd takes. The game does not need this file.
#
# The generator is an object with generate(map_seed, rooms, settings), which gives a map, or null for one that failed.
# The same three must give the same map.
extends Object

const _FinalRoom = preload("final_room.gd")


## Answers dungeon-tuner's requests until it has no more. Call it from _init in a script that extends SceneTree, and
## then quit.
static func serve(generator: Object) -> void:
	# From 4.4 on it takes the size of a buffer.
	var arguments: Array = [1024] if Engine.get_version_info()["hex"] >= 0x040400 else []
	var line: String = ""
	while true:
		var more: String = OS.callv("read_string_from_stdin", arguments)
		if more == "":
			return
		# A long line comes in pieces.
		line += more
		var request: Variant = parse(line) if line.strip_edges().ends_with("}") else null
		if request != null:
			line = ""
			var map: Variant = generator.call("generate", request["seed"], request["rooms"], request["settings"])
			# After a script error a typed function gives an empty Dictionary.
			print(to_line(map) if map else "null")


## A map as one line of JSON, as for a study's "files".
static func to_line(map: Variant) -> String:
	return JSON.stringify(_plain(map), "", false, true)


## Null for text that is not JSON. A whole number is an int, as it is in what settings_for gives.
static func parse(text: String) -> Variant:
	var parser: JSON = JSON.new()
	return _plain(parser.data) if parser.parse(text) == OK else null


static func _plain(value: Variant) -> Variant:
	# The types after Array are its packed kinds.
	if typeof(value) >= TYPE_ARRAY:
		var items: Array = []
		for item: Variant in value:
			items.append(_plain(item))
		return items
	if _FinalRoom._Core.is_object(value):
		var given: Dictionary = _FinalRoom._Core.with_text_keys(_FinalRoom._Core.fields_in(value))
		var fields: Dictionary = {}
		for key: String in given:
			fields[key] = _plain(given[key])
		return fields
	if value is float and value == floorf(value) and absf(value) < 1 << 53:
		return int(value)
	return value
