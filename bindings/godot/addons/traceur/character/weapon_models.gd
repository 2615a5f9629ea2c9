extends RefCounted
## Plain models for weapons and arrows that have no scene of their own. Lengths are metres.

const STEEL: Color = Color(0.8, 0.83, 0.88)
const WOOD: Color = Color(0.36, 0.22, 0.11)


## For the weapon of that name among `weapons`, or else the built-in one.
static func make(weapon_name: String, weapons: Array[TraceurWeapon]) -> Node3D:
	var kind: int = Traceur.names_of(TraceurApi.WORDS_WEAPON).find("blade" if weapon_name == "sword" else weapon_name)
	var length: float = TraceurApi.weapon_def_init(maxi(kind, 0)).length
	for weapon: TraceurWeapon in weapons:
		if weapon != null and weapon.name == weapon_name:
			if weapon.scene != null:
				return weapon.scene.instantiate()
			kind = weapon.kind
			length = weapon.length
	var model := Node3D.new()
	if kind == TraceurApi.WEAPON_KIND_BLADE:
		_add_rod(model, Vector3(0, -0.12, 0), Vector3(0, 0.08, 0), Vector2(0.03, 0.03), WOOD)
		_add_rod(model, Vector3(0, 0.07, 0), Vector3(0, 0.09, 0), Vector2(0.03, 0.18), WOOD)
		_add_rod(model, Vector3(0, 0.09, 0), Vector3(0, length, 0), Vector2(0.01, 0.05), STEEL)
	elif kind == TraceurApi.WEAPON_KIND_BOW:
		for end: float in [-0.5, 0.5]:
			var bend := Vector3(0, end * length * 0.5, -0.03)
			_add_rod(model, Vector3.ZERO, bend, Vector2(0.025, 0.03), WOOD)
			_add_rod(model, bend, Vector3(0, end * length, -0.15), Vector2(0.02, 0.02), WOOD)
		_add_rod(model, Vector3(0, -length / 2, -0.15), Vector3(0, length / 2, -0.15), Vector2(0.004, 0.004), STEEL)
	return model


static func arrow() -> Node3D:
	var model := Node3D.new()
	_add_rod(model, Vector3.ZERO, Vector3(0, 0, 0.7), Vector2(0.015, 0.015), WOOD)
	_add_rod(model, Vector3(0, 0, 0.58), Vector3(0, 0, 0.7), Vector2(0.06, 0.005), STEEL)
	return model


static func _add_rod(model: Node3D, from: Vector3, to: Vector3, section: Vector2, colour: Color) -> void:
	var material := StandardMaterial3D.new()
	material.albedo_color = colour
	var box := BoxMesh.new()
	box.size = Vector3(section.x, from.distance_to(to), section.y)
	box.material = material
	var rod := MeshInstance3D.new()
	rod.mesh = box
	rod.transform = Transform3D(Basis(Quaternion(Vector3.UP, from.direction_to(to))), (from + to) / 2)
	model.add_child(rod)
