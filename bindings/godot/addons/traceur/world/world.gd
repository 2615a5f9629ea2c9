@tool
class_name TraceurWorld
extends Node3D
## Makes the scene's own collision a parkour level, and moves every [TraceurCharacter] in it.
##
## Add one anywhere in the scene. It reads every physics body, CSG shape and [GridMap] of its [World3D], and follows
## them as they change. It steps after the game's own [method Node._physics_process].[br][br]
## On a shape, a body or any ancestor, the metadata [code]traceur_surface[/code] or the group
## [code]traceur_surface_NAME[/code] names a surface. On a body or any ancestor, the metadata
## [code]traceur_unclimbable[/code], or the group of that name, keeps parkour moves off it.

## After each tick, and after the characters' signals.
signal stepped

const Level := preload("level.gd")
const DebugDrawing := preload("debug_drawing.gd")
const Arrows := preload("arrows.gd")

const GROUP: StringName = &"_traceur_worlds"
# Each member has _join(world), _leave() and `world`; and unless it is a mode, `ids`, _rebind(ids) and _discard().
const MEMBERS: StringName = &"_traceur_members"
const SAVE_FORMAT: String = "traceur-godot 1"

# Of every world. An id names its world too.
static var _characters: Dictionary[Vector4i, TraceurCharacter] = {}

## Meshes under these nodes that have no collision are given a [StaticBody3D] as the game starts. It suits a level that
## was imported without any.
@export var generate_collision_for: Array[Node3D] = []:
	set(value):
		generate_collision_for = value
		update_configuration_warnings()
## What each named surface does to those who walk on it.
@export var surfaces: Array[TraceurSurface] = []:
	set(value):
		surfaces = value
		_apply_surfaces()
## A character who falls so far below the level dies.
@export_range(1, 1000, 0.1, "suffix:m") var kill_depth: float = 100
## Characters push one another aside.
@export var characters_collide: bool = true
## Blows hurt the attacker's own team.
@export var friendly_fire: bool = false
## Links that are tried in a second as the navigation mesh is built. With 0 nobody waits, but a tick can take a second.
@export_range(0, 100000, 1, "suffix:/s") var navigation_work: float = 1200
## For the enemies' choices.
@export var random_seed: int = 1
## How many static shapes are checked for a change on each tick, in turn. See [method refresh].
@export_range(1, 10000) var checks_per_tick: int = 64
## Draws each arrow, pointing along -Z with its tip at the origin. Without it, they are plain shafts.
@export var arrow_scene: PackedScene

## Called with a [TraceurBlow] before each blow lands, to change it. It may not call the world or its characters.
var hit_rule: Callable:
	set(value):
		hit_rule = value
		if id != 0:
			TraceurApi.world_set_hit_rule(id, {user = get_instance_id(), judge = value.is_valid()})
## For [TraceurApi]. It is 0 outside the tree, and in the editor.
var id: int
## For [TraceurApi].
var scene_id: int

var _level: Level
var _drawing: DebugDrawing
var _arrows: Arrows
var _ticks_due: float


## The world that [param node] is in, or null.
static func of(node: Node3D) -> TraceurWorld:
	for world: TraceurWorld in node.get_tree().get_nodes_in_group(GROUP):
		if world.get_world_3d() == node.get_world_3d():
			return world
	return null


## Makes [param member] join its world, now or when one appears. For the add-on's own nodes.
static func _enrol(member: Node3D) -> void:
	member.add_to_group(MEMBERS)
	var world: TraceurWorld = of(member)
	if world != null and world.id != 0 and member.get(&"world") == null:
		member.call(&"_join", world)


func _init() -> void:
	process_physics_priority = 1000


# These are notifications so that a subclass may have its own _ready() and the rest.
func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		if what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE]:
			get_tree().call_group_flags(SceneTree.GROUP_CALL_DEFERRED, MEMBERS, &"update_configuration_warnings")
		return
	match what:
		NOTIFICATION_ENTER_TREE:
			_open()
		NOTIFICATION_POST_ENTER_TREE:
			set_physics_process(true)
			for member: Node3D in get_tree().get_nodes_in_group(MEMBERS):
				_enrol(member)
		NOTIFICATION_EXIT_TREE:
			_close()
		NOTIFICATION_PHYSICS_PROCESS:
			# Engine.time_scale changes the delta, and a tick's length is fixed.
			_ticks_due += get_physics_process_delta_time() * Engine.physics_ticks_per_second
			while _ticks_due > 0.999 and id != 0:
				_ticks_due = maxf(_ticks_due - 1, 0)
				_step()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings: PackedStringArray = []
	var top: Node = owner if owner != null else self
	if top.find_children("*", "TraceurWorld", true, false).size() + int(top is TraceurWorld) > 1:
		warnings.append("The scene has more than one TraceurWorld. Keep one.")
	if Level.sources_under(top).is_empty() and not generate_collision_for.any(is_instance_valid):
		warnings.append("The scene has no collision to stand on. Add a StaticBody3D, turn on a CSG shape's Use "
				+ "Collision, or add a model to Generate Collision For.")
	if Engine.physics_ticks_per_second < 20 or Engine.physics_ticks_per_second > 240:
		warnings.append("Physics Ticks per Second must be from 20 to 240.")
	return warnings


## Reads the collision of [param node] and its descendants again before the next tick. A change is noticed without
## this, but in a large level only after some ticks; and a change of metadata or of groups is not.
func refresh(node: Node) -> void:
	if id != 0:
		_level.refresh(node)


## The character with this [member TraceurCharacter.id], or null.
static func get_character(character_id: Vector4i) -> TraceurCharacter:
	return _characters.get(character_id)


## The node that one of the library's bodies was made from, or null.
func get_body(body_id: Vector4i) -> Node3D:
	return _level.node_of(body_id) if id != 0 else null


## The name of the surface with this [param tag], or an empty one.
func get_surface_name(tag: int) -> StringName:
	return _level.surface_names[tag] if id != 0 and tag < _level.surface_names.size() else &""


## Lets enemies within [param radius] hear a noise. The team of [param source] takes no notice.
func make_noise(place: Vector3, radius: float, source: TraceurCharacter = null) -> void:
	TraceurApi.world_make_noise(id, {place = place, radius = radius, source = source.id if source else Vector4i.ZERO})


## Every character, arrow, path and volume, even in the middle of a move. The level's own nodes are yours to save.
func save_state() -> PackedByteArray:
	var members: Dictionary[String, Array] = {}
	for member: Node in _saved_members():
		members[str(get_path_to(member))] = [member.get(&"ids"), _kind_of(member)]
	return var_to_bytes([SAVE_FORMAT, members, TraceurApi.world_save(id)])


## Goes on from [method save_state]. Put moving bodies back first. Nodes are matched by their paths: a saved character
## whose node has gone is left out, and one that was not saved is spawned again where it stands. With bytes that are
## damaged, or that need a tree or a weapon that no character here has, it pushes an error and changes nothing.
func load_state(bytes: PackedByteArray) -> bool:
	var decoded: Variant = bytes.decode_var(0) if bytes.has_encoded_var(0) else null
	var saved: Array = decoded if decoded is Array else []
	if saved.map(
			func(part: Variant) -> int: return typeof(part)) != [TYPE_STRING, TYPE_DICTIONARY, TYPE_PACKED_BYTE_ARRAY] \
			or saved[0] != SAVE_FORMAT or id == 0:
		push_error("Traceur: these bytes are not from save_state(), or the world is not in the tree.")
		return false
	var members: Dictionary = saved[1]
	var snapshot: PackedByteArray = saved[2]
	_level.update(checks_per_tick)
	if not TraceurApi.world_load(id, snapshot, true):
		return false
	var present: Array[Node] = _saved_members()
	for member: Node in present:
		member.call(&"_discard")
	for path: String in members:
		var ids: Array[Vector4i] = []
		for old: Vector4i in members[path][0]:
			ids.append(Vector4i(id & 0xFFFFFFFF, id >> 32, old.z, old.w))
		var member: Node = get_node_or_null(path)
		var kind: String = members[path][1]
		if member in present and _kind_of(member) == kind:
			present.erase(member)
			member.call(&"_rebind", ids)
		else:
			for orphan: Vector4i in ids:
				ClassDB.class_call_static(&"TraceurApi", kind + "_remove", orphan)
	for member: Node in present:
		member.call(&"_join", self)
	_apply_surfaces()
	return true


func _kind_of(member: Node) -> String:
	return "character" if member is TraceurCharacter else "path" if member is TraceurPath else "volume"


func _members() -> Array[Node]:
	return get_tree().get_nodes_in_group(MEMBERS).filter(
			func(member: Node) -> bool: return member.get(&"world") == self)


func _saved_members() -> Array[Node]:
	return _members().filter(func(member: Node) -> bool: return member is not TraceurMode)


func _open() -> void:
	if of(self) != null:
		push_error("Traceur: %s does nothing, since %s is already in its World3D." % [get_path(), of(self).get_path()])
		return
	scene_id = TraceurApi.scene_create_mesh()
	var def: Dictionary = Traceur.properties_of(self,
			["kill_depth", "characters_collide", "friendly_fire", "navigation_work"])
	id = TraceurApi.world_create(scene_id, def.merged({tick_rate = Engine.physics_ticks_per_second,
			seed = random_seed}))
	if id == 0:
		TraceurApi.scene_destroy(scene_id)
		return
	add_to_group(GROUP)
	_level = Level.new(self, scene_id)
	_drawing = DebugDrawing.new()
	_arrows = Arrows.new()
	for helper: Node3D in [_drawing, _arrows]:
		helper.top_level = true
		add_child(helper, false, INTERNAL_MODE_BACK)
	hit_rule = hit_rule
	_apply_surfaces()


func _close() -> void:
	if id == 0:
		return
	for member: Node in _members():
		member.call(&"_leave")
	remove_from_group(GROUP)
	_level = null
	_drawing.queue_free()
	_arrows.queue_free()
	TraceurApi.world_destroy(id)
	TraceurApi.scene_destroy(scene_id)
	id = 0
	scene_id = 0


func _step() -> void:
	_level.update(checks_per_tick)
	var events: Array = TraceurCrowd.step(id, TraceurCharacterBase.SIGNALS)
	_level.push_bodies(TraceurApi.world_get_pushes(id))
	_arrows.show_arrows(TraceurApi.world_get_arrows(id), arrow_scene)
	_drawing.draw(id)
	for fields: Dictionary in events:
		var character: TraceurCharacter = _characters.get(fields.character)
		if character != null:
			character.emit_signal(TraceurCharacterBase.SIGNALS[fields.kind], TraceurEvent.new(self, fields))
	stepped.emit()


func _apply_surfaces() -> void:
	if id == 0:
		return
	var defs: Array[Dictionary] = []
	for surface: TraceurSurface in surfaces:
		if surface == null or surface.name == &"":
			continue
		if not surface.changed.is_connected(_apply_surfaces):
			surface.changed.connect(_apply_surfaces)
		defs.append(Traceur.properties_of(surface,
				["friction", "speed", "belt"]).merged({tag = _level.tag_of(surface.name)}))
	TraceurApi.world_set_surfaces(id, defs)


func _native_judge(blow: Dictionary, attacker: Dictionary, target: Dictionary) -> void:
	if hit_rule.is_valid():
		var judged := TraceurBlow.new(blow, attacker, target)
		hit_rule.call(judged)
		blow.merge(Traceur.properties_of(judged, ["damage", "damage_if_blocked", "push", "defense", "reacts"]), true)
