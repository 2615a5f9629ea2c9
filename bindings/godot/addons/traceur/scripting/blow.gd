class_name TraceurBlow
extends RefCounted
## A blow that is about to land. [member TraceurWorld.hit_rule] may change what follows [member place].

## It may be null. Read its node and your own properties of it, but call none of Traceur's methods on it.
var attacker: TraceurCharacter
## Likewise, but never null.
var target: TraceurCharacter
## As from [method TraceurCharacter.get_view].
var attacker_view: Dictionary
## As from [method TraceurCharacter.get_view].
var target_view: Dictionary
## The weapon's name.
var weapon: StringName
## The way that the blow travels.
var direction: Vector3
## Where it lands.
var place: Vector3
## The health that it takes.
var damage: float
## The health that it takes if [member defense] is a block.
var damage_if_blocked: float
## Metres along level ground.
var push: Vector3
## Invulnerable cancels the blow.
var defense: TraceurApi.Defense
## False interrupts nothing.
var reacts: bool


func _init(blow: Dictionary, attacker_state: Dictionary, target_state: Dictionary) -> void:
	var attacker_id: Vector4i = blow.attacker
	var target_id: Vector4i = blow.target
	Traceur.assign(self, blow.merged({attacker = TraceurWorld.get_character(attacker_id),
			target = TraceurWorld.get_character(target_id)}, true))
	attacker_view = attacker_state
	target_view = target_state
