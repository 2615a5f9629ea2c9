@tool
class_name TraceurAttack
extends Resource
## One attack of a [TraceurWeapon].

## The built-in weapon's attack whose motion it uses. A sword has three.
@export_range(0, 2) var base: int = 0
## The health that it takes.
@export_range(0, 200, 0.1, "or_greater") var damage: float = 20
## How far it pushes the target back.
@export_range(0, 10, 0.01, "suffix:m") var push: float = 0.3
## It plays on the upper body, and the character may walk.
@export var can_move: bool = false
## It may also be made in the air.
@export var in_air: bool = false
