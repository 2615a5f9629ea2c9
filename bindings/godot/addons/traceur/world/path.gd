@tool
class_name TraceurPath
extends Path3D
## A ladder, a ledge or a narrow gap. A character enters it by walking into either end.
##
## A ladder's curve goes from its foot to its head, on the face of the wall, and the node's -Z points into the wall.
## Any other curve is the line that the feet follow, from floor to floor. It is read as the node enters the tree.
## As the child of an [AnimatableBody3D] or a [RigidBody3D], it rides on that.

# Metres between the points that are taken from a bent curve.
const SPACING: float = 0.5

## A built-in kind, or one from [method TraceurApi.world_define_path_kind].
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "ladder,ledge,wall_cling") var kind: String = "ladder":
	set(value):
		kind = value
		update_configuration_warnings()
## Of a ladder.
@export_range(0.1, 0.6, 0.01, "suffix:m") var rung_spacing: float = 0.3

## Null outside a world.
var world: TraceurWorld
## For [TraceurApi]: its one path, or none.
var ids: Array[Vector4i] = []

var _body: Vector4i


func _init() -> void:
	curve_changed.connect(update_configuration_warnings)


func _notification(what: int) -> void:
	if what == NOTIFICATION_POST_ENTER_TREE and not Engine.is_editor_hint():
		TraceurWorld._enrol(self)
	elif what == NOTIFICATION_EXIT_TREE:
		_leave()


func _get_configuration_warnings() -> PackedStringArray:
	if curve == null or curve.point_count < 2:
		return ["It needs a curve of at least two points."]
	if kind == "ladder" and to_global(curve.get_point_position(curve.point_count - 1)).y <= to_global(
			curve.get_point_position(0)).y:
		return ["A ladder's curve must go from its foot up to its head."]
	return []


func _join(new_world: TraceurWorld) -> void:
	world = new_world
	if get_parent() is AnimatableBody3D or get_parent() is RigidBody3D:
		world.stepped.connect(_follow_body)
	else:
		_add(global_transform)


# A body is read at the first tick, and has a new id whenever its shapes change.
func _follow_body() -> void:
	var carrier: Node3D = get_parent()
	var body: Vector4i = world._level.movable_id_of(carrier)
	if body == _body:
		return
	_remove()
	_body = body
	if body != Vector4i.ZERO:
		_add(carrier.global_transform.orthonormalized().affine_inverse() * global_transform)


func _add(frame: Transform3D) -> void:
	var points: PackedVector3Array = []
	var is_bent: bool = false
	for i: int in curve.point_count if curve != null else 0:
		points.append(curve.get_point_position(i))
		is_bent = is_bent or curve.get_point_in(i) != Vector3.ZERO or curve.get_point_out(i) != Vector3.ZERO
	if is_bent and kind != "ladder":
		points = curve.tessellate_even_length(8, SPACING)
	var def: Dictionary = {kind = kind, points = frame * points, body = _body}
	if kind == "ladder":
		def.merge({facing = -Vector2(frame.basis.z.x, frame.basis.z.z).normalized(), rung_spacing = rung_spacing})
	var error: String = Traceur.error_of(func() -> void: ids = [TraceurApi.world_add_path(world.id, def)])
	if error != "":
		ids = []
		push_error("Traceur: %s: %s" % [get_path(), error])


func _remove() -> void:
	for id: Vector4i in ids:
		TraceurApi.path_remove(id)
	_discard()


func _leave() -> void:
	_remove()
	if world != null and world.stepped.is_connected(_follow_body):
		world.stepped.disconnect(_follow_body)
	_body = Vector4i.ZERO
	world = null


func _discard() -> void:
	ids = []


func _rebind(saved: Array[Vector4i]) -> void:
	ids = saved
