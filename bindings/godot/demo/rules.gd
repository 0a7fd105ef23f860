extends SurefootRules
## Two players race to an orb, which then moves. Everything that changes is in `state`.

## Indices into `state`. Each seat's score follows FIRST_SCORE.
enum { RANDOM, ORB, FIRST_SCORE }

const FLY_BUTTON := 1
const PICKUP_RADIUS := 3 * SurefootMath.ONE / 2
const LAUNCH_VELOCITY := Vector3(0, 14, -3)
const KILL_HEIGHT := -20 * SurefootMath.ONE

var orb_positions: Array[Vector3] = []
var _world: SurefootWorld
var _jump_pad_id: int


func _init(world: SurefootWorld, jump_pad: Area3D, orb_markers: Array[Node]) -> void:
	_world = world
	_jump_pad_id = world.get_collider_id(jump_pad)
	# Local positions are literals in the scene file, so they are the same on every machine.
	for marker: Node3D in orb_markers:
		orb_positions.append(marker.position)
	name = "orb race 1"
	initial_state = [SurefootRandom.create(1).state, 0, 0, 0]


func _tick(state: Array[int], inputs: Array[SurefootInput]) -> void:
	for seat in inputs.size():
		var character := _world.get_character(seat) as SurefootCharacter3D
		var feet := character.get_exact_position()
		var wants_flight := inputs[seat] != null and inputs[seat].custom & FLY_BUTTON != 0
		if wants_flight != (character.get_mode() == &"fly"):
			character.command("set_mode", {"mode": "fly" if wants_flight else "walk"})
		if feet.y < KILL_HEIGHT:
			character.teleport(Vector3(0, 4, 8))
		if feet.add(Vector3.UP).subtract(orb_positions[state[ORB]]).length() < PICKUP_RADIUS:
			state[FIRST_SCORE + seat] += 1
			_move_orb(state)
			_world.raise_event(seat)


func _react(_state: Array[int], events: Array[Dictionary]) -> void:
	for event in events:
		if event.type == "entered" and event.sensor == _jump_pad_id:
			_world.command("set_velocity", {"character": event.character, "velocity": LAUNCH_VELOCITY})


func _move_orb(state: Array[int]) -> void:
	var random := SurefootRandom.new()
	random.state = state[RANDOM]
	state[ORB] = (state[ORB] + random.next_int(1, orb_positions.size() - 1)) % orb_positions.size()
	state[RANDOM] = random.state
