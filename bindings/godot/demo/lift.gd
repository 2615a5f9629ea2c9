extends AnimatableBody3D
## Goes up and down, and waits at each end. It knows nothing of Traceur.

@export var rise: float = 5


func _ready() -> void:
	var tween: Tween = create_tween().set_loops().set_trans(Tween.TRANS_SINE).set_process_mode(
			Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(self, ^"position:y", position.y + rise, 3).set_delay(2)
	tween.tween_property(self, ^"position:y", position.y, 3).set_delay(2)
