class_name TraceurModeCall
extends RefCounted
## What a [TraceurMode] may know and do. It holds until the method that was given it returns.

## For the [code]mode_[/code] methods of [TraceurApi], which can also sweep, cast rays and ask the planner.
var id: int
## It is null while navigation tries a link. Call none of Traceur's methods on it.
var character: TraceurCharacter:
	get:
		var character_id: Vector4i = _read("self")
		return TraceurWorld.get_character(character_id)
## Of the feet.
var position: Vector3:
	get:
		return _read("position")
## The character keeps it as it leaves.
var velocity: Vector3:
	get:
		return _read("velocity")
	set(value):
		var yaw: float = _read("yaw")
		_changed(TraceurApi.mode_set_motion(id, value, yaw))
## The way that it faces, along the ground.
var facing: Vector3:
	get:
		var yaw: float = _read("yaw")
		return Vector3.BACK.rotated(Vector3.UP, deg_to_rad(yaw))
	set(value):
		_changed(TraceurApi.mode_set_motion(id, velocity, rad_to_deg(atan2(value.x, value.z))))
## Seconds in a tick.
var delta: float:
	get:
		return _read("seconds")
## Seconds since it entered its mode.
var time: float:
	get:
		return _read("seconds_in_mode")
## Of the character.
var height: float:
	get:
		return _read("height")
## Of the character, in m/s².
var gravity: float:
	get:
		return _read("gravity")
## Such as [code]input.jump[/code]. See [method TraceurApi.input_init].
var input: Dictionary:
	get:
		return TraceurApi.mode_get_input(id)

var _view: Dictionary


func _init(call_id: int) -> void:
	id = call_id


## Whether it stands on the ground.
func is_on_floor() -> bool:
	return _read("grounded")


## Moves by [member velocity] for one tick. Returns whether it met a wall, a ceiling or a steep slope.
func move_and_slide() -> bool:
	return _changed(TraceurApi.mode_move_and_slide(id)) and not TraceurApi.mode_get_contacts(id).is_empty()


## One tick of ordinary walking, with these parts of its input changed.
func walk(changes: Dictionary = {}) -> void:
	_changed(TraceurApi.mode_walk(id, input.merged(changes, true)))


## Hands it back to walking, unless it has no room. For [param delay] seconds it catches nothing from the air.
func leave(delay: float = 0) -> bool:
	return TraceurApi.mode_delay_grabs(id, delay) and _changed(TraceurApi.mode_leave(id, false))


## Keeps a number for this character in one of 16 slots. They are saved, and start as zeros.
func remember(slot: int, value: float) -> void:
	TraceurApi.mode_remember(id, slot, value)


## See [method remember].
func recall(slot: int) -> float:
	return TraceurApi.mode_recall(id, slot)


func _read(key: String) -> Variant:
	if _view.is_empty():
		_view = TraceurApi.mode_get(id)
	return _view[key]


func _changed(result: bool) -> bool:
	_view = {}
	return result
