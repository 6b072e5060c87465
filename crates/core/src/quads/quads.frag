#ifdef GL_ES
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
#endif

uniform sampler2D art;
varying vec2 v_uv;
#ifndef PLAIN
varying vec4 v_color;
varying vec4 v_added;
#endif

void main() {
    vec4 texel = texture2D(art, v_uv);
#ifndef PLAIN
    texel = texel * v_color + v_added * texel.a;
#endif
    gl_FragColor = texel;
}
