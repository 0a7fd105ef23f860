extends RefCounted
## Turns devices and bots into inputs. Floats are safe here, because peers exchange the result.

const Rules := preload("rules.gd")
const STICK_DEAD_ZONE := 0.2


## The keyboard's input, relative to a camera at `yaw` and `pitch`.
static func read_keyboard(yaw: float, pitch: float) -> SurefootInput:
	var input := SurefootInput.new()
	var stick := Vector3(_read_axis(KEY_A, KEY_D), 0, _read_axis(KEY_W, KEY_S)).limit_length()
	var is_flying := Input.is_physical_key_pressed(KEY_F)
	input.direction = Basis.from_euler(Vector3(pitch if is_flying else 0.0, yaw, 0)) * stick
	input.jump = Input.is_physical_key_pressed(KEY_SPACE)
	input.sprint = Input.is_physical_key_pressed(KEY_SHIFT)
	input.crouch = Input.is_physical_key_pressed(KEY_C)
	input.custom = Rules.FLY_BUTTON if is_flying else 0
	return input


## The input of the first gamepad, relative to a camera at `yaw`.
static func read_gamepad(yaw: float) -> SurefootInput:
	var input := SurefootInput.new()
	var device := Input.get_connected_joypads()[0]
	var stick := Vector3(Input.get_joy_axis(device, JOY_AXIS_LEFT_X), 0, Input.get_joy_axis(device, JOY_AXIS_LEFT_Y))
	if stick.length() > STICK_DEAD_ZONE:
		input.direction = stick.rotated(Vector3.UP, yaw)
	input.jump = Input.is_joy_button_pressed(device, JOY_BUTTON_A)
	input.sprint = Input.is_joy_button_pressed(device, JOY_BUTTON_LEFT_SHOULDER)
	input.crouch = Input.is_joy_button_pressed(device, JOY_BUTTON_B)
	return input


## Heads for `target`, weaves so that no wall stops it for long, and jumps at whatever blocks it.
static func chase_target(character: SurefootCharacter3D, target: Vector3, tick: int) -> SurefootInput:
	var input := SurefootInput.new()
	var offset := (target - character.global_position).slide(Vector3.UP)
	input.direction = 0.7 * offset.limit_length().rotated(Vector3.UP, 0.6 * sin(tick / 50.0))
	input.jump = character.is_on_wall() and tick % 30 < 20
	return input


static func _read_axis(negative: Key, positive: Key) -> float:
	return float(Input.is_physical_key_pressed(positive)) - float(Input.is_physical_key_pressed(negative))
