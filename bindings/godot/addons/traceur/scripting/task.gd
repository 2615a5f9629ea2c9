@abstract
class_name TraceurTask
extends Resource
## A node of your own for behaviour trees. Extend it, and add it to [member TraceurBehavior.tasks].
##
## Characters share it, so keep each one's state with [method TraceurTaskCall.remember].
## [codeblock]
## func _tick(task: TraceurTaskCall) -> TraceurApi.NodeStatus:
##     task.set_input({jump = true})
##     return TraceurApi.NODE_STATUS_SUCCESS
## [/codeblock]

## Its tag in the tree's XML.
@export var name: String
## A task may run for many ticks. A condition answers at once. A service is ticked beside its child.
@export var role: TraceurApi.Role = TraceurApi.ROLE_TASK
## Its attributes, and the type of each. One that a tree leaves out is unset.
@export var ports: Dictionary[String, TraceurApi.ValueType] = {}
## Those of [member ports] that it writes.
@export var outputs: PackedStringArray = []


## Returns success, failure or running. It may use the world only through [param task].
@abstract func _tick(task: TraceurTaskCall) -> TraceurApi.NodeStatus


## Called once if it is dropped while it runs.
func _abort(_task: TraceurTaskCall) -> void:
	pass


func _native_tick(id: int) -> int:
	return _tick(TraceurTaskCall.new(id, ports.keys()))


func _native_abort(id: int) -> int:
	_abort(TraceurTaskCall.new(id, ports.keys()))
	return TraceurApi.NODE_STATUS_ABORTED
