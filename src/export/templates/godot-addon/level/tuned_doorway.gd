@tool
class_name TunedDoorway
extends RefCounted
## A way into a room: a run of cells just outside it. With thin walls, its door stands on their edge.

enum State { OPEN, DOOR, SEALED }

const _Fields = preload("../internal/level_fields.gd")

var room: TunedRoom
## The rooms on its other side.
var leads_to: Array[TunedRoom] = []
# A plain "State" would mean the game's own class, if it has one of that name.
var state: TunedDoorway.State
## The first key that its door needs, which is the name of a role or of one of the map's keys. Empty if it is not locked.
var lock: String
## All the keys that it needs.
var needs: PackedStringArray
var cells: Array[Vector2i] = []
var grid_cells: Array[Vector3i] = []
## The step into the room, such as [constant Vector2i.UP].
var facing: Vector2i
## The one step with which it can be passed, or [constant Vector2i.ZERO].
var one_way: Vector2i
## Whether it is the final room's entrance.
var is_entrance: bool
var is_secret: bool


func _init(doorway: Dictionary, rooms: Dictionary, ground: int) -> void:
	room = rooms[doorway["room"]]
	for id: Variant in doorway.get("leads_to", doorway.get("leadsTo")):
		leads_to.append(rooms[id])
	state = TunedDoorway.State[doorway["state"].to_upper()]
	lock = doorway.get("lock", "")
	needs = doorway.get("needs", [])
	for place: Dictionary in doorway["cells"]:
		cells.append(_Fields.cell_of(place))
		grid_cells.append(_Fields.grid_cell_of(place, ground))
	facing = _Fields.STEPS[doorway["facing"]]
	one_way = _Fields.STEPS.get(doorway.get("one_way", doorway.get("oneWay")), Vector2i.ZERO)
	is_entrance = doorway["entrance"]
	is_secret = doorway.get("secret", false)
