extends SceneTree
## Times SurefootCharacter3D beside CharacterBody3D on Jolt, in the demo's level.
##
## [code]run-demo.sh --headless --fixed-fps 60 --script benchmark/benchmark.gd[/code]
## [br]A GDScript loop gives both the same inputs, which change on every tick. The time covers that loop, the movement
## and the nodes' new transforms. It excludes Jolt's own step, which CharacterBody3D also needs.

const CHARACTER_COUNTS: Array[int] = [1, 10, 100]
const WARM_UP_TICKS := 60
const MEASURED_TICKS := 300
const ROUND_COUNT := 3
# Surefoot's defaults.
const MAX_SPEED := 4.0
const ACCELERATION := 40.0
const AIR_CONTROL := 0.25
const GRAVITY := 20.0
const JUMP_SPEED := 7.0
const TICK_SECONDS := 1.0 / 60.0

var _world: SurefootWorld
var _bodies: Array[CharacterBody3D] = []
var _characters: Array[SurefootCharacter3D] = []


func _initialize() -> void:
	await process_frame
	print("characters, CharacterBody3D us, Surefoot us, ratio, metres walked by each")
	for count in CHARACTER_COUNTS:
		var godot_result := Vector2.INF
		var surefoot_result := Vector2.INF
		for _round in ROUND_COUNT:
			godot_result = godot_result.min(await _measure(count, _add_body, _move_bodies))
			surefoot_result = surefoot_result.min(await _measure(count, _add_character, _move_characters))
		var times := [count, godot_result.x, surefoot_result.x, godot_result.x / surefoot_result.x]
		print("%d, %.2f, %.2f, %.1f, %.1f and %.1f" % (times + [godot_result.y, surefoot_result.y]))
	quit()


## Returns the mean time of one character's tick in microseconds, and the mean distance that one walked.
func _measure(count: int, add_node: Callable, move_nodes: Callable) -> Vector2:
	_load_world()
	var nodes: Array[Node3D] = []
	for index in count:
		# A spiral over the middle of the level.
		nodes.append(add_node.call(Vector3(1.3 * sqrt(index + 1.0), 3, 0).rotated(Vector3.UP, 2.4 * index)))
	var elapsed := 0
	var distance := 0.0
	for tick in WARM_UP_TICKS + MEASURED_TICKS:
		await physics_frame
		var positions := nodes.map(func(node: Node3D) -> Vector3: return node.position)
		var start := Time.get_ticks_usec()
		move_nodes.call(tick)
		if tick >= WARM_UP_TICKS:
			elapsed += Time.get_ticks_usec() - start
			for index in count:
				distance += (nodes[index].position - positions[index] as Vector3).slide(Vector3.UP).length()
		if _characters.is_empty():
			# Moves the platforms.
			_world.step()
	_world.free()
	_bodies.clear()
	_characters.clear()
	return Vector2(float(elapsed) / MEASURED_TICKS, distance) / count


func _load_world() -> void:
	var scene := (load("res://demo/demo.tscn") as PackedScene).instantiate()
	_world = scene.get_node("World").duplicate()
	scene.free()
	_world.get_node("Player").free()
	_world.get_node("Rival").free()
	_world.default_settings = null
	_world.auto_step = false
	_world.interpolate = false
	root.add_child(_world)


func _add_body(position: Vector3) -> Node3D:
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.3
	capsule.height = 1.8
	var collision := CollisionShape3D.new()
	collision.shape = capsule
	collision.position.y = 0.9
	var body := CharacterBody3D.new()
	body.floor_snap_length = 0.4
	body.position = position
	body.add_child(collision)
	_world.add_child(body)
	_bodies.append(body)
	return body


func _add_character(position: Vector3) -> Node3D:
	var character := SurefootCharacter3D.new()
	character.position = position
	_world.add_child(character)
	_characters.append(character)
	return character


func _move_bodies(tick: int) -> void:
	for index in _bodies.size():
		var body := _bodies[index]
		var target := MAX_SPEED * Vector3.FORWARD.rotated(Vector3.UP, index + 0.02 * tick)
		var velocity := body.velocity
		var is_on_floor := body.is_on_floor()
		target.y = velocity.y
		velocity = velocity.move_toward(target, ACCELERATION * TICK_SECONDS * (1.0 if is_on_floor else AIR_CONTROL))
		if not is_on_floor:
			velocity.y -= GRAVITY * TICK_SECONDS
		elif (tick + 7 * index) % 180 == 0:
			velocity.y = JUMP_SPEED
		body.velocity = velocity
		body.move_and_slide()


func _move_characters(tick: int) -> void:
	for index in _characters.size():
		var input := _characters[index].input
		input.direction = Vector3.FORWARD.rotated(Vector3.UP, index + 0.02 * tick)
		input.jump = (tick + 7 * index) % 180 == 0
	_world.step()
