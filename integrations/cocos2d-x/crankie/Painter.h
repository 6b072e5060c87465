// Turns crankie's batches into the engine's textures and render commands.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "Material.h"
#include "Screen.h"

namespace crankie {

/// Holds the textures of one Stage, and the commands of its frame.
class Painter {
public:
    Painter();

    /// What to list this frame's draws with, in the colour and opacity of `node`.
    CrankieTessellator* tessellatorFor(const cocos2d::Node& node);
    /// Makes the textures that `data` lists.
    void upload(const CrankieDrawData& data);
    /// Queues `data` in the order of `node`.
    void draw(const CrankieDrawData& data, const Screen& screen, const cocos2d::Node& node,
              cocos2d::Renderer* renderer, const cocos2d::Mat4& transform, uint32_t flags);

private:
    struct Texture {
        cocos2d::RefPtr<cocos2d::Texture2D> texture;
        /// Commands with one material become one draw call.
        Material material;
    };

    /// One batch. The engine reads it at the frame's end.
    struct Command {
        cocos2d::TrianglesCommand triangles;
        std::vector<cocos2d::V3F_C4B_T2F> vertices;
        Material hazy;
    };

    void createTexture(const CrankieTexture& wanted);

    std::unique_ptr<CrankieTessellator, decltype(&crankie_tessellator_free)> _tessellator;
    std::vector<Texture> _textures;
    std::vector<unsigned short> _indices;
    /// A deque, because queued commands must not move.
    std::deque<Command> _commands;
    size_t _commandsInUse = 0;
    unsigned _frame = 0;
};

} // namespace crankie
