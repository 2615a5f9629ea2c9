extends CharacterBody3D
## The peer: Godot's template for a CharacterBody3D, with Traceur's default capsule, speed, acceleration and gravity.

var move: Vector3


func _init() -> void:
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.3
	capsule.height = 1.8
	var collider := CollisionShape3D.new()
	collider.shape = capsule
	collider.position.y = 0.9
	add_child(collider)


func _physics_process(delta: float) -> void:
	var fall: float = 0.0 if is_on_floor() else velocity.y - 16 * delta
	velocity = Vector3(velocity.x, 0, velocity.z).move_toward(move * 4, 16 * delta) + Vector3.UP * fall
	move_and_slide()
