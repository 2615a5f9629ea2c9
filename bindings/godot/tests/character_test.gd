extends "case.gd"


func test_it_vaults_and_says_so() -> void:
	var box: StaticBody3D = add_obstacle()
	var hero: TraceurCharacter = spawn_runner()
	var started: Array[TraceurEvent] = record(hero.move_started)
	var ended: Array[TraceurEvent] = record(hero.move_ended)
	await hero.move_started
	check(hero.get_state() == &"vault" and not hero.get_holds().is_empty())
	await ticks(120)
	check(names_of(started) == "vault" and started[0].body == box and not ended[0].interrupted)
	check(hero.position.z < -6)
	check_near(-hero.basis.z, Vector3.FORWARD, 0.01)


func test_each_event_has_a_signal() -> void:
	check(TraceurCharacter.SIGNALS.size() == Traceur.names_of(TraceurApi.WORDS_EVENT).size())
	check(TraceurCharacter.SIGNALS.all(spawn().has_signal))


func test_rays_areas_and_rigid_bodies_see_it() -> void:
	var hero: TraceurCharacter = spawn({move = Vector3.FORWARD})
	var area: Area3D = add_box(Vector3(0, 1, -4), Vector3(2, 1, 4), Area3D.new())
	await ticks(50)
	hero.move = Vector3.ZERO
	await ticks(30)
	check(area.get_overlapping_bodies() == [hero])
	var hit: Dictionary = godot_ray(hero.position + Vector3.UP * 5, hero.position)
	check(hit.collider == hero)
	check_near(hit.position.y, 1.8, 0.05)
	hero.crouch = true
	await ticks(20)
	check_near(godot_ray(hero.position + Vector3.UP * 5, hero.position).position.y, 1.2, 0.05)
	var ball: RigidBody3D = add_body(RigidBody3D.new(), made(SphereShape3D.new(), {radius = 0.1}),
			{position = hero.position + Vector3.UP * 2, contact_monitor = true, max_contacts_reported = 1})
	check(await ball.body_entered == hero)


func test_setting_its_position_teleports_it() -> void:
	var hero: TraceurCharacter = spawn()
	hero.position = Vector3(5, 0, 5)
	hero.rotation.y = PI / 2
	var teleports: Array[TraceurEvent] = record(hero.teleported)
	await ticks(5)
	check_near(hero.get_view().position, Vector3(5, 0, 5), 0.03)
	check_near(-hero.basis.z, Vector3.LEFT, 0.01)
	check(teleports.size() == 1)
	hero.teleport(Vector3(1, 0, 1))
	check_near(hero.position, Vector3(1, 0, 1), 0.03)


func test_a_teleport_revives_it() -> void:
	var hero: TraceurCharacter = spawn()
	var deaths: Array[TraceurEvent] = record(hero.died)
	hero.damage(500)
	await ticks(2)
	check(deaths.size() == 1 and hero.get_state() == &"dead")
	hero.teleport(Vector3.RIGHT)
	check(hero.get_health() == 100)


func test_it_is_drawn_between_ticks() -> void:
	var hero: TraceurCharacter = spawn({move = Vector3.FORWARD})
	for i: int in 30:
		await get_tree().process_frame
		hero.get_global_transform_interpolated()
	var lag: float = hero.get_global_transform_interpolated().origin.z - hero.position.z
	check_near(lag, (1 - Engine.get_physics_interpolation_fraction()) * 4 / 60, 0.002)


func test_tuning_takes_effect_in_play() -> void:
	var tuning: TraceurTuning = made(TraceurTuning.new(), {run_speed = 2, air_jumps = 1})
	var hero: TraceurCharacter = spawn({tuning = tuning, move = Vector3.RIGHT})
	await ticks(30)
	check_near(hero.velocity, Vector3(2, 0, 0), 0.01)
	tuning.run_speed = 5
	await ticks(30)
	check_near(hero.velocity, Vector3(5, 0, 0), 0.01)
	check(TraceurApi.character_get_setting(hero.id, "controller.air_jumps") == 1)
	tuning.radius = 3
	expect_error("radius")
	await ticks(2)
	check_near(hero.get_view().capsule_radius, 0.3, 0.001)


func test_resources_start_with_the_defaults_of_the_library() -> void:
	var settings: Dictionary = TraceurTuning.new().get_settings()
	for setting: Dictionary in TraceurApi.get_settings():
		check_near(type_convert(settings[setting.key], TYPE_FLOAT), setting.preset, 1e-5, str(setting.key))
	for pair: Array in [[TraceurMoveTable.new(), TraceurApi.move_table_def_init()],
			[world, TraceurApi.world_def_init()]]:
		for key: String in pair[1]:
			if key in pair[0] and key != "scale":
				check_near(type_convert(pair[0][key], TYPE_FLOAT), type_convert(pair[1][key], TYPE_FLOAT), 1e-5, key)


func test_a_move_table_chooses_the_move() -> void:
	add_obstacle()
	var table := TraceurMoveTable.new()
	table.add_built_in_rows()
	table.rows.assign(table.rows.filter(func(row: TraceurMoveRow) -> bool: return row.kind == TraceurApi.MOVE_SLIDE))
	var hero: TraceurCharacter = spawn_runner({moves = table})
	await ticks(100)
	check(hero.position.z > -4)
	hero.moves = null
	await ticks(150)
	check(hero.position.z < -4)


func test_a_ladder_and_a_ledge() -> void:
	add_box(Vector3(0, 2, -4), Vector3(4, 4, 4))
	add_box(Vector3(0, 2, -12), Vector3(4, 4, 4))
	add_box(Vector3(0, 2, -8), Vector3(0.4, 4, 4))
	add_box(Vector3(0.7, 4, -8), Vector3(1, 8, 4))
	for path: Array in [["ladder", Vector3(0, 0, -2), Vector3(0, 4, -2)],
			["ledge", Vector3(0, 4, -5.6), Vector3(0, 4, -10.4)]]:
		var curve := Curve3D.new()
		path.slice(1).map(curve.add_point)
		add(TraceurPath.new(), {kind = path[0], curve = curve})
	var hero: TraceurCharacter = spawn({move = Vector3.FORWARD})
	var ended: Array[TraceurEvent] = record(hero.edge_ended)
	await ticks(620)
	check(names_of(ended) == "ladder ledge", names_of(ended))


func test_a_volume_forbids_parkour_until_it_is_freed() -> void:
	add_obstacle()
	var volume: TraceurVolume = add_box(Vector3(0, 1, -4), Vector3(9, 4, 3), TraceurVolume.new())
	var hero: TraceurCharacter = spawn_runner()
	var entered: Array[TraceurEvent] = record(hero.volume_started)
	await ticks(100)
	check(names_of(entered) == "no_traversal" and hero.position.z > -4)
	volume.free()
	await ticks(150)
	check(hero.position.z < -4)


func test_a_refusal_is_drawn_at_its_place() -> void:
	add_obstacle().set_meta(&"traceur_unclimbable", true)
	var hero: TraceurCharacter = spawn_runner({debug_draw = TraceurApi.DRAWING_REFUSAL})
	await ticks(90)
	var label: Label3D = world.find_children("*", "Label3D", true, false)[0]
	check("climb" in label.text and "climb" in hero.get_refusal(), label.text)
	check_near(label.global_position.z, -3.75, 0.3)
	hero.debug_draw = 0
	await ticks(3)
	check(world.find_children("*", "Label3D", true, false).is_empty())


func test_it_goes_on_from_the_middle_of_a_saved_vault() -> void:
	add_obstacle()
	var hero: TraceurCharacter = spawn_runner({name = "Hero"})
	var leaver: TraceurCharacter = spawn({position = Vector3(9, 0, 0)})
	await hero.move_started
	await ticks(10)
	var saved: PackedByteArray = world.save_state()
	await ticks(50)
	var wanted: Transform3D = hero.transform
	leaver.free()
	hero.free()
	await get_tree().process_frame
	# A new world and a new node, as after a restart.
	world.free()
	world = add(TraceurWorld.new())
	var newcomer: TraceurCharacter = spawn({position = Vector3(-9, 0, 0)})
	hero = spawn_runner({name = "Hero", position = Vector3(0, 0, 9)})
	check(world.load_state(saved) and hero.get_state() == &"vault")
	await ticks(50)
	check(hero.transform == wanted)
	check_near(newcomer.get_view().position, Vector3(-9, 0, 0), 0.03)
	check(not TraceurApi.world_raycast_characters(world.id, Vector3(9, 1, 3), Vector3(9, 1, -3), {}).hit)


func test_a_load_does_not_bring_back_an_old_input() -> void:
	var hero: TraceurCharacter = spawn({move = Vector3.FORWARD})
	await ticks(10)
	var saved: PackedByteArray = world.save_state()
	hero.move = Vector3.ZERO
	check(world.load_state(saved))
	await ticks(30)
	check_near(hero.velocity, Vector3.ZERO, 0.001)


func test_damaged_bytes_change_nothing() -> void:
	var hero: TraceurCharacter = spawn({move = Vector3.FORWARD})
	var saved: PackedByteArray = world.save_state()
	await ticks(30)
	var before: PackedByteArray = world.save_state()
	saved[-40] ^= 1
	check(not world.load_state(saved))
	expect_error("world_load")
	check(not world.load_state(var_to_bytes("junk")))
	expect_error("not from save_state")
	check(world.save_state() == before and hero.position.z < -1)


func test_nodes_may_come_and_go_in_any_order() -> void:
	var hero: TraceurCharacter = spawn({move = Vector3.FORWARD})
	remove_child(world)
	check(hero.world == null and hero.get_view().is_empty())
	add_child(world)
	await ticks(30)
	check(hero.position.z < -1)
	hero.process_mode = PROCESS_MODE_DISABLED
	var place: Vector3 = hero.position
	await ticks(10)
	check(hero.position == place)
	hero.process_mode = PROCESS_MODE_INHERIT
	hero.reparent(ground)
	hero.jumped.connect(func(_event: TraceurEvent) -> void: hero.queue_free())
	hero.jump()
	await ticks(5)
	check(not is_instance_valid(hero))


func test_time_scale_slows_it() -> void:
	Engine.time_scale = 0.5
	for i: int in 21:
		await get_tree().physics_frame
	Engine.time_scale = 1
	check_near(TraceurApi.world_get_tick(world.id), 10, 1)


func test_bad_calls_are_errors_and_not_crashes() -> void:
	var hero: TraceurCharacter = spawn()
	check(not hero.launch(Vector3(NAN, 0, 0)))
	expect_error("character_launch")
	check(TraceurApi.character_get(Vector4i(1, 2, 3, 4)).is_empty())
	expect_error("character_get")
	TraceurApi.character_set_input(hero.id, {jmup = true})
	expect_error("no key jmup")
	TraceurApi.character_set_input(hero.id, {move = "north"})
	expect_error("move: north is not a Vector2")
	TraceurApi.scene_add_body(world.scene_id, {vertices = [Vector3.ZERO], indices = [0, 0], triangle_count = 9})
	expect_error("indices must have 27 items")
	hero.team = "x".repeat(99)
	expect_error("character_set_team")
	await ticks(2)
	check(hero.is_on_floor() and hero.team == "player")


func test_a_wrong_set_up_has_warnings() -> void:
	var hero: TraceurCharacter = spawn()
	check(hero._get_configuration_warnings().is_empty(), hero._get_configuration_warnings())
	var wrong := TraceurCharacter.new()
	var snake := Skeleton3D.new()
	snake.add_bone("tail")
	wrong.add_child(snake)
	Traceur.assign(wrong, {collision_mask = 0, tuning = made(TraceurTuning.new(), {radius = 2}),
			behavior = made(TraceurBehavior.new(), {xml = "<root"})})
	var warnings: String = "\n".join(wrong._get_configuration_warnings())
	for word: String in ["mask", "radius", "Bone Map", "the tree"]:
		check(word in warnings, warnings)
	for node: Node in [wrong, TraceurWorld.new(), TraceurPath.new(), TraceurCamera.new(), TraceurPlayerInput.new(),
			TraceurPose.new()]:
		check(node.call(&"_get_configuration_warnings"), node)
		node.free()


func test_the_player_scene_follows_its_actions() -> void:
	add_obstacle()
	var player: TraceurCharacter = add((load("res://addons/traceur/player.tscn") as PackedScene).instantiate())
	var started: Array[TraceurEvent] = record(player.move_started)
	var camera: Camera3D = get_viewport().get_camera_3d()
	for action: StringName in [&"traceur_forward", &"traceur_jump"]:
		Input.action_press(action)
	await ticks(200)
	for action: StringName in [&"traceur_forward", &"traceur_jump"]:
		Input.action_release(action)
	check(names_of(started) == "vault")
	check(camera.is_position_in_frustum(player.position + Vector3.UP)
			and camera.position.distance_to(player.position) < 7)
