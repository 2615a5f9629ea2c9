@tool
class_name TraceurCharacter
extends TraceurCharacterBase
## A character that runs, vaults, climbs and fights on the level of a [TraceurWorld].
##
## Steer it with [member move] and [member traverse], send it with [method go_to], or give it a [member behavior]. Its
## origin is at its feet, and it faces -Z. Setting its position teleports it. It needs no collision shape: areas, rays
## and rigid bodies see its capsule on [member CollisionObject3D.collision_layer]. It collides with the level's bodies
## in [member CollisionObject3D.collision_mask], which is read as it enters the tree.[br][br]
## It poses the first [Skeleton3D] among its descendants, or else a mannequin.

## It has been put in its world: on entering the tree, or by [method TraceurWorld.load_state].
signal spawned

## What moves the model.
enum Posing {
	MODEL, ## Traceur poses the model, or a mannequin if there is none.
	NONE, ## Nothing is posed or added: for your own [AnimationTree], or for a server.
}

const Definition := preload("../world/definition.gd")
const Mannequin := preload("mannequin.gd")
const Rig := preload("rig.gd")
const WeaponModels := preload("weapon_models.gd")

const DEFAULT_HEIGHT: float = 1.8

## Its size and speeds. Without it, the defaults.
@export var tuning: TraceurTuning:
	set(value):
		_watch(tuning, value)
		tuning = value
		_retune()
## Which obstacles it takes, and how. Without it, the built-in moves.
@export var moves: TraceurMoveTable:
	set(value):
		_watch(moves, value)
		moves = value
		_retune()

@export_group("Model")
## It and the rest of this group are read as the character enters the tree.
@export var posing: Posing = Posing.MODEL:
	set(value):
		posing = value
		_preview()
## Which bone is which, for a skeleton whose bones are not found without help. Its profile is the humanoid one.
@export var bone_map: BoneMap:
	set(value):
		bone_map = value
		update_configuration_warnings()
## Clips for the model's skeleton, which replace built-in motions.
@export var animations: TraceurAnimations:
	set(value):
		animations = value
		update_configuration_warnings()
## Multiplies the mannequin's colours.
@export_color_no_alpha var tint: Color = Color.WHITE:
	set(value):
		tint = value
		_preview()

@export_group("Combat")
## Characters on different teams are hostile.
@export var team: String = "player":
	set(value):
		if world == null or TraceurApi.character_set_team(id, value):
			team = value
## The health with which it spawns.
@export_range(1, 1000, 1, "or_greater") var full_health: float = 100
## Up to 8. It also carries the built-in ones that its [member behavior] equips.
@export var weapons: Array[TraceurWeapon] = []:
	set(value):
		weapons = value
		if world != null:
			TraceurApi.character_set_weapons(id, _ids_of(_make_weapons()))
			TraceurCrowd.forget_weapons(id)

@export_group("Enemy")
## With one, it drives itself.
@export var behavior: TraceurBehavior:
	set(value):
		behavior = value
		update_configuration_warnings()
		if world != null:
			_apply_behavior()
## Its behaviour walks round the points of this curve.
@export var patrol: Path3D

@export_group("Debug")
## Lines and labels to draw in play. "Refusal" shows why the last move was refused, at its place.
@export_flags("Capsule") var debug_draw: int = 0:
	set(value):
		debug_draw = value
		if world != null and value != 0:
			world._drawing.wanted[id] = value
		elif world != null:
			world._drawing.wanted.erase(id)

## Where to go, in the world's axes. Its length, up to 1, is the share of the gait's speed. It holds until it is
## changed.
var move: Vector3:
	set(value):
		move = value
		_set_input("move", Vector2(value.x, value.z).limit_length())
## The way to face, in the world's axes. With zero it faces the way that it moves.
var face: Vector3:
	set(value):
		face = value
		_set_input("face", Vector2(value.x, value.z))
## Walk, run or sprint.
var gait: TraceurApi.Gait = TraceurApi.GAIT_RUN:
	set(value):
		gait = value
		_set_input("gait", value)
## While this is true, it takes any parkour move that it is heading into.
var traverse: bool:
	set(value):
		traverse = value
		_set_input("traverse", value)
## It stays crouched where there is no room to stand.
var crouch: bool:
	set(value):
		crouch = value
		_set_input("crouch", value)
## Set it while the jump button is up, and a jump stops rising sooner.
var cut_jump: bool:
	set(value):
		cut_jump = value
		_set_input("cut_jump", value)
## Draws the bow, which shoots when this goes false.
var draw_bow: bool:
	set(value):
		draw_bow = value
		_set_input("draw", value)
## The place that an arrow or a warp is aimed at. With [constant Vector3.INF], straight ahead.
var aim: Vector3 = Vector3.INF:
	set(value):
		aim = value
		_set_input("aim", value if value.is_finite() else Vector3.ZERO)
		_set_input("has_aim", value.is_finite())

## Its own velocity, without that of a body that carries it. Setting it ends a move.
var velocity: Vector3:
	get:
		return get_view().get("velocity", Vector3.ZERO)
	set(value):
		TraceurApi.character_set_velocity(id, value)
## Null until it is in the tree with a world.
var world: TraceurWorld
## For [TraceurApi].
var id: Vector4i
## [member id], in a list.
var ids: Array[Vector4i]:
	get:
		return [id]

var _held: Dictionary = {}
var _capsule := CapsuleShape3D.new()
var _shape_owner: int
var _rig: Rig
var _mannequin: Skeleton3D
var _weapon_nodes: Array[Node3D] = []


func _init() -> void:
	sync_to_physics = false
	_shape_owner = create_shape_owner(self)
	shape_owner_add_shape(_shape_owner, _capsule)


# These are notifications so that a subclass may have its own _ready() and the rest.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_POST_ENTER_TREE when not Engine.is_editor_hint():
			TraceurWorld._enrol(self)
			_complain_if_alone.call_deferred()
		NOTIFICATION_POST_ENTER_TREE:
			add_to_group(TraceurWorld.MEMBERS)
			_preview()
		NOTIFICATION_CHILD_ORDER_CHANGED:
			_preview()
		NOTIFICATION_EXIT_TREE:
			_leave()
		NOTIFICATION_DISABLED, NOTIFICATION_ENABLED when world != null:
			TraceurApi.character_set_asleep(id, what == NOTIFICATION_DISABLED)


func _validate_property(property: Dictionary) -> void:
	if property.name == "debug_draw":
		var flags: PackedStringArray = []
		for constant: String in ClassDB.class_get_enum_constants(&"TraceurApi", &"Drawing"):
			if constant != "DRAWING_ALL":
				flags.append("%s:%d" % [constant.trim_prefix("DRAWING_").capitalize(),
						ClassDB.class_get_integer_constant(&"TraceurApi", constant)])
		property.hint_string = ",".join(flags)
	elif str(property.name).get_slice("_", 0) in ["sync", "constant", "axis"]:
		# What a body inherits for being moved in other ways.
		property.usage = PROPERTY_USAGE_NONE


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = []
	if owner != null and owner is not TraceurWorld and owner.find_children("*", "TraceurWorld", true, false).is_empty():
		warnings.append("It moves only while there is a TraceurWorld in the tree. Add one to the level.")
	if collision_mask == 0:
		warnings.append("Its collision mask is empty, so it falls through everything.")
	if not scale.is_equal_approx(Vector3.ONE):
		warnings.append("Its scale is not used. Set the height of its Tuning.")
	if not find_children("*", "CollisionShape3D", false).is_empty():
		warnings.append("It makes its own capsule from its Tuning, so it needs no CollisionShape3D.")
	warnings.append(Traceur.error_of(_make_moves))
	var no_table := Definition.new(0, "move_table")
	warnings.append(Traceur.error_of(
			func() -> void: Definition.new(TraceurApi.planner_create(_tuning_def(no_table)), "planner")))
	for weapon: TraceurWeapon in weapons.filter(is_instance_valid):
		warnings.append(Traceur.error_of(
				func() -> void: Definition.new(TraceurApi.weapon_create(weapon._to_def()), "weapon")))
	var skeleton: Skeleton3D = _find_skeleton()
	if skeleton != null and posing == Posing.MODEL:
		warnings.append(Rig.fault_of(skeleton, bone_map))
	if animations != null:
		warnings.append_array(animations.get_faults() if skeleton != null
				else PackedStringArray(["Its animations need a model with a Skeleton3D."]))
	# A task that names itself in its script has no name in the editor.
	if behavior != null and behavior.tasks.all(func(task: TraceurTask) -> bool: return task == null or task.name != ""):
		warnings.append(Traceur.error_of(behavior._make_tree))
	while warnings.has(""):
		warnings.erase("")
	return warnings


## All that the last tick left, with the keys of [method TraceurApi.character_get]. It is empty outside a world.
func get_view() -> Dictionary:
	return TraceurApi.character_get(id) if world != null else {}


## Such as "idle", "move", "fall", "vault", "hang" or "dead"; or in a [TraceurMode], its name.
func get_state() -> StringName:
	var view: Dictionary = get_view()
	var state: int = view.get("state", TraceurApi.STATE_IDLE)
	return view.mode if state == TraceurApi.STATE_CUSTOM else TraceurApi.name_of(TraceurApi.WORDS_STATE, state)


## Whether it stands on the ground.
func is_on_floor() -> bool:
	return get_view().get("grounded", false)


## From 0 to [member full_health].
func get_health() -> float:
	return get_view().get("health", full_health)


## When it stands.
func get_height() -> float:
	return tuning.height if tuning != null else DEFAULT_HEIGHT


## Where the move under way puts each hand and foot, for your own IK. See [method TraceurApi.character_get_holds].
func get_holds() -> Array:
	return TraceurApi.character_get_holds(id)


## The move that [member traverse] would take now, such as "vault", for a prompt; or an empty name.
func preview_move() -> StringName:
	var preview: Dictionary = TraceurApi.character_preview(id)
	var kind: int = preview.get("move", 0)
	return TraceurApi.name_of(TraceurApi.WORDS_MOVE, kind) if preview.get("has_move") else ""


## Why it last could not move over an obstacle, in words; or "".
func get_refusal() -> String:
	for refusal: Dictionary in TraceurApi.character_get_refusals(id):
		return TraceurApi.refusal_describe(refusal)
	return ""


## Presses the jump button. This and the other presses are kept until a tick has seen them.
func jump() -> void:
	_press("jump", true)


## Lets go of an edge or a ladder, or lets itself down into a hang.
func drop() -> void:
	_press("drop", true)


## Swings the blade in hand, or casts the warp.
func attack() -> void:
	_press("attack", true)


## Dodges backward.
func backstep() -> void:
	_press("backstep", true)


## Takes the weapon of this name, or puts it away if it is in hand. "none" puts any away.
func equip(weapon: String) -> void:
	_press("equip", weapon)


## Puts it at [param place], or at the nearest free place. It keeps its facing, stops, and is revived if it was dead.
func teleport(place: Vector3) -> bool:
	return TraceurApi.character_teleport(id, place, Traceur.yaw_of(global_basis)) and TraceurCrowd.sync(id)


## Throws it into the air with [param new_velocity].
func launch(new_velocity: Vector3) -> bool:
	return TraceurApi.character_launch(id, new_velocity)


## Adds to its velocity.
func add_impulse(change: Vector3) -> bool:
	return TraceurApi.character_add_impulse(id, change)


## Makes it a ragdoll, and adds to its velocity. It gets up once it has come to rest.
func knock_down(change: Vector3 = Vector3.ZERO) -> bool:
	return TraceurApi.character_knock_down(id, change)


## Takes health, and pushes it by [param push] metres. The world's [member TraceurWorld.hit_rule] is asked first.
func damage(amount: float, attacker: TraceurCharacter = null, push: Vector3 = Vector3.ZERO) -> bool:
	return TraceurApi.character_damage(id, {amount = amount, push = push, attacker = attacker.id if attacker
			else Vector4i.ZERO})


## Gives back health.
func heal(amount: float) -> bool:
	return TraceurApi.character_heal(id, amount)


## Forbids an action or a move, such as "jump" or "climb", until there has been an [method unlock] for each lock.
func lock(action: String) -> bool:
	return TraceurApi.character_lock(id, action)


## Undoes one [method lock].
func unlock(action: String) -> bool:
	return TraceurApi.character_unlock(id, action)


## Puts it in a [TraceurMode], without asking that one's rule.
func enter_mode(mode: String) -> bool:
	return TraceurApi.character_enter_mode(id, mode)


## Finds its own way to within [param radius] of [param place], with no baking. It ends with
## [signal TraceurCharacterBase.goal_reached] or [signal TraceurCharacterBase.goal_failed].
func go_to(place: Vector3, radius: float = 0.2, parkour: bool = true) -> bool:
	return TraceurApi.character_go_to(id, {place = place, radius = radius, gait = gait, parkour = parkour})


## Moves the goal of [method go_to]. It is cheap enough for every tick.
func move_goal(place: Vector3) -> bool:
	return TraceurApi.character_move_goal(id, place)


## Forgets the goal of [method go_to].
func stop() -> bool:
	return TraceurApi.character_stop(id)


## Builds its navmesh now, so that nobody like it waits for that. The bytes are for [method load_navigation].
func bake_navigation() -> PackedByteArray:
	if not TraceurApi.character_build_navigation(id, []):
		return PackedByteArray()
	return TraceurApi.character_save_navigation(id, [])


## As [method bake_navigation], from its bytes. It pushes an error if the character or the level differs.
func load_navigation(bytes: PackedByteArray) -> bool:
	return TraceurApi.character_load_navigation(id, bytes)


## A level of detail for one who is posed and far away: poses in a second, from 10 up; or 0 for every tick.
func set_pose_rate(rate: float) -> bool:
	return TraceurApi.character_set_pose_rate(id, rate)


## Sets a key of its behaviour's blackboard to a bool, an int, a float, a name, a [Vector3], a character or null.
func set_key(key: String, value: Variant) -> bool:
	return TraceurApi.character_set_key(id, key, TraceurTaskCall._pack(value))


## The value of a key of its behaviour's blackboard, or null.
func get_key(key: String) -> Variant:
	return TraceurTaskCall._unpack(TraceurApi.character_get_key(id, key))


func _set_input(key: String, value: Variant) -> void:
	if _held.get(key) == value:
		return
	var next: Dictionary = _held.merged({key: value}, true)
	if world == null or TraceurApi.character_set_input(id, next):
		_held = next


func _press(key: String, value: Variant) -> void:
	if world != null:
		TraceurApi.character_set_input(id, _held.merged({key: value}))


func _complain_if_alone() -> void:
	if is_inside_tree() and TraceurWorld.of(self) == null:
		push_warning("Traceur: %s cannot move until there is a TraceurWorld in the tree." % get_path())


func _join(new_world: TraceurWorld) -> void:
	world = null
	new_world._level.flush()
	# The library does its colliding. Others still see it, since their own masks decide that.
	PhysicsServer3D.body_set_collision_mask(get_rid(), 0)
	# The extension moves the body with the node. Only Godot's debug shapes need the notification.
	set_notify_transform(get_tree().debug_collisions_hint)
	_dress()
	var table: Definition = _make_moves()
	var carried: Array[Definition] = _make_weapons()
	var def: Dictionary = {position = global_position, yaw = Traceur.yaw_of(global_basis), health = full_health,
			layers = collision_mask, team = team, tuning = _tuning_def(table), weapons = _ids_of(carried),
			animations = _rig.animations.id if _rig != null else 0}
	var error: String = Traceur.error_of(func() -> void: id = TraceurApi.world_spawn(new_world.id, def))
	if error != "":
		push_error("Traceur: %s cannot be spawned: %s" % [get_path(), error])
		return
	world = new_world
	_apply_settings()
	if behavior != null:
		_apply_behavior()
	if not can_process() and not get_tree().paused:
		TraceurApi.character_set_asleep(id, true)
	_rebind([id])


func _rebind(saved: Array[Vector4i]) -> void:
	id = saved[0]
	TraceurWorld._characters[id] = self
	debug_draw = debug_draw
	TraceurCrowd.add(id, self, _capsule, _shape_owner)
	if _rig != null and posing == Posing.MODEL:
		TraceurCrowd.set_rig(id, _rig.definition.id, _rig.bones, _rig.offsets)
	TraceurCrowd.sync(id)
	# A load brings back the input that was held then.
	if behavior == null:
		TraceurApi.character_set_input(id, _held)
	spawned.emit()


func _discard() -> void:
	TraceurCrowd.remove(id)
	TraceurWorld._characters.erase(id)
	world._drawing.wanted.erase(id)
	id = Vector4i.ZERO


func _leave() -> void:
	if world != null:
		TraceurApi.character_remove(id)
		_discard()
		set_notify_transform(true)
		world = null


func _watch(old: Resource, new: Resource) -> void:
	if old != null:
		old.changed.disconnect(_retune)
	if new != null:
		new.changed.connect(_retune)


func _retune() -> void:
	_preview()
	if world != null:
		var table: Definition = _make_moves()
		if table.id != 0 and TraceurApi.character_tune(id, _tuning_def(table)):
			_apply_settings()


func _make_moves() -> Definition:
	var def: Dictionary = moves._to_def() if moves != null else {}
	def.merge({scale = get_height() / DEFAULT_HEIGHT, animations = _rig.animations.id if _rig != null else 0})
	return Definition.new(TraceurApi.move_table_create(def), "move_table")


# Those settings that the library's struct has, so that it is spawned at its own size.
func _tuning_def(table: Definition) -> Dictionary:
	var def: Dictionary = {moves = table.id}
	for key: String in TraceurApi.tuning_init(1) if tuning != null else {}:
		if key in tuning:
			def[key] = tuning.get(key)
	return def


func _apply_settings() -> void:
	if tuning != null:
		var settings: Dictionary = tuning.get_settings()
		TraceurApi.character_set_settings(id, settings.keys(), settings.values())


func _apply_behavior() -> void:
	var def: Dictionary = {}
	var tree: Definition = behavior._make_tree() if behavior != null else null
	if tree != null:
		def = {tree = tree.id, think_interval = behavior.think_interval}
	if tree != null and patrol != null and patrol.curve != null:
		def.patrol = range(patrol.curve.point_count).map(patrol.curve.get_point_position).map(patrol.to_global)
	TraceurApi.character_set_behavior(id, def)


func _make_weapons() -> Array[Definition]:
	var made: Array[Definition] = []
	for weapon: TraceurWeapon in weapons:
		if weapon != null:
			made.append(Definition.new(TraceurApi.weapon_create(weapon._to_def()), "weapon"))
	return made


static func _ids_of(definitions: Array[Definition]) -> Array:
	return definitions.map(
			func(each: Definition) -> int: return each.id).filter(func(each: int) -> bool: return each != 0)


# The extension calls this when the weapons change, and then places each node on every tick.
func _make_weapon_nodes() -> Array[Node3D]:
	for node: Node3D in _weapon_nodes:
		node.queue_free()
	_weapon_nodes = []
	for carried: Dictionary in TraceurApi.character_get_weapons(id):
		var weapon_name: String = carried.name
		_weapon_nodes.append(WeaponModels.make(weapon_name, weapons))
		add_child(_weapon_nodes[-1], false, INTERNAL_MODE_BACK)
	return _weapon_nodes


func _find_skeleton() -> Skeleton3D:
	for skeleton: Skeleton3D in find_children("*", "Skeleton3D", true, false):
		if skeleton != _mannequin:
			return skeleton
	return null


# Adds or removes the mannequin, and returns the skeleton that there then is.
func _update_mannequin() -> Skeleton3D:
	var own: Skeleton3D = _find_skeleton()
	var is_wanted: bool = own == null and posing == Posing.MODEL
	if is_wanted and _mannequin == null:
		_mannequin = Mannequin.make()
		add_child(_mannequin, false, INTERNAL_MODE_BACK)
	if _mannequin != null:
		_mannequin.visible = is_wanted
		_mannequin.basis = Basis(Vector3.UP, PI) * (get_height() / DEFAULT_HEIGHT)
		Mannequin.tint(_mannequin, tint)
	return _mannequin if is_wanted else own


func _dress() -> void:
	var skeleton: Skeleton3D = _update_mannequin()
	_rig = null
	if skeleton == null or (posing == Posing.NONE and animations == null):
		return
	_rig = Rig.of(skeleton, bone_map, animations, skeleton == _mannequin)
	if _rig != null and posing == Posing.MODEL and skeleton.find_children("*", "TraceurPose", false, false).is_empty():
		var modifier := TraceurPose.new()
		skeleton.add_child(modifier)
		skeleton.move_child(modifier, 0)


func _preview() -> void:
	if Engine.is_editor_hint() and is_inside_tree():
		_show_preview.call_deferred()


func _show_preview() -> void:
	_update_mannequin()
	_capsule.radius = tuning.radius if tuning != null else TraceurApi.tuning_init(1).radius
	_capsule.height = get_height()
	shape_owner_set_transform(_shape_owner, Transform3D(Basis.IDENTITY, Vector3.UP * get_height() / 2))
	update_gizmos()
	update_configuration_warnings()
