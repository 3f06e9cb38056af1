# Reading the map.

var problem = ""
# Each with id, type, keys, values, its given rectangles ("parts") and the box around those ("bounds").
var rooms = []
var count = 0
var start = -1
# The corridors, each with from and to (-1 for none), segments and gate.
var ways = []
var tiles = []
var geometry = false
# Set where the game gave only rooms and their neighbours.
var floorless = false
var positions = {}


func refuse(message):
	problem = message
	return false


# A field that is null counts as absent.
func field(object, key, usual = null):
	var value = object.get(key)
	return usual if value == null else value


# An id, type, key or lock as text. JSON gives whole numbers as floats.
func text_of(value):
	return "" if value == null else str(int(value)) if value is float and value == int(value) else str(value)


func name_of(value):
	return text_of(value).strip_edges().to_lower()


func filled(size, value):
	var list = [value]
	while list.size() < size:
		list += list
	list.resize(size)
	return list


func box_of(object):
	return {"x": int(field(object, "x", 0)), "y": int(field(object, "y", 0)), "width": int(field(object, "width", 0)), "height": int(field(object, "height", 0))}


func box_around(list):
	var around = list[0].duplicate()
	for box in list:
		var east = int(max(around.x + around.width, box.x + box.width))
		var south = int(max(around.y + around.height, box.y + box.height))
		around.x = box.x if box.x < around.x else around.x
		around.y = box.y if box.y < around.y else around.y
		around.width = east - around.x
		around.height = south - around.y
	return around


# A secret door or a lock; null for a plain way. The lock is "" where there is none.
func gate_of(object):
	var gate = {"secret": name_of(object.get("type")) == "secret", "lock": name_of(object.get("lock"))}
	return gate if gate.secret or gate.lock != "" else null


func read_map(map):
	if map == null:
		return refuse("The generator failed to make this map (null).")
	for row in field(map, "tiles", []):
		tiles.append(plain_row(row, field(map, "solid", "")))
	geometry = tiles.size() > 0
	var corridors = Array(field(map, "corridors", [])).duplicate()
	var linked = corridors.size() > 0 or geometry
	for given in field(map, "rooms", []):
		add_room(given)
		geometry = geometry or rooms.back().bounds.width > 0
		for other in [] if linked else field(given, "neighbours", []):
			corridors.append({"from": given.id, "to": other})
	for corridor in corridors:
		ways.append({"segments": [], "gate": gate_of(corridor)})
		for segment in field(corridor, "segments", []):
			ways.back().segments.append(box_of(segment))
			geometry = true
	for room in rooms:
		if geometry and (room.bounds.width <= 0 or room.bounds.height <= 0):
			return refuse("Room " + text_of(room.id) + " needs a rectangle, because the rest of the map has geometry.")
	var has_floor = geometry and not floorless
	if has_floor and not lay_out(field(map, "doors", [])):
		return false
	if rooms.size() == 0 and tiles.size() > 0:
		find_rooms(int(field(map, "minRoomSide", 0)) if field(map, "minRoomSide", 0) > 0 else 3)
	count = rooms.size()
	if count == 0:
		return refuse("The map needs rooms, or tiles that hold one.")
	if positions.size() < count:
		return refuse("Two rooms have the same id.")
	for index in range(ways.size()):
		ways[index]["from"] = find_room(corridors[index].get("from"))
		ways[index]["to"] = find_room(corridors[index].get("to"))
		if problem == "" and ways[index].segments.size() == 0 and (ways[index].from < 0 or ways[index].to < 0):
			return refuse("A corridor needs segments, or both its ends.")
	if problem != "" or (has_floor and not paint()):
		return false
	var place = field(map, "start") if map.get("start") != null else marked_start()
	start = room_nearest(int(place.x), int(place.y)) if place is Dictionary else find_room(place)
	return start >= 0 or refuse(problem if problem != "" else "The map has no start.")


func add_room(given):
	var room = {"id": given.id, "given": given, "type": name_of(given.get("type")), "keys": [], "values": {}, "parts": []}
	for key in field(given, "keys", []):
		room["keys"].append(name_of(key))
	var values = field(given, "values", {})
	for value in values:
		if values[value] != null:
			room["values"]["values." + str(value).to_lower()] = float(values[value])
	for part in field(given, "parts", []):
		room.parts.append(box_of(part))
	if room.parts.size() == 0:
		room.parts.append(box_of(given))
	room["bounds"] = box_around(room.parts)
	positions[text_of(room.id)] = rooms.size()
	rooms.append(room)
	boxes.append(room.bounds)


func find_room(id):
	if text_of(id) != "" and not positions.has(text_of(id)):
		problem = "There is no room " + text_of(id) + "."
	return positions.get(text_of(id), -1)


# With "#" and space for what is solid.
func plain_row(row, solid):
	if solid == "":
		return row.strip_edges(false, true)
	var plain = ""
	for tile in row.rstrip("\r\n"):
		plain += "#" if tile in solid else "." if tile == "#" or tile.strip_edges() == "" else tile
	return plain


func marked_start():
	for mark in ["@", "<"]:
		var found = []
		for y in range(tiles.size()):
			for _copy in range(tiles[y].count(mark)):
				found.append({"x": tiles[y].find(mark), "y": y})
		if found.size() > 1:
			problem = "The tiles have more than one " + mark + ". Mark one start."
			return null
		if found.size() == 1:
			return found[0]
	return null
