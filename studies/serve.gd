# Lets dungeon-tuner ask walkers.gd for maps.
extends SceneTree


func _init():
	preload("picker/tuning.gd").serve(preload("walkers.gd").new())
	quit()
