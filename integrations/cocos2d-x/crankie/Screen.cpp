#include "Screen.h"

#include <algorithm>

using namespace cocos2d;

namespace crankie {

Screen Screen::current() {
    // GLView's own scale and viewport are up to a pixel off from these, which the GPU gets.
    const auto& viewport = Camera::getDefaultViewport();
#if COCOS2D_VERSION >= 0x00040000
    const int x = viewport.x, y = viewport.y, width = viewport.w, height = viewport.h;
#else
    const int x = viewport._left, y = viewport._bottom;
    const int width = viewport._width, height = viewport._height;
#endif
    GLView* view = Director::getInstance()->getOpenGLView();
    const Size window = view->getFrameSize() * view->getRetinaFactor() * view->getFrameZoomFactor();
    const Size design = Director::getInstance()->getWinSize();
    const int left = std::max(x, 0), right = std::min<int>(x + width, window.width);
    const int bottom = std::max(y, 0), top = std::min<int>(y + height, window.height);

    Screen screen;
    screen.width = std::max(right - left, 1);
    screen.height = std::max(top - bottom, 1);
    screen.pixelsPerPointX = std::max(width, 1) / double(design.width);
    screen.pixelsPerPointY = std::max(height, 1) / double(design.height);
    screen.left = (left - x) / screen.pixelsPerPointX;
    screen.top = (top - y) / screen.pixelsPerPointY;
    return screen;
}

Vec2 Screen::toPoint(double x, double y) const {
    return Vec2(left + x / pixelsPerPointX, top - y / pixelsPerPointY);
}

CrankiePoint Screen::toPixel(const Vec2& point) const {
    return {(point.x - left) * pixelsPerPointX, (top - point.y) * pixelsPerPointY};
}

} // namespace crankie
