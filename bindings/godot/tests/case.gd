extends Node3D
## A test's scene: a world, and a floor whose top is at height 0.

## What has been pushed, and not yet expected.
var errors: Array[String]
var checks: int
var skipped: bool
var world := TraceurWorld.new()
var ground: PhysicsBody3D


func _ready() -> void:
	add_child(world)
	ground = add_box(Vector3(0, -0.5, 0), Vector3(60, 1, 60))


func check(condition: Variant, what: Variant = "") -> void:
	checks += 1
	if not condition:
		push_error("Check failed: ", what)


func check_near(value: Variant, wanted: Variant, tolerance: float, what: String = "") -> void:
	var difference: Vector3 = Vector3.ONE * (value - wanted)
	check(difference.length() <= tolerance * (1.0 if value is Vector3 else sqrt(3)),
			"%s is %s, and not %s" % [what, value, wanted])


func expect_error(text: String) -> void:
	var found: int = errors.find_custom(func(message: String) -> bool: return text in message)
	check(found >= 0, "no error says " + text)
	if found >= 0:
		errors.remove_at(found)


func ticks(count: int) -> void:
	for i: int in count:
		await world.stepped


## A file of TRACEUR_TEST_DATA as a scene, or null if the test must be skipped.
func real_scene(file: String) -> Node3D:
	var path: String = OS.get_environment("TRACEUR_TEST_DATA").path_join(file)
	skipped = not FileAccess.file_exists(path)
	if skipped:
		return null
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_file(path, state)
	return document.generate_scene(state)


func made(object: Object, values: Dictionary) -> Variant:
	Traceur.assign(object, values)
	return object


## Sets properties of the node, and adds it to the scene.
func add(node: Node, values: Dictionary = {}) -> Variant:
	Traceur.assign(node, values)
	add_child(node)
	return node


func add_body(body: CollisionObject3D, shape: Variant, values: Dictionary) -> Variant:
	var collider: CollisionShape3D = made(CollisionShape3D.new(), {shape = shape})
	body.add_child(collider)
	return add(body, values)


func add_box(centre: Vector3, size: Vector3, body: CollisionObject3D = StaticBody3D.new()) -> Variant:
	return add_body(body, made(BoxShape3D.new(), {size = size}), {position = centre})


## One to vault, across the way from the origin along -Z.
func add_obstacle() -> StaticBody3D:
	return add_box(Vector3(0, 0.5, -4), Vector3(8, 1, 0.5))


func spawn(values: Dictionary = {}) -> TraceurCharacter:
	return add(TraceurCharacter.new(), values)


func spawn_runner(values: Dictionary = {}) -> TraceurCharacter:
	return spawn(values.merged({move = Vector3.FORWARD, traverse = true}))


## A list that the signal's events are added to.
func record(source: Signal) -> Array[TraceurEvent]:
	var events: Array[TraceurEvent] = []
	source.connect(func(event: TraceurEvent) -> void: events.append(event))
	return events


func names_of(events: Array[TraceurEvent]) -> String:
	return " ".join(events.map(func(event: TraceurEvent) -> String: return event.name))


## The height of the library's level at a place, or -INF.
func height_at(x: float, z: float, layers: int = 1) -> float:
	var hit: Dictionary = TraceurApi.scene_cast_ray(world.scene_id, Vector3(x, 20, z), Vector3(x, -20, z), layers)
	return hit.point.y if hit.hit else -INF


func godot_ray(from: Vector3, to: Vector3) -> Dictionary:
	return get_world_3d().direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, to))
