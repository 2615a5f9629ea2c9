@tool
class_name TraceurVolume
extends Area3D
## A place that characters know of: it raises [signal TraceurCharacterBase.volume_started], and can forbid parkour.
##
## Its boxes, spheres and capsules are read as it enters the tree. A plain [Area3D] sees characters too.

## Any name, which events carry. No parkour move enters one of the type "no_traversal". Characters swim in "swim",
## and agents wait for the moving body in a "door" and ride the one in a "lift".
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "no_traversal,swim,door,lift") var type: String = "no_traversal"

## Null outside a world.
var world: TraceurWorld
## For [TraceurApi]: a volume for each shape.
var ids: Array[Vector4i] = []


func _notification(what: int) -> void:
	if what == NOTIFICATION_POST_ENTER_TREE and not Engine.is_editor_hint():
		TraceurWorld._enrol(self)
	elif what == NOTIFICATION_EXIT_TREE:
		_leave()


func _get_configuration_warnings() -> PackedStringArray:
	for collider: CollisionShape3D in _colliders():
		if _def_of(collider).is_empty():
			return ["%s is left out: only boxes, spheres and capsules make volumes." % collider.name]
	return []


func _colliders() -> Array[Node]:
	return find_children("*", "CollisionShape3D", false, false).filter(
			func(collider: CollisionShape3D) -> bool: return collider.shape != null and not collider.disabled)


func _def_of(collider: CollisionShape3D) -> Dictionary:
	var size: Vector3 = collider.global_basis.get_scale().abs()
	if collider.shape is BoxShape3D:
		return {sides = (collider.shape as BoxShape3D).size * size, radius = 0}
	if collider.shape is SphereShape3D:
		return {sides = Vector3.ZERO, radius = (collider.shape as SphereShape3D).radius * size.x}
	if collider.shape is CapsuleShape3D:
		var capsule: CapsuleShape3D = collider.shape
		return {sides = Vector3.UP * capsule.mid_height * size.y, radius = capsule.radius * size.x}
	return {}


func _join(new_world: TraceurWorld) -> void:
	world = new_world
	for collider: CollisionShape3D in _colliders():
		var def: Dictionary = _def_of(collider)
		if def.is_empty():
			push_error("Traceur: %s is not a box, a sphere or a capsule." % collider.get_path())
			continue
		var turn: Vector3 = collider.global_basis.get_rotation_quaternion().get_euler() * 180 / PI
		def.merge({type = type, centre = collider.global_position, yaw = turn.y, pitch = turn.x, roll = turn.z})
		ids.append(TraceurApi.world_add_volume(world.id, def))
	ids.assign(ids.filter(func(id: Vector4i) -> bool: return id != Vector4i.ZERO))


func _leave() -> void:
	for id: Vector4i in ids:
		TraceurApi.volume_remove(id)
	_discard()
	world = null


func _discard() -> void:
	ids = []


func _rebind(saved: Array[Vector4i]) -> void:
	ids = saved
