@tool
class_name TraceurBehavior
extends Resource
## A behaviour tree, with which a [TraceurCharacter] drives itself.

const Definition := preload("../world/definition.gd")

## The tree that is used when there is no [member file] or [member xml].
@export_enum("melee", "ranged") var built_in: String = "melee"
## A tree in the XML of BehaviorTree.CPP 4, as Groot2 writes it. Its text is saved in [member xml] too, since Godot
## does not export such a file unless it is told to.
@export_file("*.xml") var file: String
## The tree's text. While [member file] exists, it is that file's.
@export_multiline var xml: String:
	get:
		return FileAccess.get_file_as_string(file) if file != "" and FileAccess.file_exists(file) else xml
## Your own nodes, which the tree may use by their names.
@export var tasks: Array[TraceurTask] = []
## Between two ticks of the tree.
@export_range(0, 1, 0.01, "suffix:s") var think_interval: float = 0.1


func _make_tree() -> Definition:
	var def: Dictionary = {built_in = built_in}
	if file != "" or xml != "":
		def = {xml = xml, origin = ResourceUID.ensure_path(file) if file != "" else "the tree"}
	def.kinds = tasks.filter(is_instance_valid).map(_describe)
	return Definition.new(TraceurApi.tree_create(def), "tree")


static func _describe(task: TraceurTask) -> Dictionary:
	var ports: Array[Dictionary] = []
	for port: String in task.ports:
		ports.append({name = port, preset = "", type = task.ports[port],
				direction = TraceurApi.DIRECTION_BOTH if port in task.outputs else TraceurApi.DIRECTION_INPUT})
	return {name = task.name, role = task.role, ports = ports, user = task.get_instance_id(), tick = true, abort = true}
