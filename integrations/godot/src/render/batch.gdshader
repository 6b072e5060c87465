// The vertices are pixels of the render target, whatever the node's and the camera's transforms.
// Textures and colours are premultiplied.

uniform vec3 added;
varying vec4 tint;

void vertex() {
	VERTEX = (inverse(CANVAS_MATRIX) * vec4(VERTEX, 0.0, 1.0)).xy;
	tint = COLOR;
}

void fragment() {
	vec4 texel = texture(TEXTURE, UV);
	vec4 s = texel * tint + vec4(added * tint.a * texel.a, 0.0);
	COLOR = OUTPUT;
}
