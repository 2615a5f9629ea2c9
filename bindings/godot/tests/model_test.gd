extends "case.gd"

const Mannequin := preload("res://addons/traceur/character/mannequin.gd")


## Notes where the bones are when its turn comes, in the world.
class Spy extends SkeletonModifier3D:
	var places: Dictionary[String, Vector3] = {}

	func _process_modification_with_delta(_delta: float) -> void:
		var skeleton: Skeleton3D = get_skeleton()
		for bone: int in skeleton.get_bone_count():
			places[skeleton.get_bone_name(bone)] = skeleton.global_transform * skeleton.get_bone_global_pose(
					bone).origin


func _ready() -> void:
	super()
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


# The mannequin's figure as another tool might export it: in centimetres, Z up, children first, with turned bones.
func _foreign_skeleton(names: PackedStringArray) -> Skeleton3D:
	var skeleton := Skeleton3D.new()
	var joints: Array = TraceurApi.rig_get_joints(0)
	var last: int = joints.size() - 1
	var rests: Array[Transform3D] = []
	for i: int in joints.size():
		skeleton.add_bone(names[last - i])
		var place: Vector3 = joints[i].bind.origin
		rests.append(Transform3D(Basis(Vector3(0.6, 0, 0.8), i), place.rotated(Vector3.RIGHT, PI / 2) * 100))
	for i: int in joints.size():
		var parent: int = joints[i].parent
		skeleton.set_bone_parent(last - i, last - parent if parent >= 0 else -1)
		skeleton.set_bone_rest(last - i, rests[parent].inverse() * rests[i] if parent >= 0 else rests[i])
	skeleton.reset_bone_poses()
	skeleton.basis = Basis(Vector3.RIGHT, -PI / 2) * 0.01
	return skeleton


func _spawn_as(model: Node3D, values: Dictionary) -> TraceurCharacter:
	var hero := TraceurCharacter.new()
	hero.add_child(model)
	return add(hero, values)


func _spy_on(hero: TraceurCharacter) -> Spy:
	var spy := Spy.new()
	hero.find_children("*", "Skeleton3D", true, false)[0].add_child(spy)
	return spy


func _check_planted_hand(hero: TraceurCharacter, hands: PackedStringArray) -> void:
	var spy: Spy = _spy_on(hero)
	var plant: TraceurEvent = await hero.hand_plant
	await ticks(3)
	check_near(spy.places[hands[int(plant.name == &"hand_r")]], plant.place, 0.2, "the hand")
	check_near(plant.place.y, 1.0, 0.05)


func test_the_mannequin_has_the_pose_of_the_library() -> void:
	var hero: TraceurCharacter = spawn({move = Vector3.RIGHT, tuning = made(TraceurTuning.new(), {height = 2.2})})
	var spy: Spy = _spy_on(hero)
	await ticks(40)
	await spy.modification_processed
	var joints: Array = TraceurApi.character_get_joints(hero.id, 0)
	var names: PackedStringArray = Traceur.names_of(TraceurApi.WORDS_BONE)
	for i: int in joints.size():
		check_near(spy.places[names[i]], joints[i].origin + TraceurApi.character_get_pose(hero.id).origin, 0.001,
				names[i])


func test_a_skeleton_is_mapped_without_help() -> void:
	add_obstacle()
	var hero: TraceurCharacter = _spawn_as(_foreign_skeleton(Traceur.names_of(TraceurApi.WORDS_BONE)),
			{move = Vector3.FORWARD, traverse = true})
	await _check_planted_hand(hero, ["hand_l", "hand_r"])


func test_a_bone_map_wins_over_names() -> void:
	add_obstacle()
	var names: PackedStringArray = Traceur.names_of(TraceurApi.WORDS_BONE)
	var map: BoneMap = made(BoneMap.new(), {profile = SkeletonProfileHumanoid.new()})
	var parts: Dictionary[String, String] = {Shoulder = "clavicle", UpperArm = "upper_arm", LowerArm = "forearm",
			Hand = "hand",
			UpperLeg = "thigh", LowerLeg = "shin", Foot = "foot", Toes = "toes"}
	# Every name says the wrong side.
	for i: int in names.size():
		names[i] = names[i].left(-1) + {_l = "r", _r = "l"}.get(names[i].right(2), names[i].right(1))
	for part: String in parts:
		map.set_skeleton_bone_name("Left" + part, parts[part] + "_r")
		map.set_skeleton_bone_name("Right" + part, parts[part] + "_l")
	var hero: TraceurCharacter = _spawn_as(_foreign_skeleton(names),
			{bone_map = map, move = Vector3.FORWARD, traverse = true})
	await _check_planted_hand(hero, ["hand_r", "hand_l"])


func test_a_library_replaces_a_clip() -> void:
	var waving := Animation.new()
	var track: int = waving.add_track(Animation.TYPE_ROTATION_3D)
	waving.track_set_path(track, ^"Skeleton:upper_arm_l")
	waving.rotation_track_insert_key(track, 0, Quaternion(Vector3.BACK, 2.6))
	var library := AnimationLibrary.new()
	library.add_animation(&"Wave", waving)
	var clips := TraceurAnimations.new()
	clips.library = library
	clips.clips = {idle = &"Wave"}
	var spy: Spy = _spy_on(_spawn_as(Mannequin.make(), {animations = clips}))
	await ticks(40)
	check(spy.places.hand_l.y > 1.7 and spy.places.hand_r.y < 1.1, spy.places)


func test_without_posing_the_model_is_left_alone() -> void:
	add_obstacle()
	var model: Skeleton3D = Mannequin.make()
	var hero: TraceurCharacter = _spawn_as(model,
			{posing = TraceurCharacter.Posing.NONE, move = Vector3.FORWARD, traverse = true})
	await hero.move_started
	check(hero.get_state() == &"vault" and hero.find_children("*", "TraceurPose", true, false).is_empty())
	check(hero.get_holds().any(func(hold: Dictionary) -> bool: return hold.point.y > 0.99 and hold.point.y < 1.01))


func test_a_skeleton_that_is_no_humanoid_is_an_error() -> void:
	var snake := Skeleton3D.new()
	snake.add_bone("tail")
	var hero: TraceurCharacter = _spawn_as(snake, {move = Vector3.FORWARD})
	expect_error("cannot be posed")
	await ticks(30)
	check(hero.position.z < -1)


func test_real_models_vault() -> void:
	add_obstacle()
	var hands: Dictionary[String, PackedStringArray] = {"quaternius_mannequin.glb": ["hand_l", "hand_r"],
			"kaykit_knight.glb": ["hand.l", "hand.r"]}
	for file: String in hands:
		var model: Node3D = real_scene("characters/" + file)
		if model == null:
			return
		var hero: TraceurCharacter = _spawn_as(model, {move = Vector3.FORWARD, traverse = true})
		await _check_planted_hand(hero, hands[file])
		hero.free()


func test_a_real_library_gives_its_own_roll() -> void:
	var model: Node3D = real_scene("clips/AnimationLibrary_Godot_Standard.gltf")
	if model == null:
		return
	var clips := TraceurAnimations.new()
	clips.library = (model.get_node("AnimationPlayer") as AnimationPlayer).get_animation_library(&"")
	clips.clips = {idle = &"Idle_Loop", walk = &"Walk_Loop", run = &"Jog_Fwd_Loop", roll = &"Roll_RM"}
	var seconds: Array[float] = []
	for hero: TraceurCharacter in [_spawn_as(model, {animations = clips}), spawn({position = Vector3.RIGHT * 5})]:
		hero.teleport(hero.position + Vector3.UP * 5)
		hero.move = Vector3.FORWARD
		hero.move_started.connect(func(_event: TraceurEvent) -> void:
				seconds.append(TraceurApi.character_get_plan(hero.id).seconds))
	await ticks(90)
	check(seconds.size() == 2 and absf(seconds[0] - seconds[1]) > 0.1, seconds)
