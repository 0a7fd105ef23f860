extends Node3D
## Starts a local match or joins a server, and shows the result.

const Controls := preload("controls.gd")
const LocalMatch := preload("local_match.gd")
const Options := preload("options.gd")
const OrbitCamera := preload("orbit_camera.gd")
const Runner := preload("runner.gd")
const RUNNER_SCENE := preload("runner.tscn")

var _options := Options.new()
var _match: LocalMatch

@onready var _world: SurefootWorld = $World
@onready var _camera: OrbitCamera = $Camera
@onready var _orb: Node3D = $Orb
@onready var _score_label: RichTextLabel = $Hud/Score
@onready var _status_label: Label = $Hud/Status


func _ready() -> void:
	var error := _options.parse(OS.get_cmdline_user_args())
	if error:
		_fail("%s\n%s" % [error, Options.USAGE])
	elif _options.server_address:
		_join_server()
	else:
		_start_local_match()


func _process(delta: float) -> void:
	if is_instance_valid(_camera.target):
		var player := _camera.target
		_status_label.text = (
			"%s   %.1f m/s\ntick %d   hash %s"
			% [player.get_mode().capitalize(), player.velocity.length(), _world.get_tick(), _world.get_hash().left(8)]
		)
	if _match == null:
		_world.client_input.copy_from(_read_input(_world.get_tick()))
		return
	_orb.position = _orb.position.lerp(_match.get_orb_position(), 1.0 - exp(-8.0 * delta))
	_score_label.text = "[color=#8fc1ff]You %d[/color]  :  [color=#ff9d8a]%d Rival[/color]" % Array(_match.get_scores())
	if _world.get_confirmed_tick() == _options.tick_count:
		_finish(true)


func _read_input(tick: int) -> SurefootInput:
	if _options.bot_seed >= 0:
		return SurefootInput.from_bot(_options.bot_seed, tick, Engine.physics_ticks_per_second)
	return Controls.read_keyboard(_camera.yaw, _camera.pitch)


func _start_local_match() -> void:
	_match = LocalMatch.new()
	_match.read_input = _read_input
	_match.tick_count = _options.tick_count
	add_child(_match)
	_camera.target = $World/Player
	_start_recording()


func _join_server() -> void:
	_orb.hide()
	_world.character_added.connect(_add_runner)
	_world.character_removed.connect(func(id: int) -> void: _world.get_character(id).queue_free())
	_world.synchronized.connect(func(seat: int) -> void: _camera.target = _world.get_character(seat))
	_world.synchronized.connect(_start_recording.unbind(1), CONNECT_ONE_SHOT)
	_world.match_ended.connect(_finish)
	_world.connection_failed.connect(_fail)
	if _world.connect_to_loopback(_options.server_address, randi()) != OK:
		_fail("cannot connect to %s" % _options.server_address)


func _add_runner(id: int) -> void:
	if _world.get_character(id) == null:
		var runner: Runner = RUNNER_SCENE.instantiate()
		runner.character_id = id
		runner.color = Color.from_hsv(fmod(0.38 * id, 1.0), 0.7, 0.95)
		_world.add_child(runner)


func _start_recording() -> void:
	if _options.replay_path and _world.start_recording(_options.replay_path) != OK:
		_fail("cannot record to %s" % _options.replay_path)


func _finish(is_in_sync: bool) -> void:
	if not is_in_sync or _world.stop_recording() != OK:
		_fail("the match ended out of sync, or its replay is incomplete")
		return
	print("%d ticks\nfinal hash %s" % [_world.get_tick(), _world.get_hash()])
	set_process(false)
	get_tree().quit()


func _fail(message: String) -> void:
	printerr(message)
	set_process(false)
	get_tree().quit(2)
