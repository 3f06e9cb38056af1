# Turns what a generator returned into a map, and knows which nodes that map stands in.
@tool
extends RefCounted

const _FinalRoom = preload("final_room.gd")
const _WallCheck = preload("wall_check.gd")

# Until a map gets here it carries its layers, whether its walls were told by the usual rule, or why it cannot be read.
const _LAYERS: String = "_layers"
const _BY_USUAL_RULE: String = "_by_usual_rule"
const _PROBLEM: String = "_problem"

# Null if the generator failed, or if there is a flaw or a problem.
var map: Variant
# Why this one map cannot be used.
var flaw: String = ""
# Why no map of this generator can be.
var problem: String = ""
# Those to bring into line with the level. Null for a map that stands in none.
var layers: _FinalRoom._TileLayers
var _read_from: Array = []


# "is_first" asks for the checks that one map settles for all.
func _init(made: Variant, node: DungeonLevel, is_first: bool) -> void:
	var first: Variant = made[0] if typeof(made) >= TYPE_ARRAY and not made.is_empty() else null
	if typeof(first) == TYPE_OBJECT:
		made = _from_nodes(made, node)
	elif first is String or typeof(first) >= TYPE_ARRAY:
		made = {"tiles": made}
	elif _FinalRoom._TileLayers.is_layer(made) or typeof(first) in [TYPE_VECTOR2I, TYPE_VECTOR2, TYPE_VECTOR3I, TYPE_VECTOR3]:
		made = from_grid(made, null, Callable())
	elif made is Array and made.is_empty():
		made = null
	if made != null and made is not Dictionary:
		problem = "generate returned %s. Return its tile layer, an Array of room scenes, or a map." % type_string(typeof(made))
	elif made:
		_take(made.duplicate(), node, is_first)


func _take(made: Dictionary, node: DungeonLevel, is_first: bool) -> void:
	var listed: Array = node.tile_layers.filter(_FinalRoom._TileLayers.is_layer)
	_read_from = made.get(_LAYERS, [])
	problem = made.get(_PROBLEM, problem)
	if is_first and made.get(_BY_USUAL_RULE) and _WallCheck.has_walls_that_block_nothing(_FinalRoom._TileLayers.new(_read_from)):
		problem = _WallCheck.ADVICE
	for key: String in [_LAYERS, _BY_USUAL_RULE]:
		made.erase(key)
	if problem == "":
		map = made
	if listed or _read_from:
		layers = _FinalRoom._TileLayers.new(listed if listed else _with_siblings(_read_from))
		_read_from = _read_from if _read_from else listed


# Walls often lie on a layer beside the floor's, and must change with it.
func _with_siblings(nodes: Array) -> Array:
	var first: Node = nodes[0]
	var near: Array = first.get_children() + (first.get_parent().get_children() if first.get_parent() else [])
	return nodes + near.filter(func(other: Node) -> bool: return other not in nodes and other.get_class() == first.get_class() and _cell_size_of(other) == _cell_size_of(first))


func _cell_size_of(layer: Node) -> Variant:
	return layer.get("tile_set").tile_size if layer.get("tile_set") else layer.get("cell_size")


static func from_grid(grid: Variant, start: Variant, is_floor: Callable) -> Variant:
	if start is Callable:
		return from_grid(grid, null, start)
	var scenes: Array = [grid] if grid is Node else grid if grid is Array and grid and typeof(grid[0]) == TYPE_OBJECT else []
	var nodes: Array = _layers_in(scenes)
	if scenes and nodes.is_empty():
		return {_PROBLEM: "from_grid got nodes that neither are tile layers nor contain any."}
	var unreadable: String = _FinalRoom._TileLayers.new(nodes).problem()
	if unreadable != "":
		return {_PROBLEM: unreadable}
	var made: Variant = with_layers(_FinalRoom.from_grid(nodes if nodes else grid, start, is_floor), nodes)
	if made and nodes and not is_floor.is_valid():
		made[_BY_USUAL_RULE] = true
	return made


# A tile layer stands for itself, and any other node for the layers below it.
static func _layers_in(scenes: Array) -> Array:
	var found: Array = []
	for scene: Variant in scenes:
		if is_instance_valid(scene) and not scene.is_queued_for_deletion():
			found += [scene] if _FinalRoom._TileLayers.is_layer(scene) else _layers_from(scene)
	return found


# The tile layers among a node and all that lies below it.
static func _layers_from(scene: Node) -> Array:
	return ([scene] + scene.find_children("*", "", true, false)).filter(_FinalRoom._TileLayers.is_layer)


static func with_layers(made: Variant, nodes: Array) -> Variant:
	if made:
		made[_LAYERS] = nodes
	return made


func has_storeys() -> bool:
	return map.has("layers")


# The height at which a flat map lies in its GridMap.
func ground() -> int:
	if not layers or layers.nodes[0] is Node2D or has_storeys():
		return 0
	var used: Array = _FinalRoom._TileLayers.new(_read_from).blocked_by_cell().keys()
	return used.reduce(func(lowest: int, cell: Vector3i) -> int: return mini(lowest, cell.y), used[0].y) if used else 0


# Room scenes have "bounds" and sockets, or else tile layers.
func _from_nodes(given: Array, node: DungeonLevel) -> Variant:
	var rooms: Array = []
	var found_layers: Array = []
	for index: int in given.size():
		if not is_instance_valid(given[index]) or given[index].is_queued_for_deletion():
			continue
		var scene: Node = given[index]
		if scene.get("bounds") is Rect2 or scene.get("bounds") is AABB:
			rooms.append(_room_in(scene, index, node))
		else:
			found_layers += _layers_from(scene)
	if rooms.is_empty():
		if found_layers.is_empty():
			problem = 'no room scene has a tile layer, or a property "bounds" that is a Rect2 or an AABB.'
			return null
		return from_grid(found_layers, null, Callable())
	var core: _FinalRoom._Core = _FinalRoom._Core.new()
	var made: Dictionary = core.map_of_scenes(rooms)
	flaw = core.refusal
	return made if flaw == "" else {}


func _room_in(scene: Node, index: int, node: DungeonLevel) -> Dictionary:
	var bounds: Variant = _FinalRoom._TileLayers.world_of(scene) * scene.get("bounds")
	var points: Array = [bounds.position, bounds.end]
	for socket: Node in scene.find_children("*", "", true, false):
		if (socket is Marker2D or socket is Marker3D) and socket.name.to_lower().begins_with("socket"):
			points.append(_FinalRoom._TileLayers.world_of(socket).origin)
	var cell: Variant = node.cell_size
	if bounds is AABB:
		cell = Vector3(cell.x, node.storey_height, cell.y)
	points = points.map(func(point: Variant) -> Variant: return point / cell)
	return {"id": index, "type": scene.get("type"), "corners": points.slice(0, 2), "sockets": points.slice(2)}
