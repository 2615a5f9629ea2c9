@tool
class_name TraceurMoveRow
extends Resource
## One way to make a move, in a [TraceurMoveTable]. Each range is from x to y, and y may be [code]inf[/code].

const FIELDS: PackedStringArray = ["kind", "distance", "height", "depth", "speed", "room", "width", "montage",
		"section",
		"rate", "hold_camera"]

## The move that it makes.
@export var kind: TraceurApi.Move = TraceurApi.MOVE_VAULT
## From the feet to the obstacle's face.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var distance := Vector2(0, INF)
## Of the near edge above the floor; for a slide, of the gap; for a roll, of the fall.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var height := Vector2(0, INF)
## Of the top; for a slide, of the roof over the gap.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var depth := Vector2(0, INF)
## Of the character.
@export_custom(PROPERTY_HINT_NONE, "suffix:m/s") var speed := Vector2(0, INF)
## Free height over the top, at least.
@export_range(0, 5, 0.01, "or_greater", "suffix:m") var room: float = 0
## Of the top from side to side, at least.
@export_range(0, 5, 0.01, "or_greater", "suffix:m") var width: float = 0
## The motion that it plays.
@export var montage: String = "vault"
## Where the montage starts: "approach", "take_off", or empty for its beginning.
@export var section: String = ""
## How fast the montage plays.
@export_range(0.25, 4, 0.01) var rate: float = 1
## Asks the camera to stay where it is during the move.
@export var hold_camera: bool = false
