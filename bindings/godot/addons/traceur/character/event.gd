class_name TraceurEvent
extends RefCounted
## One thing that happened to a [TraceurCharacter]. Its signal's description says which properties count.

## Which signal this is for.
var kind: TraceurApi.EventKind
## To whom it happened.
var character: TraceurCharacter
## The other party of a blow, or null.
var other: TraceurCharacter
## Of the move, the weapon, the limb, the volume's type and so on.
var name: StringName
## The character's feet, unless the signal says otherwise.
var place: Vector3
## Metres a second.
var speed: float
## Such as the health lost, or the height of a fall.
var amount: float
## The obstacle of a move; otherwise the ground. It may be null.
var body: Node3D
## The name of the ground's surface, or an empty one.
var surface: StringName
## For the end of something: it was cut short.
var interrupted: bool
## For [signal TraceurCharacterBase.refused]: why, in words.
var reason: String


func _init(world: TraceurWorld, fields: Dictionary) -> void:
	var character_id: Vector4i = fields.character
	var other_id: Vector4i = fields.other
	var body_id: Vector4i = fields.body
	var tag: int = fields.surface
	kind = fields.kind
	character = TraceurWorld.get_character(character_id)
	other = TraceurWorld.get_character(other_id)
	name = fields.name
	place = fields.place
	speed = fields.speed
	amount = fields.amount
	body = world.get_body(body_id)
	surface = world.get_surface_name(tag)
	interrupted = fields.interrupted
	if kind == TraceurApi.EVENT_KIND_REFUSAL:
		var refusal: Dictionary = fields.refusal
		reason = TraceurApi.refusal_describe(refusal)
