class_name TraceurTaskCall
extends RefCounted
## What a [TraceurTask] may know and do. It holds until the method that was given it returns.

# The field of the library's value for each of its types.
const FIELDS: Dictionary[int, String] = {
	TraceurApi.VALUE_TYPE_FLAG: "flag", TraceurApi.VALUE_TYPE_INTEGER: "integer",
	TraceurApi.VALUE_TYPE_NUMBER: "number",
	TraceurApi.VALUE_TYPE_NAME: "name", TraceurApi.VALUE_TYPE_PLACE: "place",
	TraceurApi.VALUE_TYPE_CHARACTER: "character",
}
const FIELD_OF_TYPE: Dictionary[int, String] = {TYPE_BOOL: "flag", TYPE_INT: "integer", TYPE_FLOAT: "number",
		TYPE_STRING: "name", TYPE_STRING_NAME: "name", TYPE_VECTOR3: "place", TYPE_OBJECT: "character"}

## For the [code]call_[/code] methods of [TraceurApi].
var id: int
## Read its node and your own properties of it, but call none of Traceur's methods on it.
var character: TraceurCharacter
## The task has just been entered.
var starting: bool
## Seconds of simulation.
var time: float
## Of [method go_to].
var goal_status: TraceurApi.GoalStatus

var _ports: Array


func _init(call_id: int, ports: Array) -> void:
	id = call_id
	_ports = ports
	var view: Dictionary = TraceurApi.call_get(id)
	var character_id: Vector4i = view["self"]
	character = TraceurWorld.get_character(character_id)
	starting = view.starting
	time = view.time
	goal_status = view.goal_status


## The value of one of [member TraceurTask.ports], or null if it is unset.
func get_port(port: String) -> Variant:
	return _unpack(TraceurApi.call_get_port(id, _ports.find(port)))


## Writes one of [member TraceurTask.outputs].
func set_port(port: String, value: Variant) -> bool:
	return TraceurApi.call_set_port(id, _ports.find(port), _pack(value))


## Changes these parts of its input, such as [code]{jump = true}[/code]. See [method TraceurApi.input_init].
func set_input(changes: Dictionary) -> bool:
	return TraceurApi.call_set_input(id, TraceurApi.call_get_input(id).merged(changes, true))


## As [method TraceurCharacter.go_to].
func go_to(place: Vector3, radius: float = 0.2, gait: TraceurApi.Gait = TraceurApi.GAIT_RUN) -> bool:
	return TraceurApi.call_go_to(id, {place = place, radius = radius, gait = gait})


## Forgets the goal.
func stop() -> bool:
	return TraceurApi.call_stop(id)


## Whether the level leaves [param place] in its sight.
func can_see(place: Vector3) -> bool:
	return TraceurApi.call_can_see(id, place)


## From 0 to 1. It is the character's own sequence, which is saved.
func random() -> float:
	return TraceurApi.call_random(id)


## Keeps a number for this character in one of 16 slots. They are saved, and are zero when the task starts.
func remember(slot: int, value: float) -> void:
	TraceurApi.call_remember(id, slot, value)


## See [method remember].
func recall(slot: int) -> float:
	return TraceurApi.call_recall(id, slot)


static func _pack(value: Variant) -> Dictionary:
	if value == null:
		return {}
	var field: String = FIELD_OF_TYPE.get(typeof(value), "number")
	return {"type": FIELDS.find_key(field), field: value.id if value is TraceurCharacter else value}


static func _unpack(value: Dictionary) -> Variant:
	if value.get("type") == TraceurApi.VALUE_TYPE_CHARACTER:
		var character_id: Vector4i = value.character
		return TraceurWorld.get_character(character_id)
	return value.get(FIELDS.get(value.get("type", 0)))
