#include "Stage.h"

using namespace cocos2d;

namespace crankie {

bool succeeded(bool result) {
    if (!result) log("crankie: %s", crankie_last_error());
    return result;
}

static const Camera* defaultCamera(const Node& node) {
    const bool isSeen = node.isRunning() && (node.getCameraMask() & int(CameraFlag::DEFAULT));
    return isSeen ? Camera::getDefaultCamera() : nullptr;
}

CrankieBackdrop* Stage::update(const Node& node) {
    CrankieBackdrop* playing = backdrop.get();
    screen = Screen::current();
    const double ratio = screen.pixelsPerPointY;
    CrankieState state;
    if (succeeded(crankie_set_view(playing, screen.width, screen.height, ratio, ratio * pointsPerUnit) &&
                  crankie_state(playing, &state)))
        pixelsPerUnit = state.pixels_per_unit;

    // The backdrop stays in front of the engine's camera, and shows its movement as parallax.
    const Camera* camera = defaultCamera(node);
    const Vec2 shift = camera ? screen.follow(*camera) : Vec2::ZERO;
    const CrankiePoint offset = toUnits(shift.x, shift.y);
    succeeded(crankie_set_camera_offset(playing, offset.x, offset.y));
    if (camera && screen.angle != engineAngle) {
        engineAngle = screen.angle;
        succeeded(crankie_set(playing, "camera_angle", nullptr, &engineAngle, engineAngle != 0, 0));
    }
    return playing;
}

CrankiePoint Stage::toUnits(double x, double y) const {
    return {x * screen.pixelsPerPointX / pixelsPerUnit, -y * screen.pixelsPerPointY / pixelsPerUnit};
}

Vec2 Stage::toPoints(const CrankiePoint& units) const {
    return Vec2(units.x * pixelsPerUnit / screen.pixelsPerPointX,
                -units.y * pixelsPerUnit / screen.pixelsPerPointY);
}

bool Stage::preload(const CrankieBackdrop* next, const Node& node) {
    // A cut keeps the view and the camera.
    const Handle afterCut(crankie_clone(update(node)), crankie_free);
    CrankieDrawData data;
    // A failure is not logged in every frame: the draw after the cut says what is at fault.
    if (!crankie_fade_to(afterCut.get(), next, 0) ||
        !crankie_tessellator_preload(painter.tessellatorFor(node), afterCut.get(), &data))
        return false;
    painter.upload(data);
    return data.texture_count > 0;
}

void Stage::drawLayers(const CrankieLayers& layers, const Node& node, Renderer* renderer,
                       const Mat4& transform, uint32_t flags) {
    CrankieDrawData data;
    if (succeeded(crankie_tessellator_list(painter.tessellatorFor(node), update(node), layers.start, layers.end, &data)))
        painter.draw(data, screen, node, renderer, transform, flags);
}

void Stage::drawSprite(const std::string& name, unsigned frame, const Node& node, Renderer* renderer,
                       const Mat4& transform, uint32_t flags) {
    CrankieBackdrop* playing = update(node);
    const Vec2 corner(transform.m[12], transform.m[13]);
    const CrankiePoint pixel = screen.toPixel(corner);
    // The transform will add the corner again.
    Screen fromCorner = screen;
    fromCorner.origin -= corner;
    CrankiePoint at;
    CrankieDrawData data;
    if (succeeded(crankie_from_screen(playing, nullptr, pixel.x, pixel.y, &at) &&
                  crankie_tessellator_sprite(painter.tessellatorFor(node), playing, name.c_str(), at.x, at.y,
                                             frame, &data)))
        painter.draw(data, fromCorner, node, renderer, transform, flags);
}

} // namespace crankie
