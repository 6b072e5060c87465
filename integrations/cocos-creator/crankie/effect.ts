/** The shader. Creator's own for sprites cannot add a colour, which haze needs. */

import { EffectAsset, gfx } from "cc";
import { GLSL_FRAGMENT } from "./player.mjs";

const { Attribute, Format, ShaderStageFlagBit, Type, Uniform } = gfx;
const NAME = "crankie";

/** A vertex as crankie writes it. */
export const ATTRIBUTES = [
  new Attribute("a_position", Format.RG32F, false, 0, false, 0),
  new Attribute("a_texCoord", Format.RG32F, false, 0, false, 1),
  new Attribute("a_color", Format.RGBA8, true, 0, false, 2),
  new Attribute("a_added", Format.RGBA8, true, 0, false, 3),
];

// Vertices are pixels of the viewport. Going by way of the world would round them far from its origin.
const VERTEX = `
IN vec2 a_position;
IN vec2 a_texCoord;
OUT vec2 v_uv;
#if COLORED
IN vec4 a_color;
IN vec4 a_added;
OUT vec4 v_color;
OUT vec4 v_added;
#endif
void main() {
  gl_Position = vec4(a_position * toClip.xy + toClip.zw, 0, 1);
  v_uv = a_texCoord;
#if COLORED
  v_color = a_color * tint;
  v_added = a_added * tint;
#endif
}`;

const FRAGMENT = `
#define art cc_spriteTexture
#if !COLORED
#define PLAIN
#endif
${GLSL_FRAGMENT}`;

const source = (...lines: string[]) => ["precision highp float;"].concat(lines).join("\n");

const glsl1 = {
  vert: source("#define IN attribute", "#define OUT varying", "uniform vec4 toClip, tint;", VERTEX),
  frag: source(FRAGMENT),
};

const BLOCK = "layout(std140) uniform CrankieView { vec4 toClip; vec4 tint; };";
const glsl3 = {
  vert: source("#define IN in", "#define OUT out", BLOCK, VERTEX),
  frag: source(
    "#define varying in",
    "#define texture2D texture",
    "#define gl_FragColor pixel",
    "out vec4 pixel;",
    FRAGMENT,
  ),
};

/** What the editor would compile from an `.effect` file, made on first use. */
export function effect(): EffectAsset {
  const known = EffectAsset.get(NAME);
  if (known) return known;
  const made = new EffectAsset(NAME);
  made.shaders = [shader()];
  made.techniques = [{ passes: [{ program: NAME }] }];
  made.onLoaded();
  return made;
}

function shader(): EffectAsset.IShaderInfo {
  const members = [new Uniform("toClip", Type.FLOAT4, 1), new Uniform("tint", Type.FLOAT4, 1)];
  const view = { name: "CrankieView", binding: 0, members, stageFlags: ShaderStageFlagBit.VERTEX };
  const art = {
    name: "cc_spriteTexture",
    binding: 0,
    type: Type.SAMPLER2D,
    count: 1,
    stageFlags: ShaderStageFlagBit.FRAGMENT,
    sampleType: 0,
    defines: [],
  };
  const none = () => ({
    blocks: [],
    samplerTextures: [],
    samplers: [],
    textures: [],
    buffers: [],
    images: [],
    subpassInputs: [],
  });
  return {
    ...none(),
    name: NAME,
    hash: 0x6372616e,
    glsl1,
    glsl3,
    glsl4: { vert: "", frag: "" },
    defines: [{ name: "COLORED", type: "boolean" }],
    attributes: ATTRIBUTES.map((attribute) => ({ ...attribute, defines: [] })),
    blocks: [view],
    builtins: { globals: none(), locals: { ...none(), samplerTextures: [art] }, statistics: {} },
    // By how often they change: for each instance, batch, phase and pass.
    descriptors: [
      { ...none(), rate: 0, samplerTextures: [art] },
      { ...none(), rate: 1, blocks: [view] },
      { ...none(), rate: 2 },
      { ...none(), rate: 3 },
    ],
  };
}
