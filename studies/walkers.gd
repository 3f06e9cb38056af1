# A generator for Godot 4 that gives only tiles. One function serves both the tuner and the game.
extends RefCounted

const FinalRoom = preload("picker/final_room.gd")
const PLOT = 12
const STEPS = [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]


# A walker crosses a grid of plots. In each new one it digs a room, and a corridor back to where it came from.
func generate(map_seed, rooms, settings):
	var dice = RandomNumberGenerator.new()
	dice.seed = map_seed
	var largest = settings.get("largest", 7)
	var centres = [Vector2i.ZERO]
	var dug = [room_at(Vector2i.ZERO, dice, largest)]
	while centres.size() < rooms:
		var from = centres[dice.randi() % centres.size()] if dice.randf() < 0.35 else centres.back()
		var to = from + STEPS[dice.randi() % 4] * PLOT
		if not centres.has(to):
			centres.append(to)
			dug.append(room_at(to, dice, largest))
			dug.append(Rect2i(from, Vector2i.ONE).merge(Rect2i(to, Vector2i.ONE)))

	var bounds = dug.reduce(func(all, rect): return all.merge(rect))
	var tiles = []
	tiles.resize(bounds.size.y)
	tiles.fill("#".repeat(bounds.size.x))
	for rect in dug:
		var corner = rect.position - bounds.position
		for y in range(corner.y, corner.y + rect.size.y):
			tiles[y] = tiles[y].left(corner.x) + ".".repeat(rect.size.x) + tiles[y].substr(corner.x + rect.size.x)
	return {"tiles": tiles, "start": {"x": -bounds.position.x, "y": -bounds.position.y}}


func room_at(centre, dice, largest):
	var size = Vector2i(dice.randi_range(3, largest), dice.randi_range(3, largest))
	return Rect2i(centre - size / 2, size)


# In the game, once the tuned run has been exported over the picker.
func next_level(level_seed, rooms):
	var settings = FinalRoom.settings_for(rooms)
	return FinalRoom.make_level(func(attempt): return generate(100 * level_seed + attempt, rooms, settings))
