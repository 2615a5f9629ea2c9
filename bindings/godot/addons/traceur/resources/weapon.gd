@tool
class_name TraceurWeapon
extends Resource
## A blade, a bow or a warp, for [member TraceurCharacter.weapons].

const FIELDS: PackedStringArray = ["name", "length", "radius", "arrow_speed", "arrow_gravity", "least_draw", "range"]

## Choosing one resets the rest to the built-in weapon of that kind.
@export var kind: TraceurApi.WeaponKind = TraceurApi.WEAPON_KIND_BLADE:
	set(value):
		kind = value
		_reset()
## For [method TraceurCharacter.equip].
@export var name: String
## Its model, with the grip at the origin, its length along +Y, and its edge toward +Z. Without it, a plain one.
@export var scene: PackedScene
## A blade's combo, or the one attack of another kind. With none, the built-in attacks.
@export var attacks: Array[TraceurAttack] = []
## As it is drawn.
@export_range(0.01, 20, 0.01, "suffix:m") var length: float
## Round the blade or the arrow, within which a character is hit.
@export_range(0, 2, 0.001, "suffix:m") var radius: float
## Of a bow, at full draw.
@export_range(1, 200, 0.1, "or_greater", "suffix:m/s") var arrow_speed: float
## Of a bow.
@export_range(0, 50, 0.1, "or_greater", "suffix:m/s²") var arrow_gravity: float
## The share of a full draw below which a bow does not shoot.
@export_range(0, 1, 0.01) var least_draw: float
## Of a warp.
@warning_ignore("shadowed_global_identifier")
@export_range(1, 100, 0.1, "or_greater", "suffix:m") var range: float


func _init(new_kind: TraceurApi.WeaponKind = TraceurApi.WEAPON_KIND_BLADE) -> void:
	kind = new_kind


# Godot saves only what differs from a new resource or from zero, which is not what this kind starts with.
func _validate_property(property: Dictionary) -> void:
	if property.name in FIELDS:
		property.usage = PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_SCRIPT_VARIABLE


func _get_property_list() -> Array[Dictionary]:
	return [{name = "values", type = TYPE_DICTIONARY, usage = PROPERTY_USAGE_STORAGE}]


func _get(property: StringName) -> Variant:
	if property == &"values":
		return Traceur.properties_of(self, FIELDS)
	return null


func _set(property: StringName, value: Variant) -> bool:
	if property == &"values":
		var values: Dictionary = value
		Traceur.assign(self, values)
	return property == &"values"


func _property_can_revert(property: StringName) -> bool:
	return property in FIELDS


func _property_get_revert(property: StringName) -> Variant:
	return TraceurApi.weapon_def_init(kind).get(property)


func _reset() -> void:
	var built_in: Dictionary = TraceurApi.weapon_def_init(kind)
	for key: String in FIELDS:
		set(key, built_in[key])


func _to_def() -> Dictionary:
	var def: Dictionary = Traceur.properties_of(self, FIELDS).merged({kind = kind})
	def.attacks = attacks.filter(is_instance_valid).map(func(attack: TraceurAttack) -> Dictionary:
			return Traceur.properties_of(attack,
			["base", "damage", "push", "can_move", "in_air"]).merged({kind = kind}))
	return def
