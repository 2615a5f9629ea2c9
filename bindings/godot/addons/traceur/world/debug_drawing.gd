extends MeshInstance3D
## Shows the library's debug lines and labels.

## The drawings that each character has asked for, by its id.
var wanted: Dictionary[Vector4i, int] = {}

var _lines := ImmediateMesh.new()
var _labels: Array[Label3D] = []


func _init() -> void:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.no_depth_test = true
	material_override = material
	mesh = _lines
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func draw(world: int) -> void:
	if wanted.is_empty() and _lines.get_surface_count() == 0 and _labels.is_empty():
		return
	for character: Vector4i in wanted:
		TraceurApi.character_draw(character, wanted[character])
	_show_lines(TraceurApi.world_get_lines(world))
	_show_labels(TraceurApi.world_get_labels(world))
	TraceurApi.world_clear_drawing(world)


func _show_lines(lines: Array) -> void:
	_lines.clear_surfaces()
	if lines.is_empty():
		return
	_lines.surface_begin(Mesh.PRIMITIVE_LINES)
	for line: Dictionary in lines:
		_lines.surface_set_color(_colour_of(line))
		for end: Vector3 in [line.from, line.to]:
			_lines.surface_add_vertex(end)
	_lines.surface_end()


func _show_labels(labels: Array) -> void:
	while _labels.size() > labels.size():
		_labels[-1].queue_free()
		_labels.pop_back()
	while _labels.size() < labels.size():
		var label := Label3D.new()
		Traceur.assign(label, {billboard = BaseMaterial3D.BILLBOARD_ENABLED, no_depth_test = true, fixed_size = true,
				pixel_size = 0.001})
		add_child(label)
		_labels.append(label)
	for i: int in labels.size():
		var label: Dictionary = labels[i]
		Traceur.assign(_labels[i], {text = label.text, position = label.place, modulate = _colour_of(label)})


static func _colour_of(item: Dictionary) -> Color:
	var rgb: int = item.colour
	return Color.hex(rgb << 8 | 0xFF)
