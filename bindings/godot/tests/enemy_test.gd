extends "case.gd"

const TREE: String = """<root BTCPP_format="4"><BehaviorTree ID="main"><Sequence>
<Count to="3" reached="{count}"/><MoveTo place="{home}"/><Wait seconds="99"/></Sequence></BehaviorTree></root>"""


class Count extends TraceurTask:
	var caller: TraceurCharacter

	func _init() -> void:
		name = "Count"
		ports = {to = TraceurApi.VALUE_TYPE_NUMBER, reached = TraceurApi.VALUE_TYPE_NUMBER}
		outputs = ["reached"]

	func _tick(task: TraceurTaskCall) -> TraceurApi.NodeStatus:
		caller = task.character
		task.remember(0, task.recall(0) + 1)
		task.set_port("reached", task.recall(0))
		return TraceurApi.NODE_STATUS_RUNNING if task.recall(0) < task.get_port("to") \
				else TraceurApi.NODE_STATUS_SUCCESS


class Rise extends TraceurMode:
	var exits: Array[bool] = []

	func _step(mode: TraceurModeCall) -> void:
		mode.velocity = Vector3.UP * 2
		mode.move_and_slide()
		mode.remember(15, mode.position.y)

	func _exit(_mode: TraceurModeCall, interrupted: bool) -> void:
		exits.append(interrupted)


func _demo() -> Node3D:
	world.free()
	ground.free()
	var demo: Node3D = add((load("res://rooftops.tscn") as PackedScene).instantiate())
	demo.get_node("Player/Input").free()
	world = demo.get_node("TraceurWorld")
	return demo


func test_go_to_finds_a_way_over() -> void:
	add_box(Vector3(0, 0.5, -4), Vector3(60, 1, 0.5))
	var hero: TraceurCharacter = spawn()
	var reached: Array[TraceurEvent] = record(hero.goal_reached)
	await ticks(1)
	check(hero.load_navigation(hero.bake_navigation()) and hero.set_pose_rate(20))
	hero.go_to(Vector3(2, 0, -9))
	await ticks(400)
	check(reached.size() == 1)
	check_near(hero.position, Vector3(2, 0, -9), 0.5)


func test_each_built_in_tree_attacks() -> void:
	for tree: String in ["melee", "ranged"]:
		var victim: TraceurCharacter = spawn({position = Vector3(0, 0, -5.5)})
		var enemy: TraceurCharacter = spawn({team = "enemies",
				behavior = made(TraceurBehavior.new(), {built_in = tree})})
		var blows: Array[TraceurEvent] = record(victim.damaged)
		await ticks(300)
		check(blows[0].other == enemy and victim.get_health() < 100 and enemy.get_key("target") in [victim, null], tree)
		check(enemy.find_children("*", "MeshInstance3D", true, false).size() > 2, "its weapon is drawn")
		victim.free()
		enemy.free()


func test_a_tree_file_with_a_task_in_gdscript() -> void:
	FileAccess.open("res://tests/tree.xml", FileAccess.WRITE).store_string(TREE)
	var behavior: TraceurBehavior = made(TraceurBehavior.new(), {file = "res://tests/tree.xml"})
	# As in an exported game, which has the resource and not the file.
	ResourceSaver.save(behavior, "res://tests/tree.tres")
	DirAccess.remove_absolute("res://tests/tree.xml")
	behavior = load("res://tests/tree.tres")
	var count := Count.new()
	behavior.tasks = [count]
	var enemy: TraceurCharacter = spawn({behavior = behavior})
	enemy.set_key("home", Vector3(3, 0, 0))
	await ticks(240)
	check(enemy.get_key("count") == 3.0 and count.caller == enemy)
	check_near(enemy.position, Vector3(3, 0, 0), 0.6)


func test_a_weapon_and_a_hit_rule() -> void:
	var axe: TraceurWeapon = made(TraceurWeapon.new(), {name = "axe"})
	axe.attacks = [made(TraceurAttack.new(), {damage = 7})]
	var hero: TraceurCharacter = spawn({weapons = [axe] as Array[TraceurWeapon]})
	var victim: TraceurCharacter = spawn({team = "enemies", position = Vector3(0, 0, -1.2)})
	world.hit_rule = func(blow: TraceurBlow) -> void:
		check(blow.attacker == hero and blow.target == victim and blow.weapon == &"axe")
		blow.damage *= 3
	hero.equip("axe")
	await ticks(60)
	hero.attack()
	await ticks(60)
	check_near(victim.get_health(), 79.0, 0.001)


func test_a_weapon_is_saved_whole() -> void:
	var bow: TraceurWeapon = made(TraceurWeapon.new(TraceurApi.WEAPON_KIND_BOW), {name = "sword", arrow_gravity = 0})
	ResourceSaver.save(bow, "res://tests/bow.tres")
	var loaded: TraceurWeapon = load("res://tests/bow.tres")
	check(loaded != bow and loaded.kind == bow.kind and loaded.name == "sword" and loaded.arrow_gravity == 0)
	check_near(loaded.length, bow.length, 1e-5)


func test_a_mode_ends_when_its_node_goes() -> void:
	var rise: Rise = add(Rise.new(), {name = "Rise"})
	var hero: TraceurCharacter = spawn()
	check(hero.enter_mode("rise"))
	await ticks(30)
	check(hero.get_state() == &"rise")
	check_near(hero.position.y, 1.0, 0.06)
	check_near(TraceurApi.character_get_mode_memory(hero.id, "rise", 128).decode_double(120), hero.position.y, 0.001)
	remove_child(rise)
	await ticks(60)
	check(rise.exits == [true] and hero.is_on_floor(), rise.exits)
	rise.free()


func test_the_demo_is_run_from_end_to_end() -> void:
	var player: TraceurCharacter = _demo().get_node("Player")
	var events: Array[TraceurEvent] = []
	for source: Signal in [player.move_started, player.edge_started, player.mode_started, player.damaged]:
		source.connect(func(event: TraceurEvent) -> void: events.append(event))
	Traceur.assign(player, {move = Vector3.FORWARD, traverse = true})
	while player.get_health() == 100 and TraceurApi.world_get_tick(world.id) < 2400:
		player.move = Vector3.FORWARD if player.position.z > -72 else Vector3.ZERO
		await ticks(1)
	check(RegEx.create_from_string("^vault hurdle leap .*climb ladder zip_line .*(sword|bow)").search(
			names_of(events)), names_of(events))


func test_the_lift_of_the_demo_carries_the_player_up() -> void:
	var player: TraceurCharacter = _demo().get_node("Player")
	player.teleport(Vector3(3.8, 2.25, -34.75))
	await ticks(330)
	check_near(player.position.y, 7.22, 0.05)


func test_an_agent_takes_the_zip_line() -> void:
	var player: TraceurCharacter = _demo().get_node("Player")
	var modes: Array[TraceurEvent] = record(player.mode_started)
	player.teleport(Vector3(2, 7.2, -39))
	player.go_to(Vector3(2, 0, -66))
	await ticks(600)
	check(names_of(modes) == "zip_line" and player.position.z < -62, player.position)
