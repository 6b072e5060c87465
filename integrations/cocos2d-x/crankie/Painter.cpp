#include "Painter.h"

using namespace cocos2d;

namespace crankie {

Painter::Painter() : _tessellator(nullptr, crankie_tessellator_free) {
    CrankieCapabilities capabilities{};
    capabilities.max_texture_size = Configuration::getInstance()->getMaxTextureSize();
    // A command must be smaller than the renderer's vertex buffer.
    capabilities.max_batch_quads = Renderer::VBO_SIZE / 4 - 1;
    capabilities.splits_solid = true;
    _tessellator.reset(crankie_tessellator_new(&capabilities));
}

CrankieTessellator* Painter::tessellatorFor(const Node& node) {
    const unsigned frame = Director::getInstance()->getTotalFrames();
    CrankieDropped dropped;
    if (frame != _frame && crankie_tessellator_begin_frame(_tessellator.get(), &dropped)) {
        for (uint32_t i = 0; i < dropped.count; i++) _textures[dropped.ids[i]] = Texture();
        _commandsInUse = 0;
        _frame = frame;
    }
    const Color3B& color = node.getDisplayedColor();
    crankie_tessellator_set_color(_tessellator.get(), color.r, color.g, color.b, node.getDisplayedOpacity());
    return _tessellator.get();
}

void Painter::upload(const CrankieDrawData& data) {
    for (uint32_t i = 0; i < data.texture_count; i++) createTexture(data.textures[i]);
}

void Painter::draw(const CrankieDrawData& data, const Screen& screen, const Node& node,
                   Renderer* renderer, const Mat4& transform, uint32_t flags) {
    upload(data);
    if (_indices.empty()) _indices.assign(data.indices, data.indices + data.index_count);

    for (const CrankieBatch* batch = data.batches; batch < data.batches + data.batch_count; batch++) {
        if (_commandsInUse == _commands.size()) _commands.emplace_back();
        Command& command = _commands[_commandsInUse++];
        command.vertices.clear();
        for (uint32_t i = 4 * batch->first; i < 4 * (batch->first + batch->count); i++) {
            const CrankieVertex& vertex = data.vertices[i];
            const Vec2 point = screen.toPoint(vertex.position[0], vertex.position[1]);
            const Color4B color(vertex.color[0], vertex.color[1], vertex.color[2], vertex.color[3]);
            command.vertices.push_back({Vec3(point.x, point.y, 0), color, Tex2F(vertex.uv[0], vertex.uv[1])});
        }
        TrianglesCommand::Triangles triangles;
        triangles.verts = command.vertices.data();
        triangles.vertCount = 4 * batch->count;
        triangles.indices = _indices.data();
        triangles.indexCount = 6 * batch->count;
        Texture& art = _textures[batch->texture];
        Material& material = isHazy(*batch) ? command.hazy : art.material;
        material.apply(command.triangles, art.texture, *batch, triangles, node.getGlobalZOrder(), transform, flags);
        renderer->addCommand(&command.triangles);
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
    _textures[wanted.id].texture = texture;
}

} // namespace crankie
