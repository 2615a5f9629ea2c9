@tool
class_name TraceurPose
extends SkeletonModifier3D
## Gives a [Skeleton3D] the pose of the [TraceurCharacter] above it.
##
## A character adds one as its skeleton's first child, so that other modifiers follow. Add your own to choose its place,
## or to blend over an [AnimationTree] with [member SkeletonModifier3D.influence].

var _character: TraceurCharacter


func _enter_tree() -> void:
	var node: Node = get_parent()
	while node != null and node is not TraceurCharacter:
		node = node.get_parent()
	_character = node


func _get_configuration_warnings() -> PackedStringArray:
	return ["It must be a descendant of a TraceurCharacter."] if _character == null else []


func _process_modification_with_delta(_delta: float) -> void:
	if _character == null or _character.world == null:
		return
	var skeleton: Skeleton3D = get_skeleton()
	var is_blended: bool = _character.is_physics_interpolated_and_enabled() and _character.can_process()
	TraceurCrowd.pose(_character.id, skeleton, skeleton.global_transform.affine_inverse() * _character.global_transform,
			Engine.get_physics_interpolation_fraction() if is_blended else 1.0)
