@tool
extends RefCounted
## The library's built-in figure, as a Skeleton3D with a skinned mesh.

static var _shared_mesh: WeakRef = weakref(null)


static func make() -> Skeleton3D:
	var skeleton := Skeleton3D.new()
	skeleton.name = "Mannequin"
	var skin := Skin.new()
	for joint: Dictionary in TraceurApi.rig_get_joints(0):
		var bone: int = skeleton.add_bone(TraceurApi.name_of(TraceurApi.WORDS_BONE, skeleton.get_bone_count()))
		var parent: int = joint.parent
		var bind: Transform3D = joint.bind
		skeleton.set_bone_parent(bone, parent)
		skeleton.set_bone_rest(bone, skin.get_bind_pose(parent) * bind if parent >= 0 else bind)
		skin.add_bind(bone, bind.inverse())
	skeleton.reset_bone_poses()
	var material := StandardMaterial3D.new()
	Traceur.assign(material, {vertex_color_use_as_albedo = true, vertex_color_is_srgb = true, roughness = 0.7})
	var instance := MeshInstance3D.new()
	Traceur.assign(instance, {mesh = _mesh(), skin = skin, skeleton = ^"..", material_override = material})
	skeleton.add_child(instance)
	return skeleton


static func tint(mannequin: Skeleton3D, colour: Color) -> void:
	for instance: MeshInstance3D in mannequin.find_children("*", "MeshInstance3D", false, false):
		(instance.material_override as StandardMaterial3D).albedo_color = colour


static func _mesh() -> Mesh:
	if _shared_mesh.get_ref() != null:
		return _shared_mesh.get_ref()
	var tool := SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	for vertex: Dictionary in TraceurApi.mannequin_get_vertices(false, false):
		var rgb: int = vertex.colour
		var normal: Vector3 = vertex.normal
		var position: Vector3 = vertex.position
		tool.set_color(Color.hex(rgb << 8 | 0xFF))
		tool.set_normal(normal)
		tool.set_bones([vertex.bone0, vertex.bone1, vertex.bone2, vertex.bone3])
		tool.set_weights([vertex.weight0, vertex.weight1, vertex.weight2, vertex.weight3])
		tool.add_vertex(position)
	var indices: PackedInt32Array = TraceurApi.mannequin_get_indices(false, false)
	# Godot winds clockwise.
	indices.reverse()
	for index: int in indices:
		tool.add_index(index)
	var mesh: ArrayMesh = tool.commit()
	_shared_mesh = weakref(mesh)
	return mesh
