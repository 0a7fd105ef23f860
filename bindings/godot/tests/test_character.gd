extends "suite.gd"
## Character nodes in a world that is stepped by hand.


func test_walks_jumps_and_lands() -> void:
	var ground := add_floor()
	var character := add_character(Vector3.ZERO)
	var signals: Array[String] = []
	character.jumped.connect(func() -> void: signals.append("jumped"))
	character.landed.connect(func(speed: float) -> void: signals.append("landed at %d" % roundi(speed)))
	world.start()
	character.input.direction = Vector3.RIGHT
	run_steps(30)
	expect_equal(character.is_on_floor(), true)
	expect_equal(character.get_floor(), ground)
	expect_near(character.velocity.x, 4)
	expect_equal(character.global_position, character.get_exact_position().to_vector3())
	character.input.jump = true
	run_steps(60)
	expect_equal(signals, ["jumped", "landed at 7"])


func test_auto_step_follows_a_script_on_the_node() -> void:
	add_floor()
	var script := GDScript.new()
	script.source_code = "extends SurefootCharacter3D\nfunc _enter_tree() -> void: input.direction = Vector3.LEFT"
	script.reload()
	var character: SurefootCharacter3D = script.new()
	world.add_child(character)
	world.start()
	world.auto_step = true
	for _index in 20:
		await get_tree().physics_frame
	expect_near(character.velocity.x, -4)


func test_wall_contact_and_queries() -> void:
	add_floor()
	var wall := add_body(StaticBody3D.new(), create_box(Vector3(1, 1.5, 8)), Vector3(2.5, 0.75, 0))
	var character := add_character(Vector3.ZERO)
	var hit_nodes: Array[Node3D] = []
	character.hit.connect(func(node: Node3D, _normal: Vector3, _speed: float) -> void: hit_nodes.append(node))
	world.start()
	world.step()
	expect_near(character.test_move(Vector3(5, 0, 0)).distance, 1.7)
	expect_equal(character.find_wall(3).collider, wall)
	expect_near(character.find_ledge(Vector3.RIGHT, 3, 2).position.y, 1.5)
	expect_equal(world.create_query().intersect_ray(Vector3(0, 5, 0), Vector3.ZERO).collider, character)
	expect_equal(character.create_query().intersect_capsule(Vector3(0, 1, 0), 0.5, 0).size(), 0)
	character.input.direction = Vector3.RIGHT
	run_steps(60)
	expect_equal(character.is_on_wall(), true)
	expect_equal(hit_nodes, [wall])
	expect_equal(
		character.get_slide_collisions().any(func(hit: SurefootHit) -> bool: return hit.collider == wall), true
	)
	world.set_collider_enabled(wall, false)
	run_steps(60)
	expect_equal(character.position.x > 4, true)


func test_assigned_position_and_velocity() -> void:
	add_floor()
	var character := add_character(Vector3.ZERO)
	world.start()
	character.global_position = Vector3(10, 5, 0)
	character.velocity.x = 6
	character.velocity.z = -6
	await get_tree().process_frame
	world.step()
	expect_near(character.position.x, 10.1)
	expect_near(character.position.z, -0.1)


func test_area_emits_its_own_signals_and_water_changes_the_mode() -> void:
	add_floor()
	var pool: Area3D = add_body(Area3D.new(), create_box(Vector3(2, 6, 2)), Vector3(3, 0, 0))
	var surface := SurefootSurface.new()
	surface.volume = SurefootSurface.VOLUME_WATER
	pool.add_child(surface)
	var character := add_character(Vector3.ZERO)
	var signals := []
	var append := func(value: Variant) -> void: signals.append(value)
	pool.body_entered.connect(append)
	character.mode_changed.connect(append.unbind(1))
	character.area_exited.connect(append)
	world.start()
	character.input.direction = Vector3.RIGHT
	run_steps(120)
	expect_equal(signals, [character, &"swim", &"walk", pool])


func test_animatable_body_carries_a_character() -> void:
	var platform: AnimatableBody3D = add_body(AnimatableBody3D.new(), create_box(Vector3(2, 1, 2)), Vector3.DOWN / 2)
	platform.sync_to_physics = false
	var character := add_character(Vector3.ZERO)
	world.start()
	world.step()
	for _index in 60:
		platform.position.x += 0.05
		world.step()
	expect_near(character.position.x, 3)
	expect_near(character.get_platform_velocity().x, 3)


func test_pushes_a_rigid_body() -> void:
	add_floor()
	var crate: RigidBody3D = add_body(RigidBody3D.new(), create_box(Vector3.ONE), Vector3(1.2, 0.5, 0))
	crate.mass = 10
	add_character(Vector3.ZERO).input.direction = Vector3.RIGHT
	world.start()
	for _index in 60:
		await get_tree().physics_frame
		world.step()
	expect_equal(crate.position.x > 1.7, true)


func test_nodes_are_added_and_freed_during_a_match() -> void:
	add_floor()
	world.start()
	var changes: Array[int] = []
	world.character_added.connect(func(id: int) -> void: changes.append(id))
	world.character_removed.connect(func(id: int) -> void: changes.append(-id))
	var character := add_character(Vector3(0, 1, 0), 5)
	character.landed.connect(character.queue_free.unbind(1))
	expect_error("both have the `character_id` 5", add_character.bind(Vector3.ZERO, 5))
	run_steps(30)
	await get_tree().process_frame
	await get_tree().process_frame
	world.step()
	expect_equal(changes, [5, -5])


func test_characters_follow_their_settings_resource() -> void:
	add_floor()
	var character := add_character(Vector3.ZERO)
	var other := add_character(Vector3(0, 0, 3))
	character.settings = SurefootSettings.new()
	world.start()
	var first_size := 0
	for speed in range(5, 25):
		character.settings.max_speed = speed
		world.step()
		if speed == 7:
			first_size = world.save_state().to_bytes().size()
	expect_equal(character.get_setting("max_speed"), 24.0)
	expect_equal(other.get_setting("max_speed"), 4.0)
	# The table of settings does not grow with each change.
	expect_near(world.save_state().to_bytes().size(), first_size, 10)
	other.set_setting("air_model", "strafe")
	world.step()
	expect_equal(other.get_setting("air_model"), "strafe")


func test_commands_by_name() -> void:
	var character := add_character(Vector3.ZERO)
	world.start()
	character.command("set_mode", {"mode": "fly"})
	character.command("set_hitbox", {"tag": 7, "radius": 1, "pose": Vector3(0, 3, 0)})
	world.step()
	expect_equal(character.get_mode(), &"fly")
	expect_equal(world.get_events()[0].previous, "walk")
	expect_equal(world.create_query().intersect_ray(Vector3(0, 9, 0), Vector3.ZERO).tag, 7)
	expect_error("unknown command `flap`", func() -> void: character.command("flap", {}))
	expect_error("has no field `speed`", func() -> void: character.command("impulse", {"speed": 1}))
	expect_error("missing field `velocity`", func() -> void: character.command("impulse", {}))
	expect_error("not finite", func() -> void: character.teleport(Vector3(NAN, 0, 0)))
