@tool
class_name TraceurSurface
extends Resource
## What the ground with one name does to those who walk on it. See [member TraceurWorld.surfaces].

## As in a body's metadata [code]traceur_surface[/code], or its group [code]traceur_surface_NAME[/code].
@export var name: StringName:
	set(value):
		name = value
		emit_changed()
## Multiplies acceleration and braking. Ice is about 0.1.
@export_range(0.01, 4, 0.01, "or_greater") var friction: float = 1:
	set(value):
		friction = value
		emit_changed()
## Multiplies every gait's speed.
@export_range(0.05, 4, 0.01, "or_greater") var speed: float = 1:
	set(value):
		speed = value
		emit_changed()
## The velocity at which it carries what stands on it.
@export_custom(PROPERTY_HINT_NONE, "suffix:m/s") var belt: Vector3:
	set(value):
		belt = value
		emit_changed()
