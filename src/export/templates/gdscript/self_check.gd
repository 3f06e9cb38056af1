# Checks that this Godot picks what dungeon-tuner does.
#   Godot 4: godot --headless -s self_check.gd
#   Godot 3: godot --no-window -s self_check.gd
extends SceneTree

const FinalRoom = preload("final_room.gd")
const Samples = preload("samples.gd")


func _init():
	var agreed = 0
	for index in range(Samples.SAMPLES.size()):
		var sample = Samples.SAMPLES[index]
		var got = FinalRoom.pick(sample["rooms"], sample["start"])
		if str(got) == str(sample["expected"]):
			agreed += 1
		else:
			print("Sample ", index + 1, ": expected ", sample["expected"], ", got ", got, ".")
	if agreed == Samples.SAMPLES.size():
		print("All ", agreed, " picks agree.")
	quit(0 if agreed == Samples.SAMPLES.size() else 1)
