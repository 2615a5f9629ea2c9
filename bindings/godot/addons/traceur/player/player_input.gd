@tool
class_name TraceurPlayerInput
extends Node
## Drives its parent [TraceurCharacter] from the keyboard, the mouse and a gamepad.
##
## Its actions are named [code]traceur_forward[/code] and so on. It adds each that the project's Input Map lacks, so
## define one there to change its keys.

# For each action: a key, and a gamepad's button, or its axis and the way that it is pushed.
const DEFAULTS: Dictionary[String, Array] = {
	forward = [KEY_W, JOY_AXIS_LEFT_Y, -1], back = [KEY_S, JOY_AXIS_LEFT_Y, 1],
	left = [KEY_A, JOY_AXIS_LEFT_X, -1], right = [KEY_D, JOY_AXIS_LEFT_X, 1],
	look_up = [KEY_UP, JOY_AXIS_RIGHT_Y, -1], look_down = [KEY_DOWN, JOY_AXIS_RIGHT_Y, 1],
	look_left = [KEY_LEFT, JOY_AXIS_RIGHT_X, -1], look_right = [KEY_RIGHT, JOY_AXIS_RIGHT_X, 1],
	jump = [KEY_SPACE, JOY_BUTTON_A], sprint = [KEY_SHIFT, JOY_AXIS_TRIGGER_RIGHT, 1], crouch = [KEY_C, JOY_BUTTON_B],
	attack = [KEY_F, JOY_BUTTON_X], backstep = [KEY_Q, JOY_BUTTON_LEFT_SHOULDER], next_weapon = [KEY_E, JOY_BUTTON_Y],
}
const ZOOM_STEP: float = 1.1
# Metres along the camera's view, at which a bow or a warp is aimed if the level is not nearer.
const AIM_RANGE: float = 60

## It is turned by the mouse, and the character moves relative to it. Without one, relative to the current camera.
@export var camera: TraceurCamera
## Takes every obstacle that it runs into. Otherwise it does so only while jump or sprint is held.
@export var always_traverse: bool = false
## Captures the mouse at a click, until Escape is pressed.
@export var capture_mouse: bool = true
## For each pixel that the mouse moves.
@export_range(0.01, 1, 0.01, "degrees") var mouse_sensitivity: float = 0.15
## Of the camera, with the stick fully pushed.
@export_range(10, 720, 1, "suffix:°/s") var turn_speed: float = 160

var _character: TraceurCharacter
## A tap may begin and end between two ticks.
var _tapped: bool


func _ready() -> void:
	_character = get_parent() as TraceurCharacter
	if Engine.is_editor_hint() or _character == null:
		set_process(false)
		set_physics_process(false)
		set_process_unhandled_input(false)
		return
	for action: String in DEFAULTS:
		if not InputMap.has_action("traceur_" + action):
			_add_action("traceur_" + action, DEFAULTS[action])


func _process(delta: float) -> void:
	var look: Vector2 = Input.get_vector(&"traceur_look_left", &"traceur_look_right", &"traceur_look_up",
			&"traceur_look_down")
	if camera != null:
		camera.orbit(-look.x * turn_speed * delta, look.y * turn_speed * delta)


func _physics_process(_delta: float) -> void:
	if _character.world == null:
		return
	var stick: Vector2 = Input.get_vector(&"traceur_left", &"traceur_right", &"traceur_forward", &"traceur_back")
	var eye: Camera3D = get_viewport().get_camera_3d()
	_character.move = camera.to_world(stick) if camera != null and camera.current \
			else Vector3(stick.x, 0, stick.y).rotated(Vector3.UP, eye.global_rotation.y if eye != null else 0.0)
	var sprints: bool = Input.is_action_pressed(&"traceur_sprint")
	var jumps: bool = Input.is_action_pressed(&"traceur_jump")
	_character.gait = TraceurApi.GAIT_SPRINT if sprints else TraceurApi.GAIT_RUN
	_character.traverse = always_traverse or sprints or jumps or _tapped
	_tapped = false
	_character.cut_jump = not jumps
	_character.crouch = Input.is_action_pressed(&"traceur_crouch")
	_character.draw_bow = Input.is_action_pressed(&"traceur_attack")
	if eye != null and not _character.weapons.is_empty():
		_character.aim = _aim_of(eye)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"traceur_jump"):
		_character.jump()
		_tapped = true
	elif event.is_action_pressed(&"traceur_crouch"):
		_character.drop()
	elif event.is_action_pressed(&"traceur_attack"):
		_character.attack()
	elif event.is_action_pressed(&"traceur_backstep"):
		_character.backstep()
	elif event.is_action_pressed(&"traceur_next_weapon"):
		_equip_next()
	elif capture_mouse and event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventMouseButton and event.is_pressed():
		_click((event as InputEventMouseButton).button_index)
	elif event is InputEventMouseMotion and camera != null and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		var turn: Vector2 = (event as InputEventMouseMotion).screen_relative * mouse_sensitivity
		camera.orbit(-turn.x, turn.y)


func _get_configuration_warnings() -> PackedStringArray:
	return [] if get_parent() is TraceurCharacter else ["Its parent must be a TraceurCharacter."]


func _click(button: MouseButton) -> void:
	if button == MOUSE_BUTTON_LEFT and capture_mouse:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif button in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN] and camera != null:
		camera.zoom(ZOOM_STEP if button == MOUSE_BUTTON_WHEEL_DOWN else 1 / ZOOM_STEP)


func _equip_next() -> void:
	var names: Array = _character.weapons.filter(is_instance_valid).map(
			func(each: TraceurWeapon) -> String: return each.name)
	var next: int = names.find(_character.get_view().get("weapon")) + 1
	_character.equip(str(names[next]) if next < names.size() else "none")


func _aim_of(eye: Camera3D) -> Vector3:
	var far: Vector3 = eye.global_position - eye.global_basis.z * AIM_RANGE
	var hit: Dictionary = TraceurApi.scene_cast_ray(_character.world.scene_id, eye.global_position, far,
			_character.collision_mask)
	return hit.point if hit.get("hit") else far


static func _add_action(action: StringName, inputs: Array) -> void:
	var key := InputEventKey.new()
	key.physical_keycode = inputs[0]
	var pad: InputEvent = InputEventJoypadButton.new()
	if inputs.size() > 2:
		pad = InputEventJoypadMotion.new()
	Traceur.assign(pad, {device = -1, button_index = inputs[1], axis = inputs[1], axis_value = inputs[-1]})
	InputMap.add_action(action)
	InputMap.action_add_event(action, key)
	InputMap.action_add_event(action, pad)
