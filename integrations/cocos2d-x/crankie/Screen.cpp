#include "Screen.h"

#include <algorithm>
#include <cmath>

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

Vec2 Screen::follow(const Camera& camera) {
    const Mat4 eye = camera.getNodeToWorldTransform();
    CrankieFit fit;
    if (crankie_fit_camera(width, height, eye.m[0], eye.m[1], eye.m[4], eye.m[5], &fit)) angle = fit.angle;
    cosine = std::cos(angle * M_PI / 180);
    sine = std::sin(angle * M_PI / 180);
    const auto turned = [this](const Vec2& v) { return Vec2(cosine * v.x + sine * v.y, cosine * v.y - sine * v.x); };
    // An orthographic camera stands at the corner of what it shows, and any other in the middle.
    const Vec2 middle(Director::getInstance()->getWinSize() / 2);
    origin = Vec2(eye.m[12], eye.m[13]);
    if (camera.getType() != Camera::Type::ORTHOGRAPHIC) origin -= turned(middle);
    return origin + turned(middle) - middle;
}

Vec2 Screen::toPoint(double x, double y) const {
    const double across = left + x / pixelsPerPointX, up = top - y / pixelsPerPointY;
    return Vec2(origin.x + cosine * across + sine * up, origin.y + cosine * up - sine * across);
}

CrankiePoint Screen::toPixel(const Vec2& point) const {
    const double x = point.x - origin.x, y = point.y - origin.y;
    const double across = cosine * x - sine * y, up = cosine * y + sine * x;
    return {(across - left) * pixelsPerPointX, (top - up) * pixelsPerPointY};
}

} // namespace crankie
