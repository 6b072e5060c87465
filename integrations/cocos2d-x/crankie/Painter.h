// Turns crankie's draw lists into the engine's textures and render commands.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "Screen.h"

namespace crankie {

/// Holds the textures of one Stage, and the commands of its frame.
class Painter {
public:
    Painter();

    /// The lister to get this frame's draw lists from.
    CrankieQuads* quads();
    /// Queues `list` with the order, colour and opacity of `node`.
    void draw(const CrankieDrawList& list, const Screen& screen, const cocos2d::Node& node,
              cocos2d::Renderer* renderer, const cocos2d::Mat4& transform, uint32_t flags);

private:
    /// A run of quads with one texture and blend mode. The engine reads it at the frame's end.
    struct Batch {
        cocos2d::TrianglesCommand command;
        std::vector<cocos2d::V3F_C4B_T2F> vertices;
#if COCOS2D_VERSION >= 0x00040000
        cocos2d::RefPtr<cocos2d::backend::ProgramState> program;
#endif
    };

    void createTexture(const CrankieTexture& wanted);
    void initCommand(Batch& batch, const CrankieQuad& first, float order,
                     const cocos2d::Mat4& transform, uint32_t flags);

    std::unique_ptr<CrankieQuads, decltype(&crankie_quads_free)> _quads;
    std::vector<cocos2d::RefPtr<cocos2d::Texture2D>> _textures;
    /// A deque, because queued commands must not move.
    std::deque<Batch> _batches;
    size_t _batchesInUse = 0;
    unsigned _frame = 0;
};

} // namespace crankie
