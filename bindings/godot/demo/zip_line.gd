extends TraceurMode
## A zip line, from this node down to [member bottom]. Run or jump into it while holding jump, and jump to let go.

# Where the hands are, as a share of the character's height.
const REACH: float = 1.12
const DRAG: float = 0.25
# The slot in which each character's speed is remembered.
const SPEED: int = 0

@export var bottom: Marker3D


func _should_enter(mode: TraceurModeCall) -> bool:
	return _to_line(mode).length() < 0.6 and _way_left(mode) > 3 and mode.input.traverse


func _enter(mode: TraceurModeCall) -> void:
	mode.remember(SPEED, maxf(mode.velocity.dot(_along()), 0))


func _step(mode: TraceurModeCall) -> void:
	var speed: float = mode.recall(SPEED)
	speed += (mode.gravity * -_along().y - DRAG * speed) * mode.delta
	mode.remember(SPEED, speed)
	mode.velocity = _along() * speed + _to_line(mode) * 10
	mode.facing = mode.facing.lerp(_along(), 10 * mode.delta)
	if mode.move_and_slide() or _way_left(mode) < 0.5 or (mode.input.jump and mode.time > 0.2):
		mode.leave(0.5)


func _pose(mode: TraceurModeCall) -> Dictionary:
	var left: Vector3 = Vector3.UP.cross(mode.facing)
	var handle: Vector3 = _hands(mode) + _to_line(mode)
	return {
		clip = "dangle",
		tilt = Quaternion(left, deg_to_rad(1.5 * mode.recall(SPEED))),
		hand_l = {point = handle + _along() * 0.06, normal = left, weight = 1, grip = 1},
		hand_r = {point = handle - _along() * 0.06, normal = -left, weight = 1, grip = 1},
	}


func _links() -> Array[Dictionary]:
	var heading := Vector2(_along().x, _along().z).normalized()
	return [{from = global_position - _along().slide(Vector3.UP) - Vector3.UP * REACH * 1.8, heading = heading,
			traverse = true}]


func _along() -> Vector3:
	return global_position.direction_to(bottom.global_position)


func _hands(mode: TraceurModeCall) -> Vector3:
	return mode.position + Vector3.UP * REACH * mode.height


func _to_line(mode: TraceurModeCall) -> Vector3:
	return Geometry3D.get_closest_point_to_segment(_hands(mode), global_position, bottom.global_position) - _hands(mode)


func _way_left(mode: TraceurModeCall) -> float:
	return (bottom.global_position - _hands(mode)).dot(_along())
