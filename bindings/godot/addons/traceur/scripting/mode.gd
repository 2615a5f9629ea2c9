@abstract
class_name TraceurMode
extends Node3D
## A way of moving of your own, such as a zip line, a dash or a glide. Extend it, and add it to the scene.
##
## The mode's name is the node's, in snake_case, and no other in its world may have it. Characters share it, so keep
## each one's state with [method TraceurModeCall.remember]. Its methods may use the world only through their argument.

## Rules are asked from the lowest up. Those of the built-in modes are from 100 to 999.
@export var order: int = 0
## Which moving body carries the character.
@export var riding: TraceurApi.Riding = TraceurApi.RIDING_NONE
## Characters and bodies push it aside.
@export var pushed: bool = false
## It can equip, attack and backstep.
@export var actions: bool = false
## A blow interrupts it.
@export var hit_reactions: bool = true
## Its rule is asked in any mode and during any action, as water's would be.
@export var overrides: bool = false

## Null outside a world.
var world: TraceurWorld

var _mode_name: String


func _notification(what: int) -> void:
	if what == NOTIFICATION_POST_ENTER_TREE:
		TraceurWorld._enrol(self)
	elif what == NOTIFICATION_EXIT_TREE:
		_leave()


## Asked on each tick for each character that is free to choose. Return true to enter the mode.
func _should_enter(_mode: TraceurModeCall) -> bool:
	return false


## Called as a character enters.
func _enter(_mode: TraceurModeCall) -> void:
	pass


## Moves the character for one tick.
@abstract func _step(mode: TraceurModeCall) -> void


## Called once for each entry.
func _exit(_mode: TraceurModeCall, _interrupted: bool) -> void:
	pass


## Returns what to change of the pose, such as [code]{clip = "dangle"}[/code]. See [method TraceurApi.mode_get_pose].
func _pose(_mode: TraceurModeCall) -> Dictionary:
	return {}


## Returns where agents might set out to use it. See [method TraceurApi.mode_link_init].
func _links() -> Array[Dictionary]:
	return []


func _join(new_world: TraceurWorld) -> void:
	_mode_name = name.to_snake_case()
	for other: Node in new_world._members():
		if other is TraceurMode and (other as TraceurMode)._mode_name == _mode_name:
			push_error("Traceur: %s does nothing, since %s has the same name." % [get_path(), other.get_path()])
			return
	var def: Dictionary = Traceur.properties_of(self,
			["order", "riding", "pushed", "actions", "hit_reactions", "overrides"])
	def.merge({name = _mode_name, user = get_instance_id(), rule = true, enter = true, step = true, leave = true,
			pose = true, links = true})
	if TraceurApi.world_add_mode(new_world.id, def):
		world = new_world


# The library cannot forget a mode, so this leaves one that nothing enters.
func _leave() -> void:
	if world == null:
		return
	for character: TraceurCharacter in TraceurWorld._characters.values():
		if character.world == world and character.get_view().get("mode") == _mode_name:
			TraceurApi.character_cancel_move(character.id)
	TraceurApi.world_add_mode(world.id, {name = _mode_name, step = true, by_name = false})
	world = null


func _native_rule(id: int) -> void:
	if _should_enter(TraceurModeCall.new(id)):
		TraceurApi.mode_enter(id, _mode_name)


func _native_enter(id: int) -> void:
	_enter(TraceurModeCall.new(id))


func _native_step(id: int) -> void:
	_step(TraceurModeCall.new(id))


func _native_leave(id: int, interrupted: bool) -> void:
	_exit(TraceurModeCall.new(id), interrupted)


func _native_pose(id: int) -> void:
	TraceurApi.mode_set_pose(id, TraceurApi.mode_get_pose(id).merged(_pose(TraceurModeCall.new(id)), true))


func _native_links(id: int, _region: AABB, _height: float, _radius: float) -> void:
	for link: Dictionary in _links():
		TraceurApi.mode_offer_link(id, link)
