extends Camera3D
## A third-person camera that the mouse turns. It stays in front of walls.

const DISTANCE := 7.0
const RADIUS := 0.25
const TARGET_HEIGHT := 1.5
const RADIANS_PER_PIXEL := 0.004

var target: SurefootCharacter3D:
	set(character):
		target = character
		_query = character.create_query()
		_query.collide_with_characters = false
var yaw := 0.0
var pitch := -0.3
var _query: SurefootQuery


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		yaw -= event.screen_relative.x * RADIANS_PER_PIXEL
		pitch = clampf(pitch - event.screen_relative.y * RADIANS_PER_PIXEL, -1.4, 0.9)


func _process(_delta: float) -> void:
	if not is_instance_valid(target) or not target.is_active():
		return
	var height := minf(TARGET_HEIGHT, target.get_height() - RADIUS)
	var pivot := target.global_position + target.get_camera_offset() + Vector3.UP * height
	basis = Basis.from_euler(Vector3(pitch, yaw, 0))
	var hit := _query.cast_capsule(pivot + Vector3.DOWN * RADIUS, RADIUS, 0, basis.z * DISTANCE)
	position = pivot + basis.z * (hit.distance if hit else DISTANCE)
