# Checks that this Godot makes the levels that dungeon-tuner does.
#   Godot 4: godot --headless -s self_check.gd
#   Godot 3: godot --no-window -s self_check.gd
extends SceneTree

const FinalRoom = preload("final_room.gd")
const Samples = preload("samples.gd")
const Tuning = preload("tuning.gd")
const RENAMED = {"finalRoom": "final_room", "entranceFrom": "entrance_from", "mainPath": "main_path"}


func _init():
	var agreed = 0
	for index in range(Samples.LINES.size()):
		var sample = Tuning.parse(Samples.LINES[index])
		var found = difference(sample.level, FinalRoom.pick(sample.map), "level")
		if found == "" and sample.has("facts"):
			found = difference(sample.facts, FinalRoom.room_facts(sample.map), "facts")
		if found == "":
			agreed += 1
		else:
			print("Sample ", index + 1, ": ", found, ".")
	if agreed == Samples.LINES.size():
		print("All ", agreed, " levels agree.")
	quit(0 if agreed == Samples.LINES.size() else 1)


# Empty if they agree.
func difference(expected, got, place):
	if expected is Array and got is Array and got.size() != expected.size():
		return "expected " + str(expected.size()) + " in " + place + ", got " + str(got.size())
	if typeof(expected) == typeof(got) and (got is Array or got is Dictionary):
		for key in range(expected.size()) if got is Array else expected.keys():
			var own = got[key] if got is Array else got.get(RENAMED.get(key, key) if place == "level" else key)
			var found = difference(expected[key], own, place + "." + str(key))
			if found != "":
				return found
		return ""
	var same = str(expected) == str(got) or (got == null and str(expected) == str(false))
	if expected is float and (got is float or got is int):
		# JSON has no infinity, and a parser may round the last digit its own way.
		same = abs(expected - (1000000000.0 if got == INF else got)) < 0.000000001
	return "" if same else "expected " + place + " to be " + str(expected) + ", got " + str(got)
