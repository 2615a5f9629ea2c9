@tool
@abstract
class_name Traceur
extends Object
## Helpers that the add-on's classes share.


## The library's names for an [enum TraceurApi.Words], such as those of the states, in order.
static func names_of(words: TraceurApi.Words) -> PackedStringArray:
	var names: PackedStringArray = []
	var was_quiet: bool = TraceurApi.set_quiet(true)
	while TraceurApi.name_of(words, names.size()) != "":
		names.append(TraceurApi.name_of(words, names.size()))
	TraceurApi.set_quiet(was_quiet)
	return names


## Runs [param action] without pushing the library's errors. Returns why its last call failed, or "".
static func error_of(action: Callable) -> String:
	var was_quiet: bool = TraceurApi.set_quiet(true)
	action.call()
	TraceurApi.set_quiet(was_quiet)
	return TraceurApi.get_error()


## The library's yaw, in degrees, for a node that faces -Z with this [param basis].
static func yaw_of(basis: Basis) -> float:
	return rad_to_deg(atan2(-basis.z.x, -basis.z.z))


## The properties of [param object] that have these [param names].
static func properties_of(object: Object, names: PackedStringArray) -> Dictionary:
	var values: Dictionary = {}
	for key: String in names:
		values[key] = object.get(key)
	return values


## Sets each property of [param object] that is a key of [param values].
static func assign(object: Object, values: Dictionary) -> void:
	for key: StringName in values:
		object.set(key, values[key])
