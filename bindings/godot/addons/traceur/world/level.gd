extends RefCounted
## Keeps the library's scene in step with the collision of a World3D.

const Geometry := preload("geometry.gd")

const SURFACE_GROUP: String = "traceur_surface_"


class Body:
	var node: Node3D
	var id: Vector4i
	var state: Vector2i
	var transform: Transform3D
	var movable: bool
	var cost: int = 1 # Of a check, in shapes.


var surface_names: Array[StringName] = [&""]

var _world: TraceurWorld
var _scene: int
var _bodies: Dictionary[Node3D, Body] = {}
var _nodes: Dictionary[Vector4i, Node3D] = {}
var _movables: Dictionary[Node3D, Body] = {}
var _stale: Dictionary[Node3D, bool] = {}
# The nodes that use each shape, by their instance ids.
var _users: Dictionary[int, Dictionary] = {}
var _has_scanned: bool
var _unchecked: Array[Body] = []
var _credit: int


## The nodes from which collision is read.
static func sources_under(top: Node) -> Array:
	return (top.find_children("*", "Node3D", true, false) + [top]).filter(func(node: Node) -> bool:
			return _is_source(node) and (node is not CSGShape3D or (node as CSGShape3D).use_collision))


static func _is_source(node: Node) -> bool:
	if not (node is PhysicsBody3D or node is CSGShape3D or node is GridMap) or node is PhysicalBone3D:
		return false
	# What a character carries is not in its way.
	while node != null and node is not TraceurCharacter:
		node = node.get_parent()
	return node == null


func _init(world: TraceurWorld, scene: int) -> void:
	_world = world
	_scene = scene
	world.get_tree().node_added.connect(_on_node_added)
	world.get_tree().node_removed.connect(_on_node_removed)


func node_of(id: Vector4i) -> Node3D:
	return _nodes.get(id)


## Zero unless it is in the level, and moves.
func movable_id_of(node: Node3D) -> Vector4i:
	return _movables[node].id if _movables.has(node) else Vector4i.ZERO


func tag_of(surface: StringName) -> int:
	if surface not in surface_names:
		surface_names.append(surface)
	return surface_names.find(surface)


func refresh(top: Node) -> void:
	for node: Node in top.find_children("*", "Node3D", true, false) + [top]:
		if node.is_inside_tree():
			_on_node_added(node)


## Reads what has been added since the last call.
func flush() -> void:
	if not _has_scanned:
		_has_scanned = true
		_world.generate_collision_for.filter(is_instance_valid).map(_generate_collision)
		refresh(_world.get_tree().root)
	for node: Node3D in _stale:
		if node.get_world_3d() == _world.get_world_3d():
			if node not in _bodies:
				_bodies[node] = Body.new()
				_bodies[node].node = node
			_rebuild(_bodies[node])
	_stale.clear()


## Before a tick. Godot has no signal for most changes, so they are polled: `checks` static shapes in turn.
func update(checks: int) -> void:
	flush()
	_credit = mini(_credit, 0) + checks
	if _unchecked.is_empty():
		_unchecked = _bodies.values()
	while _credit > 0 and not _unchecked.is_empty():
		var body: Body = _unchecked.pop_back()
		if body.node != null:
			_check(body)
			_credit -= body.cost
	for body: Body in _movables.values():
		if body.node.global_transform != body.transform:
			_move(body)


func push_bodies(pushes: Array) -> void:
	for push: Dictionary in pushes:
		var rigid: RigidBody3D = _nodes.get(push.body)
		if rigid == null:
			continue
		var direction: Vector3 = push.direction
		var place: Vector3 = push.place
		var speed: float = push.speed
		var most: float = push.most_impulse
		var impulse: float = clampf(rigid.mass * (speed - rigid.linear_velocity.dot(direction)), 0, most)
		# At the height of its centre, so that a crate slides and does not tumble.
		rigid.apply_impulse(direction * impulse, (place - rigid.global_position).slide(Vector3.UP))


func _generate_collision(node: Node) -> void:
	if node is CollisionObject3D:
		return
	var instance := node as MeshInstance3D
	if instance != null and instance.mesh != null and instance.skin == null and instance.is_visible_in_tree() \
			and instance.find_children("*", "PhysicsBody3D", false, false).is_empty():
		instance.create_trimesh_collision()
	node.get_children().map(_generate_collision)


func _on_node_added(node: Node) -> void:
	var source: Node = node.get_parent() if node is CollisionShape3D or node is CollisionPolygon3D else node
	if _is_source(source):
		_stale[source as Node3D] = true


func _on_node_removed(node: Node) -> void:
	var source := node as Node3D
	if source == null:
		return
	_stale.erase(source)
	if source in _bodies:
		_remove(_bodies[source])
		_bodies[source].node = null
		_bodies.erase(source)


func _remove(body: Body) -> void:
	if body.id != Vector4i.ZERO:
		TraceurApi.body_remove(body.id)
	_nodes.erase(body.id)
	_movables.erase(body.node)
	body.id = Vector4i.ZERO


func _check(body: Body) -> void:
	var state: Vector2i = _state_of(body)
	if not body.movable and not body.node.global_transform.is_equal_approx(body.transform):
		body.movable = true
		_rebuild(body)
	elif state.x != body.state.x:
		_rebuild(body)
	elif state.y != body.state.y and body.id != Vector4i.ZERO:
		body.state = state
		TraceurApi.body_set_layers(body.id, state.y & 0xFFFFFFFF)


func _move(body: Body) -> void:
	var transform: Transform3D = body.node.global_transform
	if not transform.basis.get_scale().is_equal_approx(body.transform.basis.get_scale()):
		_rebuild(body)
	elif body.id != Vector4i.ZERO:
		body.transform = transform
		TraceurApi.body_move(body.id, _placement_of(transform))


func _rebuild(body: Body) -> void:
	_remove(body)
	var node: Node3D = body.node
	body.movable = body.movable or node is AnimatableBody3D or node is RigidBody3D or node is CharacterBody3D
	body.transform = node.global_transform
	if body.movable:
		_movables[node] = body
	var geometry := Geometry.new()
	var placement := Transform3D.IDENTITY
	# Scaling to nothing is a usual way to hide a body.
	if not is_zero_approx(body.transform.basis.determinant() * 1e4):
		placement = _placement_of(body.transform) if body.movable else placement
		_collect(node, placement.affine_inverse() * body.transform, geometry)
	body.state = _state_of(body)
	body.cost = maxi(1, geometry.count >> 3 if node is GridMap else geometry.count)
	if geometry.is_empty():
		return
	var def: Dictionary = geometry.to_def().merged({layers = body.state.y & 0xFFFFFFFF, climbable = _is_climbable(node),
			movable = body.movable, placement = placement, mass = _mass_of(node)})
	var error: String = Traceur.error_of(func() -> void: body.id = TraceurApi.scene_add_body(_scene, def))
	if error != "":
		push_error("Traceur: %s is left out of the level: %s" % [node.get_path(), error])
	else:
		_nodes[body.id] = node


func _collect(node: Node3D, transform: Transform3D, geometry: Geometry) -> void:
	if node is PhysicsBody3D:
		var solid: PhysicsBody3D = node
		for owner_id: int in solid.get_shape_owners():
			if solid.is_shape_owner_disabled(owner_id):
				continue
			var holder := solid.shape_owner_get_owner(owner_id) as Node
			var tag: int = _surface_of(holder if holder != null else node)
			for i: int in solid.shape_owner_get_shape_count(owner_id):
				_add(node, solid.shape_owner_get_shape(owner_id, i),
						transform * solid.shape_owner_get_transform(owner_id), tag, geometry)
	elif node is CSGShape3D:
		var csg: CSGShape3D = node
		if csg.is_root_shape() and csg.use_collision:
			# Godot would build it at the end of the frame, which is after a character has been set on the floor.
			if csg.get_meshes().is_empty() and csg.has_method(&"_update_shape"):
				csg.call(&"_update_shape")
			geometry.add(csg.bake_collision_shape(), transform, _surface_of(node))
	elif (node as GridMap).mesh_library != null:
		var grid: GridMap = node
		var items: PackedInt32Array = grid.mesh_library.get_item_list()
		var tag: int = _surface_of(node)
		for cell: Vector3i in grid.get_used_cells():
			var item: int = grid.get_cell_item(cell)
			var shapes: Array = grid.mesh_library.get_item_shapes(item) if item in items else []
			var place := Transform3D(grid.get_cell_item_basis(cell) * grid.cell_scale, grid.map_to_local(cell))
			for i: int in range(0, shapes.size(), 2):
				var shape: Shape3D = shapes[i]
				var offset: Transform3D = shapes[i + 1]
				_add(node, shape, transform * place * offset, tag, geometry)


func _add(node: Node3D, shape: Shape3D, transform: Transform3D, tag: int, geometry: Geometry) -> void:
	if shape == null:
		return
	if not shape.changed.is_connected(_on_shape_changed):
		shape.changed.connect(_on_shape_changed.bind(shape.get_instance_id()))
	_users.get_or_add(shape.get_instance_id(), {})[node.get_instance_id()] = true
	geometry.add(shape, transform, tag)


func _on_shape_changed(shape_id: int) -> void:
	for user_id: int in _users.get(shape_id, {}):
		var user: Node3D = instance_from_id(user_id)
		if user != null and user in _bodies:
			_stale[user] = true
	_users.erase(shape_id)


# A hash of all that its triangles depend on, but for its transform and the contents of its shapes; and its layers.
func _state_of(body: Body) -> Vector2i:
	var node: Node3D = body.node
	if node is RigidBody3D:
		return TraceurCrowd.collision_state(node) + Vector2i(hash(_mass_of(node)) >> 1, 0)
	if node is PhysicsBody3D:
		return TraceurCrowd.collision_state(node)
	if node is CSGShape3D:
		var csg: CSGShape3D = node
		# Each rebuild makes a new mesh.
		var meshes: Array = csg.get_meshes() if csg.use_collision else []
		var mesh: Mesh = meshes[1] if not meshes.is_empty() else null
		return Vector2i(hash(mesh.get_instance_id()) if mesh != null else 0, csg.collision_layer)
	var grid: GridMap = node
	return Vector2i(hash([grid.get(&"data"), grid.mesh_library, grid.cell_size, grid.cell_scale,
			grid.map_to_local(Vector3i.ZERO)]),
			grid.collision_layer)


func _surface_of(node: Node) -> int:
	while node != null:
		if node.has_meta(&"traceur_surface"):
			return tag_of(str(node.get_meta(&"traceur_surface")))
		for group: StringName in node.get_groups():
			if group.begins_with(SURFACE_GROUP):
				return tag_of(group.trim_prefix(SURFACE_GROUP))
		node = node.get_parent()
	return 0


static func _is_climbable(node: Node) -> bool:
	while node != null and not node.is_in_group(&"traceur_unclimbable") \
			and not node.get_meta(&"traceur_unclimbable", false):
		node = node.get_parent()
	return node == null


static func _mass_of(node: Node3D) -> float:
	var rigid := node as RigidBody3D
	return rigid.mass if rigid != null and not rigid.freeze else 0.0


static func _placement_of(transform: Transform3D) -> Transform3D:
	return Transform3D(Basis(transform.basis.get_rotation_quaternion()), transform.origin)
