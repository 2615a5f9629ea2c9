@tool
extends RefCounted
## A Skeleton3D as one of the library's rigs. Characters with the same model share one, since it is slow to make.

const Definition := preload("../world/definition.gd")
const Rig := preload("rig.gd")

# The bones of SkeletonProfileHumanoid, without their sides, and the library's for each. A later one wins.
const HUMANOID: Dictionary[String, String] = {Hips = "pelvis", Spine = "spine", Chest = "chest", UpperChest = "chest",
		Neck = "neck", Head = "head", Shoulder = "clavicle", UpperArm = "upper_arm", LowerArm = "forearm",
		Hand = "hand",
		UpperLeg = "thigh", LowerLeg = "shin", Foot = "foot", Toes = "toes"}
# Of each surface, from which the figure's height and soles are measured.
const MOST_SKIN_POINTS: float = 10000

static var _shared: Dictionary[Array, WeakRef] = {}

var definition := Definition.new(0, "rig")
var animations := Definition.new(0, "animations")
## The skeleton's bone for each joint. Parents come first.
var bones: PackedInt32Array
## From each bone's space to its joint's.
var offsets: Array[Transform3D] = []


## Null, after an error, if the skeleton cannot serve.
static func of(skeleton: Skeleton3D, bone_map: BoneMap, clips: TraceurAnimations, is_mannequin: bool) -> Rig:
	var key: Array = [skeleton.get_concatenated_bone_names(),
			hash(range(skeleton.get_bone_count()).map(skeleton.get_bone_rest))]
	for part: Object in [bone_map, clips] + _skinned_meshes(skeleton).map(
			func(each: MeshInstance3D) -> Mesh: return each.mesh):
		key.append(part.get_instance_id() if part != null else 0)
	var rig: Rig = _shared[key].get_ref() if key in _shared else null
	if rig == null:
		rig = Rig.new()
		var error: String = ""
		if is_mannequin:
			rig._bind_mannequin(skeleton)
		else:
			error = Traceur.error_of(rig._bind.bind(skeleton, bone_map, clips))
		if error != "":
			push_error("Traceur: %s cannot be posed: %s" % [skeleton.get_path(), error])
			return null
		_shared[key] = weakref(rig)
	return rig


## Why the skeleton cannot serve, or "".
static func fault_of(skeleton: Skeleton3D, bone_map: BoneMap) -> String:
	if skeleton.get_bone_count() == 0:
		return "Its model's Skeleton3D has no bones."
	var error: String = Traceur.error_of(
			func() -> void: TraceurApi.find_bones(_describe(skeleton, _bones_of(skeleton), bone_map)))
	return "Its model cannot be posed, and may need a Bone Map: " + error if error != "" else ""


func _bind_mannequin(skeleton: Skeleton3D) -> void:
	bones = range(skeleton.get_bone_count())
	offsets.resize(bones.size())
	offsets.fill(Transform3D.IDENTITY)


func _bind(skeleton: Skeleton3D, bone_map: BoneMap, clips: TraceurAnimations) -> void:
	bones = _bones_of(skeleton)
	var def: Dictionary = _describe(skeleton, bones, bone_map)
	var found: Dictionary = TraceurApi.find_bones(def)
	if found.is_empty():
		return
	if clips != null:
		animations.id = clips._bake(skeleton, bones, def)
	definition.id = TraceurApi.rig_create(def.merged({animations = animations.id}))
	if definition.id == 0:
		return
	var rotation: Quaternion = found.space.rotation
	var scale: float = found.space.scale
	var joints: Array = TraceurApi.rig_get_joints(definition.id)
	for i: int in bones.size():
		var bind: Transform3D = joints[i].bind
		offsets.append(bind.inverse() * Transform3D(Basis(rotation) * scale) * skeleton.get_bone_global_rest(bones[i]))


static func _bones_of(skeleton: Skeleton3D) -> PackedInt32Array:
	var order: PackedInt32Array = skeleton.get_parentless_bones()
	for i: int in skeleton.get_bone_count():
		order.append_array(skeleton.get_bone_children(order[i]))
	return order


static func _describe(skeleton: Skeleton3D, order: PackedInt32Array, bone_map: BoneMap) -> Dictionary:
	var roles: Dictionary[String, int] = _mapped_bones(skeleton, bone_map)
	var library_bones: PackedStringArray = Traceur.names_of(TraceurApi.WORDS_BONE)
	var joints: Array[Dictionary] = []
	var names: PackedStringArray = []
	for bone: int in order:
		names.append(skeleton.get_bone_name(bone))
		joints.append({parent = order.find(skeleton.get_bone_parent(bone)),
				bone = library_bones.find(str(roles.find_key(bone))),
				bind = skeleton.get_bone_global_rest(bone)})
	return {joints = joints, names = names, skin = _skin_of(skeleton, order)}


static func _mapped_bones(skeleton: Skeleton3D, bone_map: BoneMap) -> Dictionary[String, int]:
	var roles: Dictionary[String, int] = {}
	for humanoid: String in HUMANOID if bone_map != null and bone_map.profile != null else {}:
		for side: String in ["", "Left", "Right"]:
			if bone_map.profile.find_bone(side + humanoid) < 0:
				continue
			# An import that used the map has given the bones the profile's names.
			for bone_name: String in [side + humanoid, bone_map.get_skeleton_bone_name(side + humanoid)]:
				if skeleton.find_bone(bone_name) >= 0:
					roles[HUMANOID[humanoid] + ("" if side == "" else "_"
							+ side[0].to_lower())] = skeleton.find_bone(bone_name)
	return roles


static func _skinned_meshes(skeleton: Skeleton3D) -> Array[Node]:
	return skeleton.find_children("*", "MeshInstance3D", false, false).filter(
			func(each: MeshInstance3D) -> bool: return each.skin != null and each.mesh != null and each.visible)


static func _skin_of(skeleton: Skeleton3D, order: PackedInt32Array) -> Array[Dictionary]:
	var points: Array[Dictionary] = []
	for instance: MeshInstance3D in _skinned_meshes(skeleton):
		var skin: Skin = instance.skin
		var joints: PackedInt32Array = []
		for bind: int in skin.get_bind_count():
			var bind_name: StringName = skin.get_bind_name(bind)
			joints.append(order.find(skeleton.find_bone(bind_name) if bind_name != &"" else skin.get_bind_bone(bind)))
		for surface: int in instance.mesh.get_surface_count():
			var arrays: Array = instance.mesh.surface_get_arrays(surface)
			if arrays[Mesh.ARRAY_BONES] == null:
				continue
			var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
			var binds: PackedInt32Array = arrays[Mesh.ARRAY_BONES]
			var weights: PackedFloat32Array = arrays[Mesh.ARRAY_WEIGHTS]
			var width: int = roundi(float(binds.size()) / vertices.size())
			for i: int in range(0, vertices.size(), ceili(vertices.size() / MOST_SKIN_POINTS)):
				for k: int in range(i * width, (i + 1) * width):
					if weights[k] > 0.5 and binds[k] < joints.size() and joints[binds[k]] >= 0:
						var rest: Transform3D = skeleton.get_bone_global_rest(order[joints[binds[k]]])
						points.append({position = rest * skin.get_bind_pose(binds[k]) * vertices[i],
								joint = joints[binds[k]]})
	return points
