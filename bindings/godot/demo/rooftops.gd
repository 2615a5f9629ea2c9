extends Node3D
## The demo's rules: a prompt, a saved game, and starting again after a fall or a death. It prints each move.

const STREET_HEIGHT: float = -12

var _saved: PackedByteArray

@onready var _world: TraceurWorld = $TraceurWorld
@onready var _player: TraceurCharacter = $Player
@onready var _status: Label = $Status
@onready var _start: Vector3 = _player.global_position


func _ready() -> void:
	for started: Signal in [_player.move_started, _player.edge_started, _player.mode_started]:
		started.connect(func(event: TraceurEvent) -> void: print(event.name))
	_player.died.connect(_on_player_died)


func _on_player_died(_event: TraceurEvent) -> void:
	await get_tree().create_timer(2).timeout
	if _player.get_health() == 0:
		_player.teleport(_start)


func _physics_process(_delta: float) -> void:
	if _player.global_position.y < STREET_HEIGHT:
		_player.global_position = _start
	var prompt: StringName = _player.preview_move()
	_status.text = "Health %d    %s" % [_player.get_health(), "Space: " + prompt if prompt != &"" else ""]


func _unhandled_key_input(event: InputEvent) -> void:
	match (event as InputEventKey).keycode if event.is_pressed() else KEY_NONE:
		KEY_F1:
			_player.debug_draw ^= TraceurApi.DRAWING_REFUSAL | TraceurApi.DRAWING_PROBE | TraceurApi.DRAWING_PATH
		KEY_F2:
			_saved = _world.save_state()
			print("saved")
		KEY_F3 when not _saved.is_empty():
			_world.load_state(_saved)
		KEY_F10:
			get_tree().quit()
