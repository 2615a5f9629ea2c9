// Windows on the walls and slabs on the roof, from the world position alone.
shader_type spatial;

uniform vec3 wall : source_color = vec3(0.6, 0.35, 0.28);
uniform vec3 roof : source_color = vec3(0.5, 0.5, 0.52);
// The height from which storeys are counted.
uniform float top = 0.0;

varying vec3 place;
varying vec3 facing;

float noise(vec2 cell) {
	return fract(sin(dot(cell, vec2(12.99, 78.23))) * 43758.55);
}

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = mat3(MODEL_MATRIX) * NORMAL;
}

void fragment() {
	ROUGHNESS = 0.9;
	if (abs(facing.y) > 0.5) {
		vec2 slab = abs(fract(place.xz / 2.0) - 0.5);
		ALBEDO = roof * (0.92 + 0.16 * noise(floor(place.xz / 2.0))) * mix(1.0, 0.7, smoothstep(0.48, 0.5, max(slab.x, slab.y)));
	} else {
		vec2 cell = vec2(abs(facing.x) > 0.5 ? place.z : place.x, place.y - top) / vec2(2.0, 3.0);
		vec2 inside = abs(fract(cell) - 0.5);
		float glass = step(inside.x, 0.22) * step(inside.y, 0.2);
		float frame = step(inside.x, 0.26) * step(inside.y, 0.227);
		ALBEDO = mix(mix(wall, vec3(0.75), frame), vec3(0.04, 0.08, 0.13), glass);
		EMISSION = vec3(1.0, 0.65, 0.25) * glass * step(0.75, noise(floor(cell)));
		ROUGHNESS = mix(0.9, 0.25, glass);
	}
}
