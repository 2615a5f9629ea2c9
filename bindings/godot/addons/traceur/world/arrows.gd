extends Node3D
## Shows a world's arrows.

const WeaponModels := preload("../character/weapon_models.gd")

var _nodes: Dictionary[int, Node3D] = {}


func show_arrows(arrows: Array, scene: PackedScene) -> void:
	var gone: Dictionary[int, Node3D] = _nodes
	_nodes = {}
	for arrow: Dictionary in arrows:
		var node: Node3D = gone.get(arrow.serial)
		gone.erase(arrow.serial)
		if node == null:
			node = scene.instantiate() if scene != null else WeaponModels.arrow()
		var direction: Vector3 = arrow.direction
		var tip: Vector3 = arrow.position
		node.transform = Transform3D(Basis(Quaternion(Vector3.FORWARD, direction.normalized())), tip)
		if not node.is_inside_tree():
			add_child(node)
		_nodes[arrow.serial] = node
	for node: Node3D in gone.values():
		node.queue_free()
