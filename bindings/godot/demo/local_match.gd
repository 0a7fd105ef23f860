extends Node
## A two-player match under rollback. The second player's inputs arrive late, as from a network.

const Controls := preload("controls.gd")
const Rules := preload("rules.gd")
const LATENCY_TICKS := 6
const WINDOW_TICKS := 12

## Returns the first player's SurefootInput for a tick.
var read_input: Callable
## The length of the match, or -1 for no limit.
var tick_count := -1
var rules: Rules
## The second player's undelivered inputs, by tick.
var _packets: Dictionary[int, PackedByteArray] = {}

@onready var _world: SurefootWorld = $"../World"
@onready var _rival: SurefootCharacter3D = $"../World/Rival"


func _ready() -> void:
	rules = Rules.new(_world, $"../World/JumpPad", $"../OrbPositions".get_children())
	_world.start_rollback(2, WINDOW_TICKS, rules)


func _physics_process(_delta: float) -> void:
	var tick := _world.get_tick()
	if tick == tick_count:
		for late_tick: int in _packets.keys():
			_deliver_packet(late_tick)
		_world.settle()
		return
	_world.set_input(tick, 0, read_input.call(tick))
	_packets[tick] = _read_rival(tick).to_bytes()
	_deliver_packet(tick - LATENCY_TICKS)
	_world.advance()


func get_orb_position() -> Vector3:
	return rules.orb_positions[_world.get_rules_state()[Rules.ORB]]


func get_scores() -> PackedInt64Array:
	return _world.get_rules_state().slice(Rules.FIRST_SCORE)


func _read_rival(tick: int) -> SurefootInput:
	if Input.get_connected_joypads().is_empty():
		return Controls.chase_target(_rival, get_orb_position(), tick)
	return Controls.read_gamepad(get_viewport().get_camera_3d().rotation.y)


func _deliver_packet(tick: int) -> void:
	if tick in _packets:
		_world.set_input(tick, 1, SurefootInput.from_bytes(_packets[tick]))
		_packets.erase(tick)
