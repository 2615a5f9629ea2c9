extends "case.gd"

const TURNED: Basis = Basis(Vector3(0.6, 0.8, 0), 0.5)


# Godot's own rays are the reference. One that grazes a facet of a curved shape may differ.
func _compare_with_godot(what: String) -> void:
	await ticks(3)
	var on_shape: int = 0
	var wrong: int = 0
	for i: int in 400:
		var place := Vector3(fmod(i * 0.618, 1) * 6 - 3, 20, i * 0.015 - 3)
		var wanted: float = godot_ray(place, place + Vector3.DOWN * 40).position.y
		on_shape += int(wanted > 0.1)
		wrong += int(absf(height_at(place.x, place.z) - wanted) > 0.08)
	check(on_shape > 15 and wrong <= on_shape * 0.1, "%s: %d of %d rays differ" % [what, wrong, on_shape])


func _shapes() -> Array:
	var wedge := PrismMesh.new()
	Traceur.assign(wedge, {size = Vector3(3, 2, 2), left_to_right = 0.1})
	var heights: PackedFloat32Array = range(20).map(func(i: int) -> float: return (i % 5) * 0.3 + floorf(i / 5.0) * 0.1)
	return [made(BoxShape3D.new(), {size = Vector3(3, 1, 2)}), made(SphereShape3D.new(), {radius = 1.2}),
			made(CapsuleShape3D.new(), {radius = 0.8, height = 3}),
			made(CylinderShape3D.new(), {radius = 1, height = 2}),
			wedge.create_convex_shape(), wedge.create_trimesh_shape(),
			made(HeightMapShape3D.new(), {map_width = 5, map_depth = 4, map_data = heights})]


func test_every_shape_is_where_godot_has_it() -> void:
	for shape: Shape3D in _shapes():
		var body: Node3D = add_body(StaticBody3D.new(), shape,
				{transform = Transform3D(TURNED * 1.3, Vector3(0.2, 3, 0))})
		await _compare_with_godot(shape.get_class())
		body.free()


func test_mirrored_and_stretched_shapes_match_their_faces() -> void:
	var wedge: PrismMesh = made(PrismMesh.new(), {size = Vector3(2, 2, 2), left_to_right = 0})
	for shape: Shape3D in [wedge.create_convex_shape(), wedge.create_trimesh_shape()]:
		for body: PhysicsBody3D in [StaticBody3D.new(), AnimatableBody3D.new()]:
			add_body(body, shape, {transform = Transform3D(Basis.from_scale(Vector3(-2, 1, 1)), Vector3.UP)})
			await ticks(1)
			check_near(height_at(1, 0), 1.5, 0.01)
			check_near(height_at(-1, 0), 0.5, 0.01)
			body.free()


func test_a_world_boundary_is_a_floor() -> void:
	add_body(StaticBody3D.new(), made(WorldBoundaryShape3D.new(), {plane = Plane(Vector3.UP, 2)}), {})
	var hero: TraceurCharacter = spawn({position = Vector3(100, 3, 100), move = Vector3.FORWARD})
	await ticks(60)
	check(hero.is_on_floor())
	check_near(hero.position.y, 2.0, 0.03)


func test_csg_is_read_at_once_and_followed() -> void:
	var block := CSGBox3D.new()
	var hole: CSGBox3D = made(CSGBox3D.new(), {size = Vector3(1, 9, 1), operation = CSGShape3D.OPERATION_SUBTRACTION})
	block.add_child(hole)
	add(block, {size = Vector3(4, 2, 4), position = Vector3.UP, use_collision = true})
	check_near(spawn({position = Vector3(1.5, 2, 1.5)}).position.y, 2.0, 0.03)
	check_near(height_at(0, 0), 0.0, 0.001)
	hole.position.x = 1
	await ticks(3)
	check_near(height_at(0, 0), 2.0, 0.001)
	block.use_collision = false
	await ticks(2)
	check_near(height_at(0, 0), 0.0, 0.001)


func test_a_grid_map_is_followed() -> void:
	var library := MeshLibrary.new()
	library.create_item(3)
	library.set_item_shapes(3, [_shapes()[4], Transform3D(Basis.IDENTITY * 0.6, Vector3(0.1, 0.2, 0))])
	var grid: GridMap = add(GridMap.new(), {mesh_library = library, position = Vector3(0.3, 0, 0)})
	grid.set_cell_item(Vector3i(0, 0, 0), 3)
	grid.set_cell_item(Vector3i(-1, 0, -1), 3, grid.get_orthogonal_index_from_basis(Basis(Vector3.UP, PI / 2)))
	await _compare_with_godot("GridMap")
	grid.set_cell_item(Vector3i(0, 0, 0), GridMap.INVALID_CELL_ITEM)
	await ticks(2)
	check_near(height_at(1.3, 1), 0.0, 0.001)


func test_changes_in_play_are_followed() -> void:
	await ticks(1)
	var box: StaticBody3D = add_box(Vector3.UP, Vector3(2, 2, 2))
	var collider: CollisionShape3D = box.get_child(0)
	var steps: Array[Array] = [[box, "name", "Box", 2.0], [collider, "disabled", true, 0.0],
			[collider, "disabled", false, 2.0],
			[box, "process_mode", PROCESS_MODE_DISABLED, 0.0], [box, "process_mode", PROCESS_MODE_INHERIT, 2.0],
			[box, "collision_layer", 2, 0.0], [box, "collision_layer", 1, 2.0],
			[collider.shape, "size", Vector3(2, 4, 2), 3.0],
			[box, "position", Vector3.UP * 2, 4.0], [collider, "position", Vector3.UP, 5.0],
			[box, "scale", Vector3.ONE * 2, 8.0],
			[collider.shape, "size", Vector3(2, 2, 2), 6.0]]
	for step: Array in steps:
		var object: Object = step[0]
		object.set(str(step[1]), step[2])
		await ticks(2)
		check_near(height_at(0, 0), step[3], 0.001, str(step))
	box.queue_free()
	await ticks(2)
	check_near(height_at(0, 0), 0.0, 0.001)


func test_a_large_level_is_checked_in_turn_or_refreshed() -> void:
	var boxes: Array[StaticBody3D] = []
	for i: int in 300:
		boxes.append(add_box(Vector3(i * 2, 1, 0), Vector3.ONE))
	await ticks(1)
	boxes[0].collision_layer = 0
	boxes[1].collision_layer = 0
	world.refresh(boxes[1])
	await ticks(1)
	check_near(height_at(2, 0), 0.0, 0.001)
	await ticks(5)
	check_near(height_at(0, 0), 0.0, 0.001)


func test_a_mask_chooses_the_bodies() -> void:
	add_obstacle().collision_layer = 1 << 31
	var stopped: TraceurCharacter = spawn({move = Vector3.FORWARD, collision_mask = 1 | 1 << 31})
	var passing: TraceurCharacter = spawn({move = Vector3.FORWARD, position = Vector3.RIGHT * 2})
	await ticks(120)
	check(stopped.position.z > -3.6 and passing.position.z < -6)


func test_moving_bodies_carry_and_push() -> void:
	var deck: AnimatableBody3D = add_box(Vector3(0, 1, 0), Vector3(3, 0.2, 3), AnimatableBody3D.new())
	var wall: AnimatableBody3D = add_box(Vector3(-1, 1, 9), Vector3(1, 2, 4), AnimatableBody3D.new())
	var rider: TraceurCharacter = spawn({position = Vector3(0, 1.1, 0)})
	var pushed: TraceurCharacter = spawn({position = Vector3(0, 0, 9)})
	for i: int in 60:
		await get_tree().physics_frame
		deck.position += Vector3(0.05, 0.02, 0)
		wall.position.x += 0.05
	await ticks(3)
	check_near(rider.position, deck.position + Vector3.UP * 0.1, 0.06)
	check_near(pushed.position.x, wall.position.x + 0.8, 0.1)
	check(deck.position.x > 2.5)


func test_only_a_light_rigid_body_is_pushed() -> void:
	var crates: Array[RigidBody3D] = []
	for mass: float in [10, 500]:
		crates.append(add_box(Vector3(crates.size() * 5, 0.5, -2), Vector3.ONE, RigidBody3D.new()))
		crates[-1].mass = mass
		spawn({position = Vector3(crates[-1].position.x, 0, 0), move = Vector3.FORWARD})
	await ticks(90)
	check(crates[0].position.z < -3.5, crates[0].position)
	check_near(crates[1].position.z, -2.0, 0.05)


func test_markup_forbids_climbing_and_names_surfaces() -> void:
	add_obstacle().add_to_group(&"traceur_unclimbable")
	ground.set_meta(&"traceur_surface", "mud")
	world.surfaces = [made(TraceurSurface.new(), {name = "mud", speed = 0.5})]
	var tin: Node = add_box(Vector3(0, 0, -3), Vector3(4, 0.1, 2))
	tin.add_to_group(&"traceur_surface_tin")
	var hero: TraceurCharacter = spawn_runner({position = Vector3.BACK})
	var steps: Array[TraceurEvent] = record(hero.footstep)
	var refusals: Array[TraceurEvent] = record(hero.refused)
	await ticks(60)
	check_near(hero.velocity.length(), 2.0, 0.05)
	await ticks(120)
	check(steps[0].surface == &"mud" and steps[0].body == ground and steps[-1].surface == &"tin")
	check(hero.position.z > -4 and "climb" in refusals[-1].reason, refusals[-1].reason)


func test_collision_is_generated_for_a_model_without_any() -> void:
	var model: Node3D = add(Node3D.new())
	var mesh: Node = made(MeshInstance3D.new(), {mesh = BoxMesh.new(), position = Vector3.UP})
	model.add_child(mesh)
	world.generate_collision_for = [model]
	await ticks(1)
	check_near(height_at(0, 0), 1.5, 0.001)


func test_a_bad_shape_costs_only_its_body() -> void:
	add_body(StaticBody3D.new(), made(ConcavePolygonShape3D.new(),
			{data = [Vector3.ZERO, Vector3.RIGHT, Vector3.UP * 1e15]}), {name = "Bad"})
	var hero: TraceurCharacter = spawn({position = Vector3(5, 0, 5)})
	await ticks(2)
	expect_error("Bad is left out")
	check(hero.is_on_floor())
