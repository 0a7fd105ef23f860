extends SurefootCharacter3D
## Animates a character's model from its state and its signals.

const STANDING_HEIGHT := 1.8
## The forward lean in each movement mode, in radians.
const MODE_LEANS: Dictionary[StringName, float] = {&"swim": 0.9, &"fly": 0.6, &"crouch_slide": -0.6, &"mantle": 0.4}

@export var color := Color.WHITE

var _squash := 0.0

@onready var _model: Node3D = $Model


func _ready() -> void:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	material.roughness = 0.45
	($Model/Body as MeshInstance3D).material_override = material
	landed.connect(func(speed: float) -> void: _squash = minf(speed / 40.0, 0.35))
	jumped.connect(func() -> void: _squash = -0.15)


func _process(delta: float) -> void:
	var weight := 1.0 - exp(-12.0 * delta)
	var horizontal := velocity.slide(Vector3.UP)
	if horizontal.length() > 0.5:
		_model.rotation.y = lerp_angle(_model.rotation.y, atan2(-horizontal.x, -horizontal.z), weight)
	_model.rotation.x = lerpf(_model.rotation.x, -MODE_LEANS.get(get_mode(), 0.025 * horizontal.length()), weight)
	_squash = lerpf(_squash, 0.0, weight)
	var height_scale := get_height() / STANDING_HEIGHT * (1.0 - _squash)
	_model.scale = _model.scale.lerp(Vector3(1.0 + _squash, height_scale, 1.0 + _squash), weight)
	_model.position.y = 0.5 * STANDING_HEIGHT * _model.scale.y
