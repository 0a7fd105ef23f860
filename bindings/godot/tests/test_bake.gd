extends "suite.gd"
## Baking. Godot's own physics is the reference for where each shape is.

const RAY_COUNT := 600


## Compares the surface with Godot's, with vertical rays spread within `extent` of the origin.
func expect_same_surface_as_godot(extent: float, tolerance := 0.01) -> void:
	await get_tree().physics_frame
	await get_tree().physics_frame
	world.start()
	var space := get_viewport().world_3d.direct_space_state
	var hit_count := 0
	for index in RAY_COUNT:
		var x := extent * (2.0 * fmod(index * 0.754877, 1.0) - 1.0)
		var z := extent * (2.0 * fmod(index * 0.56984, 1.0) - 1.0)
		var hit := space.intersect_ray(PhysicsRayQueryParameters3D.create(Vector3(x, 50, z), Vector3(x, -50, z)))
		if hit.is_empty():
			expect_equal(measure_height(x, z), -INF)
		elif hit.normal.y > 0.4:
			hit_count += 1
			expect_near(measure_height(x, z), hit.position.y, tolerance)
	expect_equal(hit_count > 20, true)


func test_primitives_hulls_and_meshes_with_rotation_and_scale() -> void:
	var prism := PrismMesh.new()
	var shapes: Array[Shape3D] = [
		create_box(Vector3(1, 2, 0.5)),
		SphereShape3D.new(),
		CapsuleShape3D.new(),
		CylinderShape3D.new(),
		prism.create_convex_shape(),
		prism.create_trimesh_shape()
	]
	for index in shapes.size():
		var body := add_body(StaticBody3D.new(), shapes[index], Vector3(3, 0, 0).rotated(Vector3.UP, index))
		body.rotation = Vector3(0.4, index, 0.7)
		body.scale = Vector3(1.5, 1.5, 1.5) if index in [1, 2, 3] else Vector3(2, 1, 3)
	await expect_same_surface_as_godot(5, 0.02)


func test_height_map() -> void:
	var shape := HeightMapShape3D.new()
	shape.map_width = 8
	shape.map_depth = 8
	var heights := PackedFloat32Array()
	for index in 64:
		heights.append(0.5 * sin(index * 1.7))
	shape.map_data = heights
	var body := add_body(StaticBody3D.new(), shape, Vector3(0.3, 1, -0.2))
	body.scale = Vector3(1.5, 1.5, 1.5)
	body.rotation.y = 0.5
	await expect_same_surface_as_godot(6)
	# Godot removes only the triangles at a NaN sample, and Surefoot the four cells around it.
	heights[27] = NAN
	shape.map_data = heights
	world.start()
	var hole := body.to_global(Vector3(-0.4, 0, -0.3))
	var rim := body.to_global(Vector3(0.6, 0, -0.3))
	expect_equal([measure_height(hole.x, hole.z), measure_height(rim.x, rim.z) > 0], [-INF, true])


func test_world_boundary() -> void:
	var shape := WorldBoundaryShape3D.new()
	shape.plane = Plane(Vector3(0.3, 1, 0.2).normalized(), 0)
	add_body(StaticBody3D.new(), shape, Vector3(0, 1, 0))
	await expect_same_surface_as_godot(20)
	# Godot 4.6's Jolt back end negates `d`, so the reference here is the Plane class.
	shape.plane = Plane(shape.plane.normal, 2)
	world.start()
	expect_near(shape.plane.distance_to(Vector3(3, measure_height(3, 4) - 1, 4)), 0)


func test_csg_in_the_frame_in_which_it_is_added() -> void:
	var block := CSGBox3D.new()
	block.size = Vector3(6, 2, 6)
	block.use_collision = true
	var cavity := CSGSphere3D.new()
	cavity.radius = 1.5
	cavity.position.y = 1
	cavity.operation = CSGShape3D.OPERATION_SUBTRACTION
	block.add_child(cavity)
	world.add_child(block, true)
	world.start()
	expect_near(measure_height(0, 0), -0.5)
	await expect_same_surface_as_godot(4)


func test_grid_map() -> void:
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	var offset := Transform3D(Basis.IDENTITY, Vector3(0.2, 0.3, 0))
	grid.mesh_library.set_item_shapes(0, [create_box(Vector3(1.5, 0.5, 1)), offset])
	grid.cell_scale = 1.2
	grid.position = Vector3(0.5, 1, 0)
	for index in 12:
		grid.set_cell_item(Vector3i(index % 4 - 2, index % 2, index % 3 - 1), 0, 2 * index)
	world.add_child(grid, true)
	await expect_same_surface_as_godot(5)


func test_mover_with_several_shapes_rotates_about_its_origin() -> void:
	var body := add_body(AnimatableBody3D.new(), create_box(Vector3.ONE), Vector3(5, 0, 0))
	var arm := CollisionShape3D.new()
	arm.shape = create_box(Vector3(1, 2, 1))
	arm.position.x = 3
	body.add_child(arm)
	var motion := SurefootMotion.new()
	motion.spin = Vector3(0, 90, 0)
	body.add_child(motion)
	world.start()
	run_steps(60)
	expect_near(measure_height(5, -3), 1)
	expect_near(measure_height(5, 0), 0.5)
	expect_near(body.rotation.y, PI / 2)


func test_bake_is_stale_only_after_an_edit() -> void:
	var body := add_floor()
	var platform := add_body(AnimatableBody3D.new(), create_box(Vector3.ONE), Vector3(0.1, 3, 0))
	var motion := SurefootMotion.new()
	motion.velocity = Vector3.RIGHT
	platform.add_child(motion)
	expect_equal(world.bake(), OK)
	world.start()
	run_steps(10)
	expect_equal(world.is_bake_stale(), false)
	body.position.y += 0.001
	expect_equal(world.is_bake_stale(), true)


func test_invalid_shape_is_reported_with_its_path() -> void:
	add_body(StaticBody3D.new(), SeparationRayShape3D.new(), Vector3.ZERO).name = "Sensor"
	expect_error("cannot bake Sensor: SeparationRayShape3D", func() -> void: expect_equal(world.bake(), FAILED))
