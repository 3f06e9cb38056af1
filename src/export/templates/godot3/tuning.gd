# Writes your maps for a study's "files", as Godot 3 cannot read dungeon-tuner's requests. The game does not need this file.
extends Object

const _FinalRoom = preload("final_room.gd")


# A map as one line of JSON, as for a study's "files".
static func to_line(map):
	return JSON.print(_plain(map))


# Null for text that is not JSON. A whole number is an int, as it is in what settings_for gives.
static func parse(text):
	return _plain(JSON.parse(text).result)


static func _plain(value):
	# The types after Array are its packed kinds.
	if typeof(value) >= TYPE_ARRAY:
		var items = []
		for item in value:
			items.append(_plain(item))
		return items
	if _FinalRoom._Core.is_object(value):
		var given = _FinalRoom._Core.with_text_keys(_FinalRoom._Core.fields_in(value))
		var fields = {}
		for key in given:
			fields[key] = _plain(given[key])
		return fields
	if value is float and value == floor(value) and abs(value) < 1 << 53:
		return int(value)
	return value
