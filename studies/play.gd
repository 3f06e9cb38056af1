# Prints the first floor, once the tuned run has been exported over the picker: godot --headless -s play.gd
# The player @ fetches the key k, and opens the locked door L to the boss B.
extends SceneTree

const Walkers = preload("walkers.gd")

var made


func _init():
	var walkers = Walkers.new()
	made = Walkers.FinalRoom.generate_level(walkers.generate, 1, 10)
	for way in made.level.doorways.filter(func(own): return own.state != "open"):
		var along = Vector2i.RIGHT if way.facing in ["north", "south"] else Vector2i.DOWN
		for at in way.width:
			put(Vector2i(way.x, way.y) + at * along, "#" if way.state == "sealed" else "L" if way.has("lock") else "+")
	for cell in made.level.dead_cells:
		put(cell, "#")
	for room in made.level.rooms.filter(func(own): return own.role != null):
		put(room.spot, {"start": "@", "key": "k", "final": "B"}[room.role])
	print("\n".join(made.map.tiles))
	quit()


func put(cell, glyph):
	made.map.tiles[cell.y - made.map.origin.y][cell.x - made.map.origin.x] = glyph
