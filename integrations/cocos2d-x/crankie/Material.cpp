#include "Material.h"

#include <cstddef>

#if COCOS2D_VERSION >= 0x00040000
#include "renderer/backend/Device.h"
#endif

using namespace cocos2d;

namespace crankie {

// The engine has applied the node's transform to the vertices already.
static const char* const VERTEX =
#if COCOS2D_VERSION >= 0x00040000
    "uniform mat4 u_MVPMatrix;\n"
    "#define PROJECTION u_MVPMatrix\n"
#else
    "#define PROJECTION CC_PMatrix\n"
#endif
    R"(
#ifdef GL_ES
precision highp float;
#endif
attribute vec4 a_position;
attribute vec2 a_texCoord;
attribute vec4 a_color;
uniform vec4 u_added;
varying vec2 v_uv;
varying vec4 v_color;
varying vec4 v_added;

void main() {
    gl_Position = PROJECTION * a_position;
    v_uv = a_texCoord;
    v_color = a_color;
    v_added = u_added * a_color.a;
}
)";

bool isHazy(const CrankieBatch& batch) { return batch.added[0] || batch.added[1] || batch.added[2]; }

static Vec4 addedColor(const CrankieBatch& batch) {
    return Vec4(batch.added[0], batch.added[1], batch.added[2], 0) / 255;
}

#if COCOS2D_VERSION >= 0x00040000

using namespace backend;

static BlendFactor blendFactor(CrankieBlendFactor factor) {
    switch (factor) {
    case CRANKIE_BLEND_FACTOR_ZERO: return BlendFactor::ZERO;
    case CRANKIE_BLEND_FACTOR_ONE_MINUS_SRC: return BlendFactor::ONE_MINUS_SRC_COLOR;
    case CRANKIE_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA: return BlendFactor::ONE_MINUS_SRC_ALPHA;
    case CRANKIE_BLEND_FACTOR_DST: return BlendFactor::DST_COLOR;
    default: return BlendFactor::ONE;
    }
}

static ProgramState* newState() {
    // It lasts as long as the process. The engine compiles it again after a lost context.
    static Program* const program = backend::Device::getInstance()->newProgram(VERTEX, crankie_glsl_fragment());
    auto* state = new ProgramState(program);
    auto layout = state->getVertexLayout();
    layout->setAttribute(ATTRIBUTE_NAME_POSITION, state->getAttributeLocation(Attribute::POSITION),
                         VertexFormat::FLOAT3, offsetof(V3F_C4B_T2F, vertices), false);
    layout->setAttribute(ATTRIBUTE_NAME_TEXCOORD, state->getAttributeLocation(Attribute::TEXCOORD),
                         VertexFormat::FLOAT2, offsetof(V3F_C4B_T2F, texCoords), false);
    layout->setAttribute(ATTRIBUTE_NAME_COLOR, state->getAttributeLocation(Attribute::COLOR),
                         VertexFormat::UBYTE4, offsetof(V3F_C4B_T2F, colors), true);
    layout->setLayout(sizeof(V3F_C4B_T2F));
    return state;
}

void Material::apply(TrianglesCommand& command, Texture2D* texture, const CrankieBatch& batch,
                     const TrianglesCommand::Triangles& triangles, float order, const Mat4& transform,
                     uint32_t flags) {
    if (!_state) _state.weakAssign(newState());
    const Mat4& projection = Director::getInstance()->getMatrix(MATRIX_STACK_TYPE::MATRIX_STACK_PROJECTION);
    const Vec4 added = addedColor(batch);
    _state->setUniform(_state->getUniformLocation(Uniform::MVP_MATRIX), projection.m, sizeof projection.m);
    _state->setUniform(_state->getUniformLocation("u_added"), &added, sizeof added);
    _state->setTexture(_state->getUniformLocation("art"), 0, texture->getBackendTexture());
    command.getPipelineDescriptor().programState = _state;
    const BlendFunc blend{blendFactor(batch.factors[0]), blendFactor(batch.factors[1])};
    command.init(order, texture, blend, triangles, transform, flags);
    command.getPipelineDescriptor().blendDescriptor.blendEnabled = batch.blend != CRANKIE_BLEND_MODE_OPAQUE;
    // The engine joins commands without a look at their uniforms, and those of a game's shader only if asked.
    command.updateMaterialID();
    command.setSkipBatching(isHazy(batch));
}

#else

static GLProgram* program() {
    static const std::string key = "crankie";
    GLProgramCache* cache = GLProgramCache::getInstance();
    if (GLProgram* known = cache->getGLProgram(key)) return known;
    const RefPtr<GLProgram> made = GLProgram::createWithByteArrays(VERTEX, crankie_glsl_fragment());
    cache->addGLProgram(made, key);
    // After a lost context, the engine compiles only its own programs again.
    Director::getInstance()->getEventDispatcher()->addCustomEventListener(EVENT_RENDERER_RECREATED, [made](EventCustom*) {
        made->reset();
        made->initWithByteArrays(VERTEX, crankie_glsl_fragment());
        made->link();
        made->updateUniforms();
    });
    return made;
}

void Material::apply(TrianglesCommand& command, Texture2D* texture, const CrankieBatch& batch,
                     const TrianglesCommand::Triangles& triangles, float order, const Mat4& transform,
                     uint32_t flags) {
    // The sampler stays at its default of unit 0, to which the command binds its texture.
    if (!_state) {
        _state = GLProgramState::create(program());
        _state->setUniformCallback("art", [](GLProgram*, Uniform*) {});
    }
    _state->setUniformVec4("u_added", addedColor(batch));
    const BlendFunc blend{GLenum(batch.factors[0]), GLenum(batch.factors[1])};
    command.init(order, texture, _state, blend, triangles, transform, flags);
}

#endif

} // namespace crankie
