@tool
class_name TunedLevel
extends RefCounted
## A finished level, in the cells of the generator's own grid.
##
## Each place is given twice: as a Vector2i [code]cell[/code], and as a Vector3i [code]grid_cell[/code] for a GridMap.

const _Fields = preload("../internal/level_fields.gd")

var start: TunedRoom
## Null when the start reaches no room.
var final_room: TunedRoom
var rooms: Array[TunedRoom] = []
## From the start to the final room.
var main_path: Array[TunedRoom] = []
var doorways: Array[TunedDoorway] = []
## The stairs, teleporters and other links that the game must shut or lock.
var links: Array[TunedLink] = []
var things: Array[TunedThing] = []
## With thin walls: each edge of the floor that nobody can pass.
var walls: Array[TunedWall] = []
## What is broken and which goals are missed. It is empty unless all 100 attempts failed.
var missed: PackedStringArray = []
## From 1, or 0 where none was given.
var floor_number: int = 0
## The seed with which the generator made the map, and how many maps it took. A bot's level has neither.
var map_seed: int = 0
var attempts: int = 0
## The map as the generator gave it.
var map: Dictionary
## Every key of the level, as docs/reference/level.md lists them, in snake_case.
var data: Dictionary

var _find_floor: Callable
var _floor_numbers: PackedInt32Array = []
var _ground: int


func _init(level: Dictionary, its_map: Dictionary, ground: int, find_floor: Callable) -> void:
	data = _Fields.in_snake_case(level)
	map = its_map
	missed = data["missed"]
	_ground = ground
	_find_floor = find_floor
	var by_id: Dictionary = {}
	for room: Dictionary in data["rooms"]:
		rooms.append(TunedRoom.new(room, ground))
		by_id[room["id"]] = rooms[-1]
	start = by_id[data["start"]]
	final_room = by_id.get(data["final_room"])
	for id: Variant in data["main_path"]:
		main_path.append(by_id[id])
	for doorway: Dictionary in data["doorways"]:
		doorways.append(TunedDoorway.new(doorway, by_id, ground))
	for link: Dictionary in data["links"]:
		links.append(TunedLink.new(link, by_id, ground))
	for thing: Dictionary in data.get("things", []):
		things.append(TunedThing.new(thing, by_id, ground))
	for wall: Dictionary in data.get("walls", []):
		walls.append(TunedWall.new(wall, ground))


## The rooms of "start", "final" or one of the preset's roles. Any other name is logged as an error.
func rooms_with(role: String) -> Array[TunedRoom]:
	var known: Array = [TunedRoom.START, TunedRoom.FINAL] + data["roles"].keys()
	if role not in known:
		push_error('There is no role "%s". The roles are: %s.' % [role, ", ".join(known)])
	return rooms.filter(func(room: TunedRoom) -> bool: return room.role == role)


## Every cell of floor, those with a door among them.
func floor_cells() -> Array[Vector2i]:
	var numbers: PackedInt32Array = _floor()
	var cells: Array[Vector2i] = []
	for at: int in range(0, numbers.size(), 3):
		cells.append(Vector2i(numbers[at], numbers[at + 1]))
	return cells


## The same for a GridMap, or for a map with storeys.
func floor_grid_cells() -> Array[Vector3i]:
	var numbers: PackedInt32Array = _floor()
	var cells: Array[Vector3i] = []
	for at: int in range(0, numbers.size(), 3):
		cells.append(Vector3i(numbers[at], numbers[at + 2] + _ground, numbers[at + 1]))
	return cells


func _floor() -> PackedInt32Array:
	if _floor_numbers.is_empty():
		_floor_numbers = _find_floor.call(map, data)
	return _floor_numbers
