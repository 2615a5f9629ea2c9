extends SceneTree
## Makes GDScript's warnings errors in this project, for the add-on too.

# Inferred types are static, and Godot's own methods return values that nobody reads.
const ALLOWED: PackedStringArray = ["inferred_declaration", "return_value_discarded"]
const PREFIX: String = "debug/gdscript/warnings/"


func _init() -> void:
	for property: Dictionary in ProjectSettings.get_property_list():
		var setting: String = property.name
		if setting.begins_with(PREFIX) and property.type == TYPE_INT and setting.get_file() not in ALLOWED:
			ProjectSettings.set_setting(setting, 2)
	ProjectSettings.set_setting(PREFIX + "directory_rules", {})
	quit(ProjectSettings.save())
