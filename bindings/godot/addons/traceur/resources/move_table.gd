@tool
class_name TraceurMoveTable
extends Resource
## Which obstacles a [TraceurCharacter] takes, and how. Lengths are for a body 1.8 m tall, and grow with it.
##
## After changing it in play, call [method Resource.emit_changed].

## How far ahead obstacles are seen.
@export_range(0.1, 25, 0.01, "suffix:m") var look_ahead: float = 1.8
## How far off square they are taken.
@export_range(0, 75, 0.1, "degrees") var max_angle: float = 45
## How far below the start a landing may lie.
@export_range(0, 50, 0.01, "suffix:m") var max_drop: float = 3
## How fast an obstacle may move.
@export_range(0, 50, 0.01, "suffix:m/s") var max_obstacle_speed: float = 2
## How long traverse still counts after it is let go.
@export_range(0, 1, 0.01, "suffix:s") var press_buffer: float = 0.2
## With the stick at rest, a top so deep is got onto, and not gone over.
@export_range(0, 100, 0.01, "or_greater", "suffix:m") var mount_depth: float = 0.6
## The first whose ranges hold, and whose path is clear, is taken. With none, the built-in rows are used.
@export var rows: Array[TraceurMoveRow] = []
@warning_ignore("unused_private_class_variable")
@export_tool_button("Add the Built-in Rows") var _add_rows: Callable = add_built_in_rows


## Appends the built-in rows, to start your own from.
func add_built_in_rows() -> void:
	for fields: Dictionary in TraceurApi.move_table_get_rows(0):
		var row := TraceurMoveRow.new()
		Traceur.assign(row, fields)
		row.resource_name = row.montage
		rows.append(row)
	notify_property_list_changed()
	emit_changed()


func _to_def() -> Dictionary:
	var def: Dictionary = Traceur.properties_of(
		self, ["look_ahead", "max_angle", "max_drop", "max_obstacle_speed", "press_buffer", "mount_depth"]
	)
	def.rows = rows.filter(is_instance_valid).map(Traceur.properties_of.bind(TraceurMoveRow.FIELDS))
	return def
