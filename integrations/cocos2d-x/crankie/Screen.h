// Between crankie's pixels, with y down, and the design resolution's points, with y up.
#pragma once

#include "cocos2d.h"
#include "crankie.h"

namespace crankie {

/// The part of the design resolution that the window shows.
struct Screen {
    /// Asks the engine. No event announces a resize during a transition, so ask each frame.
    static Screen current();

    cocos2d::Vec2 toPoint(double x, double y) const;
    CrankiePoint toPixel(const cocos2d::Vec2& point) const;

    /// In pixels.
    int width, height;
    /// In points.
    double left, top;
    /// They differ only under ResolutionPolicy::EXACT_FIT, and by the viewport's rounding.
    double pixelsPerPointX, pixelsPerPointY;
};

} // namespace crankie
