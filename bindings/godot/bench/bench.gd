extends SceneTree
## Times whole frames of one tick each, for crowds on the glTF level named after "--". docs/guides/godot.md has the
## method.

const Walker := preload("walker.gd")
const Mannequin := preload("res://addons/traceur/character/mannequin.gd")

const CHARACTERS: int = 500
# Blocks that are not measured, blocks that are, and the ticks of each.
const WARM_UP: int = 2
const BLOCKS: int = 9
const TICKS: int = 30
const ROWS: PackedStringArray = ["move_and_slide", "traceur", "traceur_parkour", "animation_tree", "traceur_posed"]

var _starts: PackedVector3Array = []
var _clips := AnimationLibrary.new()


func _initialize() -> void:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	if document.append_from_file("".join(OS.get_cmdline_user_args()), state) != OK:
		quit(2)
		return
	var level: Node = document.generate_scene(state)
	var bounds := AABB()
	await process_frame
	root.add_child(level)
	for mesh: MeshInstance3D in level.find_children("*", "MeshInstance3D", true, false):
		mesh.create_trimesh_collision()
		bounds = bounds.merge(mesh.global_transform * mesh.get_aabb())
	await physics_frame
	await physics_frame
	_find_starts(bounds)
	_make_clips()
	print(ProjectSettings.get_setting("physics/3d/physics_engine"), ", ", _starts.size(), " characters")
	for row: String in ROWS:
		await _measure(row)
	quit()


# On open floors that are flat enough to stand on.
func _find_starts(bounds: AABB) -> void:
	seed(1)
	var space: PhysicsDirectSpaceState3D = root.world_3d.direct_space_state
	var room := PhysicsShapeQueryParameters3D.new()
	room.shape = CapsuleShape3D.new()
	for attempt: int in CHARACTERS * 1000:
		var top: Vector3 = bounds.position + bounds.size * Vector3(randf(), randf_range(0.1, 1.1), randf())
		var hit: Dictionary = space.intersect_ray(PhysicsRayQueryParameters3D.create(top, top
				+ Vector3.DOWN * bounds.size.y * 2))
		if hit.is_empty() or hit.normal.y < 0.9:
			continue
		var place: Vector3 = hit.position
		room.transform.origin = place + Vector3.UP * 1.1
		if space.intersect_shape(room, 1).is_empty():
			_starts.append(place + Vector3.UP * 0.05)
		if _starts.size() == CHARACTERS:
			return


# Two cycles with a track of 30 keys for each of the mannequin's joints, as an imported walk and run have.
func _make_clips() -> void:
	for clip: StringName in [&"walk", &"run"]:
		var animation := Animation.new()
		animation.loop_mode = Animation.LOOP_LINEAR
		for bone: String in Traceur.names_of(TraceurApi.WORDS_BONE):
			var track: int = animation.add_track(Animation.TYPE_ROTATION_3D)
			animation.track_set_path(track, "Mannequin:" + bone)
			for key: int in 30:
				animation.rotation_track_insert_key(track, key / 30.0, Quaternion(Vector3.RIGHT, randf()))
		_clips.add_animation(clip, animation)


func _make_animated_walker() -> Walker:
	var blend := AnimationNodeBlendSpace1D.new()
	for clip: StringName in _clips.get_animation_list():
		var node := AnimationNodeAnimation.new()
		node.animation = clip
		blend.add_blend_point(node, blend.get_blend_point_count())
	var tree := AnimationTree.new()
	tree.add_animation_library(&"", _clips)
	tree.tree_root = blend
	tree.set(&"parameters/blend_position", 0.5)
	var walker := Walker.new()
	walker.add_child(Mannequin.make())
	walker.add_child(tree)
	return walker


func _make(row: String) -> PhysicsBody3D:
	if not row.begins_with("traceur"):
		return _make_animated_walker() if row == "animation_tree" else Walker.new()
	var character := TraceurCharacter.new()
	character.posing = TraceurCharacter.Posing.MODEL if row == "traceur_posed" else TraceurCharacter.Posing.NONE
	character.traverse = row == "traceur_parkour"
	return character


func _measure(row: String) -> void:
	var stage := Node3D.new()
	root.add_child(stage)
	if row.begins_with("traceur"):
		var world := TraceurWorld.new()
		world.characters_collide = false
		stage.add_child(world)
	var crowd: Array[PhysicsBody3D] = []
	for start: Vector3 in _starts:
		crowd.append(_make(row))
		crowd[-1].collision_layer = 2
		crowd[-1].position = start
		stage.add_child(crowd[-1])
	seed(2)
	var turns: Dictionary[int, Array] = {0: crowd}
	var times: PackedVector2Array = []
	var metres: float = 0
	for block: int in WARM_UP + BLOCKS:
		var before: PackedVector3Array = crowd.map(func(each: Node3D) -> Vector3: return each.position)
		var began: PackedInt64Array = [_processor_time(), Time.get_ticks_usec()]
		for tick: int in range(block * TICKS, (block + 1) * TICKS):
			for each: Node in turns.get(tick, []):
				each.set(&"move", Vector3.FORWARD.rotated(Vector3.UP, randf() * TAU))
				var next: Array = turns.get_or_add(tick + randi_range(60, 180), [])
				next.append(each)
			await process_frame
		times.append(Vector2(_processor_time() - began[0], Time.get_ticks_usec() - began[1]) / TICKS / 1000)
		for i: int in crowd.size():
			metres += (crowd[i].position - before[i]).slide(Vector3.UP).length()
			if crowd[i].position.y < _starts[i].y - 30:
				crowd[i].position = _starts[i]
	times = times.slice(WARM_UP)
	times.sort()
	var median: Vector2 = times[BLOCKS >> 1]
	print("  %-16s %7.2f ms a tick (%7.2f by the clock)  %5.1f m each" % [row, median.x, median.y,
			metres / crowd.size()])
	stage.free()


# Microseconds, of all the process's threads, since Jolt uses several. Other load on the machine does not count.
func _processor_time() -> int:
	var nanoseconds: int = 0
	for thread: String in DirAccess.get_directories_at("/proc/self/task"):
		nanoseconds += FileAccess.open("/proc/self/task/%s/schedstat" % thread,
				FileAccess.READ).get_line().get_slice(" ", 0).to_int()
	return roundi(nanoseconds / 1000.0)
