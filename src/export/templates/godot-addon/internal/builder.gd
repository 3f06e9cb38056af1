# Does the work of one DungeonLevel: it builds levels, and answers the tuner's requests.
@tool
extends RefCounted

const _FinalRoom = preload("final_room.gd")
const _Tuning = preload("tuning.gd")
const _MapReader = preload("map_reader.gd")
const _TilePainter = preload("tile_painter.gd")
const _ScenePlacer = preload("scene_placer.gd")
const _ScriptErrors = preload("script_errors.gd")

# How an answer to the tuner begins if asking again will not help, and if the game's code had an error.
const _REFUSAL_MARK: String = "!"
const _ERROR_MARK: String = "?"

var _node: DungeonLevel
var _core: _FinalRoom._Core = _FinalRoom._Core.new()
var _placer: _ScenePlacer
var _errors: _ScriptErrors
# The preset with the Inspector's changes, and what it was made from.
var _preset: Dictionary = {}
var _preset_inputs: Array = []
# What the generator made last, which is what stands in the scene.
var _last: _MapReader
var _has_read_map: bool = false


func _init(node: DungeonLevel) -> void:
	_node = node
	_placer = _ScenePlacer.new(node)


static func from_grid(grid: Variant, start: Variant, is_floor: Callable) -> Variant:
	return _MapReader.from_grid(grid, start, is_floor)


static func from_storeys(grid: GridMap, floor_items: Variant, stair_items: Variant, start: Variant) -> Variant:
	return _MapReader.with_layers(_FinalRoom.from_storeys(grid, floor_items, stair_items, start), [grid])


static func from_screens(screens: Dictionary, start: Variant, sides: String) -> Variant:
	return _FinalRoom.from_screens(screens, start, sides)


static func from_prefabs(prefabs: Array, start: Variant) -> Variant:
	return _FinalRoom.from_prefabs(prefabs, start)


func build(level_seed: int, floor_number: int) -> TunedLevel:
	var problem: String = _generator_problem()
	if problem == "":
		problem = _read_preset(floor_number)
	if problem != "":
		return _fail(problem)
	var rules: _FinalRoom._Rules = _core.call_rules
	_placer.clear()
	_errors = _ScriptErrors.new()
	var tried: _FinalRoom._Attempts = _core.begin_attempts(null, rules)
	var order: _FinalRoom._Order = _core.order_for(rules, level_seed, _unless_empty(_node.rooms), _unless_empty(_node.source))
	while _core.refusal == "" and _core.wants_map(tried):
		await _generate(_core.attempt_seed(order.seed_, tried.count), order.rooms, _core.copy_of(order.settings))
		if _last.problem != "":
			return _fail(_last.problem)
		if _last.map == null and _errors.take() != "":
			return _fail("the generator had the script error above.")
		_core.try_map(tried, _last.map, _core.as_it_is)
	if _core.refusal != "":
		return _fail(_take_refusal())
	var map_seed: int = _core.attempt_seed(order.seed_, tried.attempt)
	var best: _FinalRoom._BestLevel = _core.best_of(tried, _core.call_style, map_seed)
	if not best:
		var refusal: String = _take_refusal()
		if _last.map == null:
			var cause: String = _last.flaw if _last.flaw != "" else "generate returned nothing. Return its tile layer, an Array of room scenes, or a map."
			refusal = "no attempt gave a usable map. The last: " + cause
		return _fail(refusal)
	if best.attempt != best.attempts - 1:
		await _generate(map_seed, order.rooms, _core.copy_of(order.settings))
		if _last.map != best.map:
			return _fail("the generator gave two different maps for one seed. Seed its random numbers from map_seed, and clear what the last call left.")

	var level: TunedLevel = TunedLevel.new(best.level, best.map, _last.ground(), _core.floor_of_level.bind(rules))
	level.floor_number = floor_number
	level.map_seed = map_seed
	level.attempts = best.attempts
	var places: Array[_FinalRoom._ScenePlace] = _core.scene_places_of(best.level)
	if _last.layers:
		var painter: _TilePainter = _TilePainter.new(_last.layers, _last.has_storeys())
		painter.apply(_core.tile_changes_of(best.map, best.level, rules))
		places = places.filter(func(place: _FinalRoom._ScenePlace) -> bool: return not (place.is_whole_wall and painter.has_tile(place.cell)))
	_placer.place(places, level, _last)
	_errors = null
	if level.missed:
		push_warning(_node.name, ": none of ", level.attempts, " maps was good. The best misses: ", ", ".join(level.missed), ".")
	return level


# One line for one of the tuner's requests.
func answer(request: Dictionary) -> String:
	if not _errors:
		_errors = _ScriptErrors.new()
	_errors.take()
	var line: String = await _play(request) if request.has("level") else await _make_map(request)
	var error: String = _errors.take()
	return line if error == "" else _ERROR_MARK + error.replace("\n", "\t")


static func parse(line: String) -> Variant:
	return _Tuning.parse(line)


static func read_request() -> Variant:
	return _Tuning.read_request()


# For the editor's scene tree.
func warnings() -> PackedStringArray:
	var problem: String = _read_preset(1)
	if problem != "":
		return [problem]
	var given: Dictionary = _core.check_preset(_preset_inputs[0])
	var is_changed: bool = ["goals", "roles", "things"].any(func(key: String) -> bool: return given.get(key) != _preset.get(key))
	if is_changed and given.get("provenance", {}).has("run"):
		return ["The goals, roles or things here change a tuned preset, so levels may miss what it was tuned for. Move them into the study, and tune again."]
	return []


func _make_map(request: Dictionary) -> String:
	var problem: String = _generator_problem()
	if problem == "":
		await _generate(request["seed"], request["rooms"], request["settings"])
		problem = _last.problem
	if problem == "" and _last.flaw != "":
		push_warning(_last.flaw)
	return _Tuning.to_line(_last.map) if problem == "" else _REFUSAL_MARK + problem


func _play(request: Dictionary) -> String:
	var bot: Object = _node.bot if _node.bot else _generator()
	if not bot or not bot.has_method("play"):
		return _REFUSAL_MARK + "the DungeonLevel's Bot has no play(level, play_seed, state). Write one, or choose another node."
	var floor_number: int = request.get("floor", 0)
	var level: TunedLevel = TunedLevel.new(request["level"], request["map"], 0, _floor_for_bot.bind(floor_number))
	level.floor_number = floor_number
	var result: Variant = await _call(bot, "play", [level, request["seed"], request.get("state")])
	if result != null and result is not Dictionary:
		return _REFUSAL_MARK + str('play returned ', type_string(typeof(result)), '. Return a Dictionary like {"won": 1}.')
	return _Tuning.to_line(result)


# The preset is needed only for its legend, so a bot that does not ask for the floor needs none.
func _floor_for_bot(map: Dictionary, level: Dictionary, floor_number: int) -> PackedInt32Array:
	if _preset.is_empty():
		var problem: String = _read_preset(maxi(1, floor_number))
		assert(problem == "", problem)
	return _core.floor_of_level(map, level, _core.call_rules)


func _generator() -> Object:
	return _node.generator if _node.generator else _node if _node.has_method("generate") else _node.get_parent()


func _generator_problem() -> String:
	var generator: Object = _generator()
	if not generator or not generator.has_method("generate"):
		return "the DungeonLevel's Generator has no generate(map_seed, rooms, settings). Write one, or choose another node."
	if Engine.is_editor_hint() and not generator.get_script().is_tool():
		return "inside the editor, the generator's script needs @tool."
	return ""


func _generate(map_seed: int, rooms: int, settings: Dictionary) -> void:
	var made: Variant = await _call(_generator(), "generate", [map_seed, rooms, settings])
	# A guess about the tiles must not stop a released game.
	_last = _MapReader.new(made, _node, not _has_read_map and OS.is_debug_build())
	_has_read_map = _has_read_map or _last.map != null


# A method may leave out its last arguments. With callv, one of the wrong type would not be a script error.
func _call(owner: Object, method: StringName, arguments: Array) -> Variant:
	match owner.get_method_argument_count(method):
		0:
			return await owner.call(method)
		1:
			return await owner.call(method, arguments[0])
		2:
			return await owner.call(method, arguments[0], arguments[1])
	return await owner.call(method, arguments[0], arguments[1], arguments[2])


# Makes the core ready for a call, and gives what is wrong, if anything is.
func _read_preset(floor_number: int) -> String:
	var path: String = _node.preset_file if _node.preset.is_empty() else ""
	if path.begins_with("uid://"):
		path = ResourceUID.get_id_path(ResourceUID.text_to_id(path))
	var given: Variant = _core.json_in_file(path) if path != "" else _node.preset if _node.preset else _FinalRoom.PRESETS.values()[0]
	if _core.refusal != "":
		return _take_refusal() + ("" if FileAccess.file_exists(path) else " Export a preset, or clear the Preset File.")
	var inputs: Array = _FinalRoom._Core.json_copy([given, _node.goals, _entries(_node.roles), _entries(_node.things)])
	if inputs != _preset_inputs:
		_core.check_preset(inputs[0])
		if _core.refusal != "":
			return (path + ": " if path != "" else "") + _take_refusal()
		_preset = _core.edited_preset(inputs[0], inputs[1], inputs[2], inputs[3])
		_preset_inputs = inputs if _core.refusal == "" else []
	if _core.refusal == "":
		_core.prepare({}, _preset, {"floor": _unless_empty(floor_number), "source": _unless_empty(_node.source)})
	return _take_refusal()


func _entries(slots: Array) -> Array:
	return slots.filter(is_instance_valid).map(func(slot: Resource) -> Dictionary: return slot.call("to_entry"))


func _unless_empty(value: Variant) -> Variant:
	return value if value else null


func _take_refusal() -> String:
	var refusal: String = _core.refusal
	_core.refusal = ""
	return refusal


func _fail(problem: String) -> TunedLevel:
	_errors = null
	push_error(_node.name, ": ", problem)
	return null
