#include "Stage.h"

using namespace cocos2d;

namespace crankie {

bool succeeded(bool result) {
    if (!result) log("crankie: %s", crankie_last_error());
    return result;
}

static Vec2 defaultCameraShift(const Node& node) {
    const Camera* camera = Camera::getDefaultCamera();
    if (!camera || !node.isRunning() || !(node.getCameraMask() & int(CameraFlag::DEFAULT))) return Vec2::ZERO;
    if (camera->getType() == Camera::Type::ORTHOGRAPHIC) return camera->getPosition();
    return camera->getPosition() - Vec2(Director::getInstance()->getWinSize() / 2);
}

CrankieBackdrop* Stage::update(const Node& node) {
    CrankieBackdrop* playing = backdrop.get();
    screen = Screen::current();
    const double ratio = screen.pixelsPerPointY;
    CrankieRect world;
    CrankieState state;
    if (succeeded(crankie_set_view(playing, screen.width, screen.height, ratio, ratio * pointsPerUnit) &&
                  crankie_visible_rect(playing, nullptr, &world) && crankie_state(playing, &state)))
        pixelsPerUnit = screen.width / world.width / state.zoom;

    // The backdrop stays in front of the engine's camera, and shows its movement as parallax.
    const Vec2 shift = defaultCameraShift(node);
    screen.left += shift.x;
    screen.top += shift.y;
    const CrankiePoint camera = toUnits(cameraX + shift.x, cameraY + shift.y);
    succeeded(crankie_set_camera(playing, camera.x, camera.y));
    return playing;
}

CrankiePoint Stage::toUnits(double x, double y) const {
    return {x * screen.pixelsPerPointX / pixelsPerUnit, -y * screen.pixelsPerPointY / pixelsPerUnit};
}

Vec2 Stage::toPoints(const CrankiePoint& units) const {
    return Vec2(units.x * pixelsPerUnit / screen.pixelsPerPointX,
                -units.y * pixelsPerUnit / screen.pixelsPerPointY);
}

void Stage::drawLayers(const CrankieLayers& layers, const Node& node, Renderer* renderer,
                       const Mat4& transform, uint32_t flags) {
    CrankieQuads* quads = painter.quads();
    CrankieDrawList list;
    if (succeeded(crankie_quads_set_hiding(quads, node.getDisplayedOpacity() == 255) &&
                  crankie_quads_list(quads, update(node), layers.start, layers.end, &list)))
        painter.draw(list, screen, node, renderer, transform, flags);
}

void Stage::drawSprite(const std::string& name, unsigned frame, const Node& node, Renderer* renderer,
                       const Mat4& transform, uint32_t flags) {
    CrankieBackdrop* playing = update(node);
    const Vec2 corner(transform.m[12], transform.m[13]);
    const CrankiePoint pixel = screen.toPixel(corner);
    // The transform will add the corner again.
    Screen fromCorner = screen;
    fromCorner.left -= corner.x;
    fromCorner.top -= corner.y;
    CrankiePoint at;
    CrankieDrawList list;
    if (succeeded(crankie_from_screen(playing, nullptr, pixel.x, pixel.y, &at) &&
                  crankie_quads_sprite(painter.quads(), playing, name.c_str(), at.x, at.y, frame, &list)))
        painter.draw(list, fromCorner, node, renderer, transform, flags);
}

} // namespace crankie
