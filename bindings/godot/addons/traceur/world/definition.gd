@tool
extends RefCounted
## Owns one of the library's definitions, such as a rig, and destroys it when it is no longer used.

var id: int
var _kind: String


func _init(new_id: int, kind: String) -> void:
	id = new_id
	_kind = kind


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and id != 0:
		ClassDB.class_call_static(&"TraceurApi", _kind + "_destroy", id)
