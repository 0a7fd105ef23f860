// A one-metre grid on every face, in the model's frame so that it moves with a platform.
shader_type spatial;

uniform vec3 color : source_color;
// Moves the grid in the model's frame, in m/s, for a conveyor.
uniform vec3 scroll;
uniform float roughness = 0.9;

varying vec3 model_position;
varying vec3 model_normal;

void vertex() {
	model_position = VERTEX - scroll * TIME;
	model_normal = NORMAL;
}

void fragment() {
	vec3 axis = abs(model_normal);
	vec2 point = axis.y > 0.6 ? model_position.xz : (axis.x > axis.z ? model_position.zy : model_position.xy);
	vec2 pixel_size = fwidth(point);
	vec2 coverage = 1.0 - smoothstep(vec2(0.008), 0.012 + pixel_size, abs(fract(point + 0.5) - 0.5));
	float fade = 1.0 - smoothstep(0.02, 0.25, max(pixel_size.x, pixel_size.y));
	float checker = mod(floor(point.x) + floor(point.y), 2.0);
	ALBEDO = color * (1.0 - fade * (0.04 * checker + 0.14 * max(coverage.x, coverage.y)));
	ROUGHNESS = roughness;
}
