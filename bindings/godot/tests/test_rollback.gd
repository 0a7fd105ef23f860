extends "suite.gd"
## Saved states, and the rollback history with rules.

const TICK_COUNT := 200


## Counts landings, and launches the character again after each.
class BounceRules:
	extends SurefootRules
	var world: SurefootWorld

	func _tick(state: Array[int], inputs: Array[SurefootInput]) -> void:
		state[1] += inputs[1].custom + (world.get_character(1) as SurefootCharacter3D).get_exact_position().x

	func _react(state: Array[int], events: Array[Dictionary]) -> void:
		for event in events:
			if event.type == "landed":
				state[0] += 1
				world.command("impulse", {"character": event.character, "velocity": Vector3(0, 4, 0)})
				world.raise_event(state[0])


func add_arena() -> Array[SurefootCharacter3D]:
	add_floor()
	var motion := SurefootMotion.new()
	motion.spin = Vector3(0, 50, 0)
	add_body(AnimatableBody3D.new(), create_box(Vector3(9, 0.4, 9)), Vector3.ZERO).add_child(motion)
	world.bake()
	return [add_character(Vector3(0, 1, 0), 0), add_character(Vector3(1, 1, 0), 1)]


func create_input(seat: int, tick: int) -> SurefootInput:
	var input := SurefootInput.from_bot(seat, 5 * tick)
	input.custom = tick % 3
	return input


## Returns the checksum and the confirmed custom events of a match in which seat 1 is `latency` ticks late.
func play_match(characters: Array[SurefootCharacter3D], latency: int) -> Array:
	var result := []
	var on_confirmed := func(event: Dictionary) -> void:
		if event.type == "custom":
			result.append([event.tick, event.value])
	world.event_confirmed.connect(on_confirmed)
	for seat in 2:
		characters[seat].position = Vector3(seat, 1, 0)
	var rules := BounceRules.new()
	rules.world = world
	rules.initial_state = [0, 0]
	world.start()
	world.start_rollback(2, 8, rules)
	for tick in TICK_COUNT + latency:
		if tick >= latency:
			expect_equal(world.set_input(tick - latency, 1, create_input(1, tick - latency)), true)
		if tick < TICK_COUNT:
			world.set_input(tick, 0, create_input(0, tick))
			expect_equal(world.advance(), true)
	world.settle()
	world.event_confirmed.disconnect(on_confirmed)
	expect_equal(world.get_confirmed_tick(), TICK_COUNT)
	expect_equal(world.get_rules_state()[0], result.size())
	return [world.get_checksum(TICK_COUNT), result]


func test_restore_repeats_a_match_on_a_platform() -> void:
	var characters := add_arena()
	world.start()
	run_steps(5)
	var saved := world.save_state()
	var hashes: Array[String] = []
	var event_counts: Array[int] = []
	world.event_raised.connect(func(_event: Dictionary) -> void: event_counts[-1] += 1)
	for state: SurefootState in [saved, world.decode_state(saved.to_bytes())]:
		world.restore_state(state)
		event_counts.append(0)
		for tick in 100:
			characters[0].input.copy_from(create_input(0, tick))
			world.step(state != saved)
		hashes.append(world.get_hash())
	expect_equal(hashes[0], hashes[1])
	expect_equal([event_counts[0] > 0, event_counts[1]], [true, 0])
	var truncated := saved.to_bytes().slice(0, 40)
	expect_error("cut short", func() -> void: expect_equal(world.decode_state(truncated) == null, true))


func test_late_inputs_give_the_same_match() -> void:
	var characters := add_arena()
	var expected := play_match(characters, 0)
	expect_equal(expected[1].size() > 4, true)
	expect_equal(play_match(characters, 6), expected)


func test_history_waits_for_inputs_and_refuses_outside_commands() -> void:
	var characters := add_arena()
	world.start()
	world.start_rollback(2, 3, null)
	expect_equal([world.advance(), world.advance(), world.advance(), world.advance()], [true, true, true, false])
	expect_equal(world.set_input(50, 0, SurefootInput.new()), false)
	expect_error("only the SurefootRules", func() -> void: characters[0].jump())
	expect_error("owns the state", func() -> void: world.step())
