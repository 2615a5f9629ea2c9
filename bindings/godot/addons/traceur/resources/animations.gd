@tool
class_name TraceurAnimations
extends Resource
## Clips that replace a [TraceurCharacter]'s built-in motions. Whatever is left out stays built in.
##
## A move lasts and travels as its clip does. Speeds, contacts and obstacles are found from the clips.

const FRAME_RATE: float = 60

## Its tracks are matched to the model's bones by name. A clip that has a slot's name, such as "run", fills that slot.
@export var library: AnimationLibrary
## For other names: the clip for each slot, such as [code]{"run": "Jog_Fwd"}[/code].
@export var clips: Dictionary[StringName, StringName] = {}


## What is wrong with it, in words.
func get_faults() -> PackedStringArray:
	var faults: PackedStringArray = []
	if library == null:
		return ["Its animations have no library."]
	for slot: StringName in clips:
		if String(slot) not in TraceurApi.get_slots():
			faults.append("\"%s\" is not a slot. They are: %s." % [slot, ", ".join(TraceurApi.get_slots())])
		elif not library.has_animation(clips[slot]):
			faults.append("The library has no animation \"%s\"." % clips[slot])
	return faults


# Returns the library's id for the set, or 0. A clip that cannot be baked costs only the clips, and not the model.
func _bake(skeleton: Skeleton3D, bones: PackedInt32Array, rig: Dictionary) -> int:
	for fault: String in get_faults():
		push_error("Traceur: " + fault)
	var defs: Array[Dictionary] = []
	for slot: StringName in TraceurApi.get_slots() if library != null else []:
		var clip: StringName = clips.get(slot, slot)
		if library.has_animation(clip):
			defs.append(_sample(library.get_animation(clip), skeleton, bones).merged({name = slot, rig = rig}))
	var id: int = TraceurApi.animations_create(defs) if not defs.is_empty() else 0
	if id == 0 and not defs.is_empty():
		push_error("Traceur: " + TraceurApi.get_error())
	for warning: String in TraceurApi.animations_get_warnings(id) if id != 0 else []:
		push_warning("Traceur: " + warning)
	return id


static func _sample(animation: Animation, skeleton: Skeleton3D, bones: PackedInt32Array) -> Dictionary:
	var count: int = maxi(2, roundi(animation.length * FRAME_RATE) + 1)
	var tracks: Dictionary[Vector2i, int] = {}
	for track: int in animation.get_track_count():
		if animation.track_is_enabled(track) and animation.track_get_key_count(track) > 0:
			var bone: int = skeleton.find_bone(animation.track_get_path(track).get_concatenated_subnames())
			tracks[Vector2i(bone, animation.track_get_type(track))] = track
	var frames: Array[Transform3D] = []
	frames.resize(count * bones.size())
	for joint: int in bones.size():
		var rest: Transform3D = skeleton.get_bone_rest(bones[joint])
		var parent: int = bones.find(skeleton.get_bone_parent(bones[joint]))
		var moves: int = tracks.get(Vector2i(bones[joint], Animation.TYPE_POSITION_3D), -1)
		var turns: int = tracks.get(Vector2i(bones[joint], Animation.TYPE_ROTATION_3D), -1)
		for frame: int in count:
			var time: float = animation.length * frame / (count - 1)
			var pose: Transform3D = rest
			if moves >= 0:
				pose.origin = animation.position_track_interpolate(moves, time) * skeleton.motion_scale
			if turns >= 0:
				pose.basis = Basis(animation.rotation_track_interpolate(turns,
						time)).scaled_local(rest.basis.get_scale())
			frames[frame * bones.size() + joint] = frames[frame * bones.size() + parent] * pose if parent >= 0 else pose
	return {frames = frames, frame_count = count, frame_rate = (count - 1) / animation.length, in_model_space = true}
