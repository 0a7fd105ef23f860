extends "suite.gd"
## Settings, inputs and maths.


func test_settings_save_only_their_overrides() -> void:
	var settings := SurefootSettings.new()
	settings.preset = "platformer"
	settings.radius = 0.35
	settings.max_fall_speed = null
	settings.foot = "flat"
	var directory := DirAccess.create_temp("surefoot")
	var path := directory.get_current_dir().path_join("settings.tres")
	ResourceSaver.save(settings, path)
	var loaded: SurefootSettings = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
	expect_equal("max_speed" in FileAccess.get_file_as_string(path), false)
	expect_equal([loaded.radius, loaded.max_fall_speed, loaded.foot, loaded.air_jumps], [0.35, null, "flat", 1])


func test_invalid_settings_are_reported() -> void:
	var settings := SurefootSettings.new()
	expect_error("unknown preset", func() -> void: settings.preset = "moon")
	expect_error("expected round, flat", func() -> void: settings.foot = "square")
	settings.radius = 50
	add_character(Vector3.ZERO).settings = settings
	expect_error("radius", func() -> void: world.step())


func test_input_round_trips_and_is_limited() -> void:
	var input := SurefootInput.new()
	input.jump = true
	input.set_local(1, 0, -PI / 2)
	input.custom = 9
	var decoded := SurefootInput.from_bytes(input.to_bytes())
	expect_equal([decoded.jump, decoded.custom, decoded.yaw, input.to_bytes().size()], [true, 9, -PI / 2, 20])
	input.set_displacement(Vector3(50, 0, 0))
	expect_near(SurefootInput.from_bytes(input.to_bytes()).direction.limit_length().x, 1)
	expect_equal(SurefootInput.from_bytes(PackedByteArray([1, 2, 3])) == null, true)


func test_fixed_point_maths() -> void:
	const ONE := SurefootMath.ONE
	expect_equal(SurefootMath.multiply(3 * ONE, SurefootMath.divide(1, 2)), SurefootMath.from_float(1.5))
	expect_equal(SurefootMath.sqrt(9 * ONE), 3 * ONE)
	expect_near(SurefootMath.to_float(SurefootMath.sin(SurefootMath.atan2(3, 4))), 0.6, 1e-5)
	var vector := SurefootVector.create(3 * ONE, 0, 4 * ONE)
	expect_equal([vector.length(), vector.dot(Vector3.RIGHT), vector.cross(Vector3.UP).x], [5 * ONE, 3 * ONE, -4 * ONE])
	var random := SurefootRandom.create(1)
	var copy := SurefootRandom.new()
	copy.state = random.state
	var first := random.next_int(0, 1 << 30)
	expect_equal([copy.next_int(0, 1 << 30) == first, copy.next_int(0, 1 << 30) == first], [true, false])
