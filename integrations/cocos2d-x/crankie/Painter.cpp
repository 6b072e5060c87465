#include "Painter.h"

#include <algorithm>
#include <cstddef>

using namespace cocos2d;

namespace crankie {

// A command must be smaller than the renderer's vertex buffer.
static const uint32_t QUADS_PER_BATCH = Renderer::VBO_SIZE / 4 - 1;

static unsigned short* sharedIndices() {
    static std::vector<unsigned short> indices;
    for (unsigned first = indices.size() / 6 * 4; first < QUADS_PER_BATCH * 4; first += 4)
        for (unsigned corner : {0, 1, 2, 3, 2, 1}) indices.push_back(first + corner);
    return indices.data();
}

static BlendFunc blendFunc(CrankieBlend blend) {
#if COCOS2D_VERSION >= 0x00040000
    using Factor = backend::BlendFactor;
    const BlendFunc add{Factor::ONE, Factor::ONE}, screen{Factor::ONE, Factor::ONE_MINUS_SRC_COLOR};
    const BlendFunc multiply{Factor::DST_COLOR, Factor::ONE_MINUS_SRC_ALPHA};
#else
    const BlendFunc add{GL_ONE, GL_ONE}, screen{GL_ONE, GL_ONE_MINUS_SRC_COLOR};
    const BlendFunc multiply{GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA};
#endif
    switch (blend) {
    case CRANKIE_BLEND_ADD: return add;
    case CRANKIE_BLEND_SCREEN: return screen;
    case CRANKIE_BLEND_MULTIPLY: return multiply;
    default: return BlendFunc::ALPHA_PREMULTIPLIED;
    }
}

static void addCorners(std::vector<V3F_C4B_T2F>& vertices, const CrankieQuad& quad,
                       const Screen& screen, const Color4F& tint) {
    const Color4B color(quad.color[0] * tint.r + 0.5f, quad.color[1] * tint.g + 0.5f,
                        quad.color[2] * tint.b + 0.5f, quad.color[3] * tint.a + 0.5f);
    const Vec2 from = screen.toPoint(quad.dest[0], quad.dest[1]);
    const Vec2 to = screen.toPoint(quad.dest[0] + quad.dest[2], quad.dest[1] + quad.dest[3]);
    vertices.push_back({Vec3(from.x, from.y, 0), color, Tex2F(quad.uv[0], quad.uv[1])});
    vertices.push_back({Vec3(from.x, to.y, 0), color, Tex2F(quad.uv[0], quad.uv[3])});
    vertices.push_back({Vec3(to.x, from.y, 0), color, Tex2F(quad.uv[2], quad.uv[1])});
    vertices.push_back({Vec3(to.x, to.y, 0), color, Tex2F(quad.uv[2], quad.uv[3])});
}

Painter::Painter() : _quads(nullptr, crankie_quads_free) {
    CrankieHost host{};
    host.texture_limit = Configuration::getInstance()->getMaxTextureSize();
    _quads.reset(crankie_quads_new(&host));
}

CrankieQuads* Painter::quads() {
    const unsigned frame = Director::getInstance()->getTotalFrames();
    CrankieDropped dropped;
    if (frame != _frame && crankie_quads_begin_frame(_quads.get(), &dropped)) {
        for (uint32_t i = 0; i < dropped.count; i++) _textures[dropped.ids[i]] = nullptr;
        _batchesInUse = 0;
        _frame = frame;
    }
    return _quads.get();
}

void Painter::draw(const CrankieDrawList& list, const Screen& screen, const Node& node,
                   Renderer* renderer, const Mat4& transform, uint32_t flags) {
    for (uint32_t i = 0; i < list.texture_count; i++) createTexture(list.textures[i]);
    const float opacity = node.getDisplayedOpacity() / 255.0f;
    const Color4F color(node.getDisplayedColor());
    const Color4F tint(color.r * opacity, color.g * opacity, color.b * opacity, opacity);

    for (uint32_t next = 0; next < list.quad_count;) {
        if (_batchesInUse == _batches.size()) _batches.emplace_back();
        Batch& batch = _batches[_batchesInUse++];
        batch.vertices.clear();
        const CrankieQuad& first = list.quads[next];
        const uint32_t end = std::min(list.quad_count, next + QUADS_PER_BATCH);
        for (; next < end; next++) {
            const CrankieQuad& quad = list.quads[next];
            if (quad.texture != first.texture || quad.blend != first.blend) break;
            addCorners(batch.vertices, quad, screen, tint);
        }
        initCommand(batch, first, node.getGlobalZOrder(), transform, flags);
        renderer->addCommand(&batch.command);
    }
}

void Painter::createTexture(const CrankieTexture& wanted) {
    // Only by way of an Image does a texture learn that it is premultiplied.
    RefPtr<Image> image;
    image.weakAssign(new Image);
    const ssize_t length = ssize_t(wanted.width) * wanted.height * 4;
    image->initWithRawData(wanted.pixels, length, wanted.width, wanted.height, 8, true);
    RefPtr<Texture2D> texture;
    texture.weakAssign(new Texture2D);
#if COCOS2D_VERSION >= 0x00040000
    texture->initWithImage(image, backend::PixelFormat::RGBA8888);
#else
    texture->initWithImage(image, Texture2D::PixelFormat::RGBA8888);
#endif
#if CC_ENABLE_CACHE_TEXTURE_DATA
    // Android can lose its GL context.
    VolatileTextureMgr::addImage(texture, image);
#endif
    if (!wanted.smooth) texture->setAliasTexParameters();
    if (wanted.id >= _textures.size()) _textures.resize(wanted.id + 1);
    _textures[wanted.id] = texture;
}

#if COCOS2D_VERSION >= 0x00040000
static backend::ProgramState* newSpriteProgram() {
    using namespace backend;
    auto* program = new ProgramState(Program::getBuiltinProgram(ProgramType::POSITION_TEXTURE_COLOR));
    auto layout = program->getVertexLayout();
    layout->setAttribute(ATTRIBUTE_NAME_POSITION, program->getAttributeLocation(Attribute::POSITION),
                         VertexFormat::FLOAT3, offsetof(V3F_C4B_T2F, vertices), false);
    layout->setAttribute(ATTRIBUTE_NAME_TEXCOORD, program->getAttributeLocation(Attribute::TEXCOORD),
                         VertexFormat::FLOAT2, offsetof(V3F_C4B_T2F, texCoords), false);
    layout->setAttribute(ATTRIBUTE_NAME_COLOR, program->getAttributeLocation(Attribute::COLOR),
                         VertexFormat::UBYTE4, offsetof(V3F_C4B_T2F, colors), true);
    layout->setLayout(sizeof(V3F_C4B_T2F));
    return program;
}
#endif

void Painter::initCommand(Batch& batch, const CrankieQuad& first, float order,
                          const Mat4& transform, uint32_t flags) {
    Texture2D* texture = _textures[first.texture];
    TrianglesCommand::Triangles triangles;
    triangles.verts = batch.vertices.data();
    triangles.vertCount = batch.vertices.size();
    triangles.indices = sharedIndices();
    triangles.indexCount = batch.vertices.size() / 4 * 6;
#if COCOS2D_VERSION >= 0x00040000
    if (!batch.program) batch.program.weakAssign(newSpriteProgram());
    backend::ProgramState* program = batch.program;
    const Mat4& projection = Director::getInstance()->getMatrix(MATRIX_STACK_TYPE::MATRIX_STACK_PROJECTION);
    program->setUniform(program->getUniformLocation(backend::Uniform::MVP_MATRIX), projection.m,
                        sizeof projection.m);
    program->setTexture(program->getUniformLocation(backend::Uniform::TEXTURE), 0,
                        texture->getBackendTexture());
    batch.command.getPipelineDescriptor().programState = program;
    batch.command.init(order, texture, blendFunc(first.blend), triangles, transform, flags);
#else
    static const std::string name = GLProgram::SHADER_NAME_POSITION_TEXTURE_COLOR_NO_MVP;
    auto* program = GLProgramState::getOrCreateWithGLProgramName(name);
    batch.command.init(order, texture, program, blendFunc(first.blend), triangles, transform, flags);
#endif
}

} // namespace crankie
