extends SceneTree
## Bakes a scene's first SurefootWorld without the editor, as for a build server.
##
## [code]godot --headless --script addons/surefoot/bake.gd -- SCENE OUTPUT[/code]
## [br]An OUTPUT that ends in [code].tres[/code] or [code].res[/code] is a SurefootLevel resource.
## Any other is a level file for [code]surefoot serve[/code].


func _initialize() -> void:
	await process_frame
	var arguments := OS.get_cmdline_user_args()
	if arguments.size() != 2:
		printerr("usage: godot --headless --script addons/surefoot/bake.gd -- SCENE OUTPUT")
		quit(2)
	else:
		quit(0 if _bake_scene(arguments[0], arguments[1]) == OK else 1)


func _bake_scene(scene_path: String, output_path: String) -> Error:
	var packed_scene := load(scene_path) as PackedScene
	if packed_scene == null:
		return ERR_CANT_OPEN
	var scene := packed_scene.instantiate()
	var worlds := scene.find_children("*", "SurefootWorld")
	var world := (scene if scene is SurefootWorld or worlds.is_empty() else worlds[0]) as SurefootWorld
	if world == null:
		printerr("%s has no SurefootWorld" % scene_path)
		scene.free()
		return ERR_DOES_NOT_EXIST

	# As in the editor, the shapes are baked where the scene file has them, with no script running.
	for node: Node in [scene] + scene.find_children("*"):
		node.set_script(null)
	world.level = null
	root.add_child(scene)
	var error := world.bake()
	if error != OK:
		return error
	if output_path.get_extension() in ["tres", "res"]:
		return ResourceSaver.save(world.level, output_path)
	return world.level.save_file(output_path)
