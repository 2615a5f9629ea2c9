extends "case.gd"


func _scripts_in(folder: String) -> PackedStringArray:
	var scripts: PackedStringArray = []
	for entry: String in ResourceLoader.list_directory(folder):
		if entry.ends_with("/"):
			scripts += _scripts_in(folder + entry)
		elif entry.ends_with(".gd"):
			scripts.append(folder + entry)
	return scripts


func test_every_script_compiles_with_warnings_as_errors() -> void:
	check(ProjectSettings.get_setting("debug/gdscript/warnings/unsafe_call_argument") == 2)
	for path: String in _scripts_in("res://"):
		check((load(path) as GDScript).get_instance_base_type() != &"", path)


func test_every_exported_property_has_a_tool_tip() -> void:
	var undescribed := RegEx.create_from_string("(?m)^(?!## |@warning).*\\n@export(?!_group|_tool_button).*")
	for path: String in _scripts_in("res://addons/"):
		check(undescribed.search(FileAccess.get_file_as_string(path)) == null, path)
