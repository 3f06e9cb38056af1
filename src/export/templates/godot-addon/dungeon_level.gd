@tool
class_name DungeonLevel
extends Node
## Makes good levels from your own generator, and answers dungeon-tuner when you press Play.
##
## [method build] calls the generator until a map meets every goal, walls up what the level seals, and puts the scenes
## from the slots on the doors, the roles and the things.
## [codeblock]
## var level: TunedLevel = await $DungeonLevel.build(game_seed, floor_number)
## [/codeblock]

## A level has been built, and its scenes are in the tree.
signal built(level: TunedLevel)
## A scene from a slot is about to enter the tree, for a [TunedDoorway], [TunedLink], [TunedRoom] or [TunedThing].
## A scene whose script has [code]on_placed(what)[/code] gets that call too.
@warning_ignore("unused_signal")
signal placed(node: Node, what: RefCounted)

const _BackgroundLoad = preload("internal/background_load.gd")
const _TunerSession = preload("internal/tuner_session.gd")

## Has [code]generate(map_seed, rooms, settings)[/code], which may await. It returns the TileMapLayer or GridMap that it
## painted, an Array of room scenes, a map, or null if it failed. Default: this node's parent.
@export_custom(PROPERTY_HINT_NODE_TYPE, "Node") var generator: Object
## What "dungeon-tuner export" wrote. Without a file, the goals, roles and things below are all that there is.
@export_file("*.json") var preset_file: String = "res://dungeon_presets/study.json":
	set(path):
		preset_file = path
		update_configuration_warnings()
## Builds a level from a random seed when the scene starts.
@export var build_on_ready: bool = false

@export_group("Goals, Roles and Things")
## What the final room must be, such as "area >= 30". Each replaces the preset's goal on that fact, or is added.
@export var goals: PackedStringArray = []:
	set(texts):
		goals = texts
		update_configuration_warnings()
@export var roles: Array[DungeonRoleSlot] = []
@export var things: Array[DungeonThingSlot] = []

@export_group("Scenes")
## Stands on the start room's spot.
@export var start_scene: PackedScene
## Stands on the final room's spot.
@export var final_scene: PackedScene
## Stands on each cell of a doorway with a door. Draw it facing up in 2D, and toward -z in 3D.
@export var door_scene: PackedScene
## The same for a door that needs a key. Default: [member door_scene].
@export var locked_door_scene: PackedScene
## Closes what no tile can: an unused socket, a sealed doorway in a thin wall, or sealed stairs.
@export var seal_scene: PackedScene

@export_group("Grid")
## The TileMapLayers, TileMaps or GridMaps to bring into line with the level. Default: those that the map was read from,
## and the layers beside them.
@export var tile_layers: Array[Node] = []
## Without a tile layer: the size of a cell, in pixels or metres. In 3D its y lies along z.
@export var cell_size: Vector2 = Vector2.ONE
## Without a tile layer: the height of a storey.
@export var storey_height: float = 1.0

@export_group("Generator")
## How many rooms to ask for. With 0, the seed draws one of the preset's sizes.
@export_range(0, 100, 1, "or_greater") var rooms: int = 0
## Which of the study's sources this is, if it has several.
@export var source: String = ""

@export_group("Tuning")
## Has [code]play(level, play_seed, state)[/code], which may await, and returns a Dictionary of numbers.
## Default: the generator.
@export_custom(PROPERTY_HINT_NODE_TYPE, "Node") var bot: Object
## Whether it answers a tuner that is waiting when the scene starts. A release build never does.
@export var answers_tuner: bool = true
## The folder of the study file.
@export_global_dir var study_folder: String = "res://"

## A parsed preset, in place of [member preset_file].
var preset: Dictionary = {}
## The last level that was built.
var level: TunedLevel

var _builder: RefCounted
var _session: _TunerSession
var _orders: Array[_BuildOrder] = []
var _has_begun: bool = false
var _is_busy: bool = false


func _ready() -> void:
	if not Engine.is_editor_hint():
		_begin()
		if build_on_ready:
			build(randi(), 1)


func _exit_tree() -> void:
	if _session:
		_has_begun = false
		request_ready()
		_session.stop()
	_BackgroundLoad.finish()


## Makes a level and puts it into the scene, in place of the last one. Await it for the [TunedLevel], which is null after an
## error. The same seed and floor give the same level. A preset with floors needs the floor, from 1.
## While the game answers the tuner, no level is built.
func build(level_seed: int, floor_number: int = 0) -> Signal:
	var order: _BuildOrder = _BuildOrder.new()
	order.level_seed = level_seed
	order.floor_number = floor_number
	_orders.append(order)
	_begin()
	_build_orders.call_deferred()
	return order.done


## A map from a TileMapLayer, a TileMap or a GridMap, from an Array of those or of scenes that contain some, or from an Array
## of cells. [param start] is any cell of the start room.
## [param is_floor] takes a cell, for walls that have no collision shape. It may also stand second.
static func from_grid(grid: Variant, start: Variant = null, is_floor: Callable = Callable()) -> Variant:
	return _BackgroundLoad.now().call("from_grid", grid, start, is_floor)


## A map from a GridMap with all its storeys. The items are Arrays of ids or names, or Callables that take a cell.
static func from_storeys(grid: GridMap, floor_items: Variant, stair_items: Variant, start: Variant = null) -> Variant:
	return _BackgroundLoad.now().call("from_storeys", grid, floor_items, stair_items, start)


## A map from rooms of one cell and their open sides, as [code]{Vector2i(0, 0): "NE"}[/code].
static func from_screens(screens: Dictionary, start: Variant = null, sides: String = "NESW") -> Variant:
	return _BackgroundLoad.now().call("from_screens", screens, start, sides)


## A map from Dictionaries that each have a "rect" and "sockets", in cells.
static func from_prefabs(prefabs: Array, start: Variant = null) -> Variant:
	return _BackgroundLoad.now().call("from_prefabs", prefabs, start)


# Loads the level logic, and then answers a tuner if one is waiting. Until then no level is built.
func _begin() -> void:
	if _has_begun:
		return
	_has_begun = true
	_is_busy = true
	var builder_script: GDScript = await _BackgroundLoad.later(Engine.get_main_loop() as SceneTree)
	if not _builder:
		_builder = builder_script.new(self)
	if answers_tuner and _is_debug_build() and not Engine.is_editor_hint():
		_session = _TunerSession.new(self, _builder)
		await _session.run()
		_session = null
	if _has_begun:
		_is_busy = false
		_build_orders()


func _build_orders() -> void:
	if _is_busy or _orders.is_empty():
		return
	_is_busy = true
	var order: _BuildOrder = _orders.pop_front()
	level = await _builder.call("build", order.level_seed, order.floor_number)
	_is_busy = false
	# The caller may free this node as soon as it has its level, so it gets that outside this function.
	order.finish.call_deferred(order, level)
	_build_orders.call_deferred()
	if level:
		built.emit(level)


func _is_debug_build() -> bool:
	return OS.is_debug_build()


func _get_configuration_warnings() -> PackedStringArray:
	return _BackgroundLoad.now().new(self).call("warnings")


class _BuildOrder:
	signal done(level: TunedLevel)

	var level_seed: int
	var floor_number: int

	# The first argument keeps the order alive until a deferred call.
	func finish(_order: _BuildOrder, made: TunedLevel) -> void:
		done.emit(made)
