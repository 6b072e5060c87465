// What a Backdrop shares with the nodes that draw parts of it.
#pragma once

#include "Load.h"
#include "Painter.h"

namespace crankie {

/// Passes on the result of a crankie call, and logs its message if it failed.
bool succeeded(bool result);

/// One scene in play, with its textures.
struct Stage {
    explicit Stage(Handle loaded) : backdrop(std::move(loaded)) {}

    /// Brings the view and the camera up to date with the engine, as `node` sees it.
    CrankieBackdrop* update(const cocos2d::Node& node);
    /// Converts a distance in points, at zoom 1, to scene units, and back.
    CrankiePoint toUnits(double x, double y) const;
    cocos2d::Vec2 toPoints(const CrankiePoint& units) const;

    /// Makes some of the textures that a cut to `next` will need, and says whether there were any.
    bool preload(const CrankieBackdrop* next, const cocos2d::Node& node);
    void drawLayers(const CrankieLayers& layers, const cocos2d::Node& node,
                    cocos2d::Renderer* renderer, const cocos2d::Mat4& transform, uint32_t flags);
    void drawSprite(const std::string& name, unsigned frame, const cocos2d::Node& node,
                    cocos2d::Renderer* renderer, const cocos2d::Mat4& transform, uint32_t flags);

    Handle backdrop;
    Painter painter;
    Screen screen{};
    /// How far the engine's default camera was last turned. At 0, the scene's own angle holds.
    double engineAngle = 0;
    /// 0 leaves it to the scene's `size` and `fit`.
    double pointsPerUnit = 0;
    /// At zoom 1.
    double pixelsPerUnit = 1;
};

} // namespace crankie
