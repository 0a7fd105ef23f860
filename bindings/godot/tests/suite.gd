extends Node
## The base of each test suite: assertions, and a world to add nodes to.
##
## Any error or warning that a test logs is a failure, unless the test expects it.

const TOLERANCE := 0.002

var world := SurefootWorld.new()
var _failures: Array[String] = []
var _log := ErrorLog.new()


class ErrorLog:
	extends Logger
	var messages: Array[String] = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		_error_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		messages.append(code + rationale)


func _ready() -> void:
	OS.add_logger(_log)
	world.auto_step = false
	add_child(world)


## Frees the world, and returns the failures.
func finish() -> Array[String]:
	world.free()
	OS.remove_logger(_log)
	return _failures + _log.messages


func expect_equal(actual: Variant, expected: Variant) -> void:
	if typeof(actual) != typeof(expected) or actual != expected:
		_add_failure("expected %s, got %s" % [expected, actual])


func expect_near(actual: float, expected: float, tolerance := TOLERANCE) -> void:
	if not absf(actual - expected) <= tolerance:
		_add_failure("expected about %f, got %f" % [expected, actual])


## Calls `action`, which must log an error or a warning that contains `text`.
func expect_error(text: String, action: Callable) -> void:
	_failures.append_array(_log.messages)
	_log.messages.clear()
	action.call()
	if not _log.messages.any(func(message: String) -> bool: return text in message):
		_add_failure("expected the error '%s', got %s" % [text, _log.messages])
	_log.messages.clear()


## Adds `body` to the world at `position`, with one collision shape.
func add_body(body: CollisionObject3D, shape: Shape3D, position: Vector3) -> CollisionObject3D:
	var collision := CollisionShape3D.new()
	collision.shape = shape
	body.add_child(collision)
	body.position = position
	world.add_child(body, true)
	return body


func create_box(size: Vector3) -> BoxShape3D:
	var box := BoxShape3D.new()
	box.size = size
	return box


func add_floor() -> CollisionObject3D:
	return add_body(StaticBody3D.new(), create_box(Vector3(100, 1, 100)), Vector3(0, -0.5, 0))


func add_character(position: Vector3, id := -1) -> SurefootCharacter3D:
	var character := SurefootCharacter3D.new()
	character.position = position
	character.character_id = id
	world.add_child(character, true)
	return character


func run_steps(count: int) -> void:
	for _index in count:
		world.step()


## The height of the highest surface at (`x`, `z`), or -INF.
func measure_height(x: float, z: float) -> float:
	var hit := world.create_query().intersect_ray(Vector3(x, 50, z), Vector3(x, -50, z))
	return hit.position.y if hit else -INF


func _add_failure(message: String) -> void:
	_failures.append("line %d: %s" % [get_stack()[2].line, message])
