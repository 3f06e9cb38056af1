# A generator for Godot 4.3 or newer, which paints a TileMapLayer. One function serves both the tuner and the game.
extends RefCounted

const FinalRoom = preload("picker/final_room.gd")
const PLOT = 12
const STEPS = [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]
const FLOOR = Vector2i.ZERO


# A walker crosses a grid of plots. In each new one it digs a room, and a corridor back to where it came from.
func dig(layer, map_seed, rooms, largest):
	var dice = RandomNumberGenerator.new()
	dice.seed = map_seed
	var centres = [Vector2i.ZERO]
	paint(layer, room_at(Vector2i.ZERO, dice, largest))
	while centres.size() < rooms:
		var from = centres[dice.randi() % centres.size()] if dice.randf() < 0.35 else centres.back()
		var to = from + STEPS[dice.randi() % 4] * PLOT
		if not centres.has(to):
			centres.append(to)
			paint(layer, room_at(to, dice, largest))
			paint(layer, Rect2i(from, Vector2i.ONE).merge(Rect2i(to, Vector2i.ONE)))


func room_at(centre, dice, largest):
	var size = Vector2i(dice.randi_range(3, largest), dice.randi_range(3, largest))
	return Rect2i(centre - size / 2, size)


func paint(layer, rect):
	for y in range(rect.position.y, rect.end.y):
		for x in range(rect.position.x, rect.end.x):
			layer.set_cell(Vector2i(x, y), 0, FLOOR)


# The glue.
func generate(map_seed, rooms, settings):
	var layer = TileMapLayer.new()
	dig(layer, map_seed, rooms, settings.get("largest", 7))
	var map = FinalRoom.from_grid(layer, Vector2i.ZERO)
	layer.free()
	return map
