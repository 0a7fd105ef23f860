extends SceneTree
## Plays the match of bindings/c/examples/reference.rs, and prints what that prints after its version.
##
## [code]run-demo.sh --headless --script tests/reference.gd -- LEVEL REPLAY[/code]

var _landing_count := 0


func _initialize() -> void:
	await process_frame
	var world := SurefootWorld.new()
	world.level = SurefootLevel.new()
	world.level.load_file(OS.get_cmdline_user_args()[0])
	world.default_settings = SurefootSettings.new()
	world.default_settings.max_speed = 6.5
	var players: Array[SurefootCharacter3D] = []
	for id in 4:
		var player := SurefootCharacter3D.new()
		player.character_id = id
		player.position = Vector3(2 * id, 1, 0)
		player.landed.connect(func(_speed: float) -> void: _landing_count += 1)
		players.append(player)
		world.add_child(player)
	root.add_child(world)

	world.start_recording(OS.get_cmdline_user_args()[1])
	for tick in 600:
		for id in players.size():
			players[id].input.set_local(1, 0, deg_to_rad(tick * (id + 1)))
			players[id].input.jump = (tick + 20 * id) % 90 < 10
		if tick % 120 == 60:
			players[0].apply_impulse(Vector3(-3, 6, 0))
		world.step()
	print("%d landings\nx %.3f\nhash %s" % [_landing_count, players[0].position.x, world.get_hash()])
	quit(world.stop_recording())
