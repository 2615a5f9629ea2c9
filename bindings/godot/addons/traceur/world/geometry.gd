extends RefCounted
## Gathers Shape3Ds as the shapes and triangles of one of the library's bodies.

# Metres: the slab that stands for a WorldBoundaryShape3D.
const BOUNDARY_SIDES: Vector3 = Vector3(2000, 10, 2000)

## Of the shapes that have been added.
var count: int

var _shapes: Array[Dictionary] = []
var _faces: PackedVector3Array = []
var _surfaces: PackedInt32Array = []


func is_empty() -> bool:
	return _shapes.is_empty() and _faces.is_empty()


func to_def() -> Dictionary:
	return {shapes = _shapes, vertices = _faces, indices = range(_faces.size()), surfaces = _surfaces,
			triangle_count = _surfaces.size()}


## A SeparationRayShape3D has no surface, and is passed over.
func add(shape: Shape3D, transform: Transform3D, surface: int) -> void:
	count += 1
	if shape is ConcavePolygonShape3D:
		_add_faces((shape as ConcavePolygonShape3D).get_faces(), transform, surface)
	elif shape is ConvexPolygonShape3D:
		_add_hull((shape as ConvexPolygonShape3D).points, transform, surface)
	elif shape is BoxShape3D:
		_add_box((shape as BoxShape3D).size, transform, surface)
	elif shape is SphereShape3D:
		_add_shape(TraceurApi.SHAPE_KIND_SPHERE, Traceur.properties_of(shape, ["radius"]), transform, surface)
	elif shape is CapsuleShape3D:
		_add_shape(TraceurApi.SHAPE_KIND_CAPSULE, Traceur.properties_of(shape, ["radius", "height"]), transform,
				surface)
	elif shape is CylinderShape3D:
		_add_shape(TraceurApi.SHAPE_KIND_CYLINDER, Traceur.properties_of(shape, ["radius", "height"]), transform,
				surface)
	elif shape is HeightMapShape3D:
		var map: HeightMapShape3D = shape
		var def: Dictionary = {heights = map.map_data, columns = map.map_width, rows = map.map_depth,
				spacing = Vector2.ONE}
		_add_shape(TraceurApi.SHAPE_KIND_HEIGHT_FIELD, def, transform, surface)
	elif shape is WorldBoundaryShape3D:
		var plane: Plane = (shape as WorldBoundaryShape3D).plane.normalized()
		var slab := Transform3D(Basis(Quaternion(Vector3.UP, plane.normal)),
				plane.normal * (plane.d - BOUNDARY_SIDES.y / 2))
		_add_box(BOUNDARY_SIDES, transform * slab, surface)


func _add_shape(kind: TraceurApi.ShapeKind, def: Dictionary, transform: Transform3D, surface: int) -> void:
	var placement := Transform3D(Basis(transform.basis.get_rotation_quaternion()), transform.origin)
	_shapes.append(def.merged({kind = kind, placement = placement, scale = transform.basis.get_scale(),
			surface = surface}))


func _add_box(sides: Vector3, transform: Transform3D, surface: int) -> void:
	var basis: Basis = transform.basis
	if basis.is_equal_approx(Basis(basis.get_rotation_quaternion()) * Basis.from_scale(basis.get_scale())):
		_add_shape(TraceurApi.SHAPE_KIND_BOX, {sides = sides}, transform, surface)
	else:
		# It is sheared, as a turned child of a stretched parent is.
		_add_hull(PackedVector3Array(range(8).map(AABB(-sides / 2, sides).get_endpoint)), transform, surface)


func _add_hull(points: PackedVector3Array, transform: Transform3D, surface: int) -> void:
	if not points.is_empty():
		_shapes.append({kind = TraceurApi.SHAPE_KIND_HULL, points = transform * points, surface = surface})


func _add_faces(faces: PackedVector3Array, transform: Transform3D, surface: int) -> void:
	var placed: PackedVector3Array = transform * faces
	# Godot winds clockwise, and the library anticlockwise.
	if transform.basis.determinant() > 0:
		placed.reverse()
	_faces.append_array(placed)
	var tags: PackedInt32Array = []
	tags.resize(roundi(faces.size() / 3.0))
	tags.fill(surface)
	_surfaces.append_array(tags)
