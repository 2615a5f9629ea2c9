@tool
class_name TraceurCamera
extends Camera3D
## Follows its parent [TraceurCharacter], and keeps out of the level. Lengths are for a character 1.8 m tall.

const Definition := preload("../world/definition.gd")

## From the character, at first.
@export_range(1.2, 30, 0.1, "suffix:m") var distance: float = 4.6
## Downward, at first.
@export_range(-35, 80, 0.1, "degrees") var pitch: float = 16
## To the right of the character; negative for the left.
@export_range(-2, 2, 0.01, "suffix:m") var shoulder: float = 0:
	set(value):
		shoulder = value
		_configure()
## Looks from the character's eyes.
@export var first_person: bool = false:
	set(value):
		first_person = value
		_configure()
## The bodies that it keeps out of.
@export_flags_3d_physics var collision_mask: int = 1:
	set(value):
		collision_mask = value
		_configure()

var _camera: Definition
var _must_cut: bool = true


func _ready() -> void:
	var character := get_parent() as TraceurCharacter
	if Engine.is_editor_hint() or character == null:
		set_process(false)
		return
	top_level = true
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_camera = Definition.new(TraceurApi.camera_create(_def()), "camera")
	character.spawned.connect(cut)
	character.teleported.connect(cut.unbind(1))


func _process(delta: float) -> void:
	var character := get_parent() as TraceurCharacter
	if character.world == null or _camera.id == 0:
		return
	if _must_cut:
		_must_cut = false
		TraceurApi.camera_cut(_camera.id, Traceur.yaw_of(character.global_basis))
	var view: Dictionary = character.get_view()
	var drawn: Transform3D = character.get_global_transform_interpolated()
	var lag: Vector3 = drawn.origin - character.global_position
	var subject: Dictionary = {position = drawn.origin, yaw = Traceur.yaw_of(drawn.basis),
			height = character.get_height(),
			capsule = {a = view.capsule_a + lag, b = view.capsule_b + lag, radius = view.capsule_radius},
			hold_camera = view.hold_camera}
	var viewpoint: Dictionary = TraceurApi.camera_update(_camera.id, character.world.scene_id, subject, delta)
	var eye: Vector3 = viewpoint.get("eye", Vector3.ZERO)
	var target: Vector3 = viewpoint.get("target", Vector3.ZERO)
	if not eye.is_equal_approx(target):
		look_at_from_position(eye, target)


func _get_configuration_warnings() -> PackedStringArray:
	return [] if get_parent() is TraceurCharacter else ["Its parent must be a TraceurCharacter."]


## Turns it to the left and further down, in degrees.
func orbit(left: float, down: float) -> void:
	TraceurApi.camera_orbit(_camera.id, left, down)


## Multiplies its distance.
func zoom(factor: float) -> void:
	TraceurApi.camera_zoom(_camera.id, factor)


## Starts afresh, from behind the character.
func cut() -> void:
	_must_cut = true


## The [member TraceurCharacter.move] for a stick as [method Input.get_vector] gives it, with -y into the picture.
func to_world(stick: Vector2) -> Vector3:
	var move: Vector2 = TraceurApi.camera_to_world(_camera.id, stick.x, -stick.y)
	return Vector3(move.x, 0, move.y)


func _def() -> Dictionary:
	return Traceur.properties_of(self, ["distance", "pitch", "shoulder",
			"first_person"]).merged({layers = collision_mask})


func _configure() -> void:
	if _camera != null:
		TraceurApi.camera_configure(_camera.id, _def())
