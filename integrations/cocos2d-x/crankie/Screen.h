// Between crankie's pixels, with y down, and the design resolution's points, with y up.
#pragma once

#include "cocos2d.h"
#include "crankie.h"

namespace crankie {

/// The part of the design resolution that the window shows.
struct Screen {
    /// Asks the engine. No event announces a resize during a transition, so ask each frame.
    static Screen current();

    /// Moves and turns with `camera`, and gives how far that has taken the middle of the screen.
    cocos2d::Vec2 follow(const cocos2d::Camera& camera);

    cocos2d::Vec2 toPoint(double x, double y) const;
    CrankiePoint toPixel(const cocos2d::Vec2& point) const;

    /// In pixels.
    int width, height;
    /// Where the corner at the origin of the design resolution has gone, in points.
    cocos2d::Vec2 origin;
    /// From there to the top left of the screen, before turning.
    double left, top;
    /// In degrees clockwise, and its cosine and sine.
    double angle = 0, cosine = 1, sine = 0;
    /// They differ only under ResolutionPolicy::EXACT_FIT, and by the viewport's rounding.
    double pixelsPerPointX, pixelsPerPointY;
};

} // namespace crankie
