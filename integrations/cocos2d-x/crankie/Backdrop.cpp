#include "Backdrop.h"

#include "Stage.h"
#include "base/CCAsyncTaskPool.h"

using namespace cocos2d;

namespace crankie {

static const char* orNull(const std::string& name) { return name.empty() ? nullptr : name.c_str(); }

static CrankieBackdrop* handleOf(const Backdrop* node) { return node ? node->getHandle() : nullptr; }

template <typename T> static T* autoreleased(T* node) {
    node->autorelease();
    return node;
}

Backdrop* Backdrop::create(const std::string& path) {
    std::string error;
    Handle loaded = load(path, nullptr, error);
    if (!loaded) log("crankie: %s", error.c_str());
    return createWithHandle(loaded.release());
}

void Backdrop::createAsync(const std::string& path, OnLoaded onLoaded, OnProgress onProgress) {
    struct Outcome {
        Handle loaded{nullptr, crankie_free};
        std::string error;
    };
    auto outcome = std::make_shared<Outcome>();
    Scheduler* scheduler = Director::getInstance()->getScheduler();
    OnProgress relay = [=](unsigned done, unsigned total) {
        if (onProgress) scheduler->performFunctionInCocosThread([=] { onProgress(done, total); });
    };
    AsyncTaskPool::getInstance()->enqueue(
        AsyncTaskPool::TaskType::TASK_IO,
        [=](void*) { onLoaded(createWithHandle(outcome->loaded.release()), outcome->error); }, nullptr,
        [=] { outcome->loaded = load(path, relay, outcome->error); });
}

Backdrop* Backdrop::createWithHandle(CrankieBackdrop* handle) {
    if (!handle) return nullptr;
    for (uint32_t i = 0; crankie_warning(handle, i); i++) log("crankie: warning: %s", crankie_warning(handle, i));
    auto* node = autoreleased(new Backdrop(std::make_shared<Stage>(Handle(handle, crankie_free))));
    node->_keepsTime = true;
    return node;
}

bool Backdrop::setLayers(const std::string& from, const std::string& to) {
    if (!succeeded(crankie_layers(getHandle(), orNull(from), orNull(to), &_layers))) return false;
    // A cross-fade may bring a scene with more layers.
    if (to.empty()) _layers.end = CRANKIE_ALL_LAYERS;
    return true;
}

Node* Backdrop::createLayers(const std::string& from, const std::string& to) {
    auto* node = autoreleased(new Backdrop(_stage));
    return node->setLayers(from, to) ? node : nullptr;
}

SpriteNode* Backdrop::createSprite(const std::string& name) {
    CrankieSprite sprite;
    if (!succeeded(crankie_sprite_info(getHandle(), name.c_str(), &sprite))) return nullptr;
    return autoreleased(new SpriteNode(_stage, name));
}

bool Backdrop::setPointsPerUnit(double points) {
    // The core judges the number. Stage::update sets the real view before it is next used.
    if (!succeeded(crankie_set_view(getHandle(), 1, 1, 1, points))) return false;
    _stage->pointsPerUnit = points;
    return true;
}

void Backdrop::start() { crankie_start(getHandle()); }

void Backdrop::pauseScrolling() { crankie_pause(getHandle()); }

void Backdrop::resumeScrolling() { crankie_resume(getHandle()); }

bool Backdrop::seek(double seconds) { return succeeded(crankie_seek(getHandle(), seconds)); }

bool Backdrop::setSpeed(double factor, double ramp, const std::string& layer) {
    return succeeded(crankie_set_speed(getHandle(), orNull(layer), factor, ramp));
}

bool Backdrop::set(const char* key, const std::string& name, std::initializer_list<double> values, double ramp) {
    return succeeded(crankie_set(getHandle(), key, orNull(name), values.begin(), values.size(), ramp));
}

bool Backdrop::setPoints(const char* key, const std::string& name, double x, double y, double ramp) {
    _stage->update(*this);
    const CrankiePoint units = _stage->toUnits(x, y);
    return set(key, name, {units.x, units.y}, ramp);
}

bool Backdrop::setLevels(const char* key, const std::string& name, const Color4B& color, double ramp) {
    return set(key, name, {double(color.r), double(color.g), double(color.b), double(color.a)}, ramp);
}

bool Backdrop::restore(const std::string& key, const std::string& name, double ramp) {
    return set(key.c_str(), name, {}, ramp);
}

bool Backdrop::setCamera(double x, double y, double ramp) { return setPoints("camera", "", x, y, ramp); }

bool Backdrop::setZoom(double zoom, double ramp) { return set("zoom", "", {zoom}, ramp); }

bool Backdrop::setCameraAngle(double degrees, double ramp) { return set("camera_angle", "", {degrees}, ramp); }

bool Backdrop::setParam(const std::string& name, double number, double ramp) {
    return set("params", name, {number}, ramp);
}

bool Backdrop::setParam(const std::string& name, const Color4B& color, double ramp) {
    return setLevels("params", name, color, ramp);
}

bool Backdrop::setLayerOpacity(const std::string& layer, double opacity, double ramp) {
    return set("opacity", layer, {opacity}, ramp);
}

bool Backdrop::setLayerTint(const std::string& layer, const Color4B& tint, double ramp) {
    return setLevels("tint", layer, tint, ramp);
}

bool Backdrop::setLayerHaze(const std::string& layer, const Color4B& haze, double ramp) {
    return setLevels("haze", layer, haze, ramp);
}

bool Backdrop::setLayerVisible(const std::string& layer, bool visible) {
    return succeeded(crankie_set_visible(getHandle(), layer.c_str(), visible));
}

bool Backdrop::setLayerOffset(const std::string& layer, const Vec2& offset, double ramp) {
    return setPoints("offset", layer, offset.x, offset.y, ramp);
}

bool Backdrop::setLayerSeed(const std::string& layer, double seed) {
    return succeeded(crankie_set_seed(getHandle(), layer.c_str(), seed));
}

bool Backdrop::fadeTo(const Backdrop* next, double seconds) {
    if (!succeeded(crankie_fade_to(getHandle(), handleOf(next), seconds))) return false;
    if (next == _preloaded.get()) preload(nullptr);
    return true;
}

void Backdrop::preload(Backdrop* next, std::function<void()> onReady) {
    _preloaded = next;
    _onPreloaded = std::move(onReady);
}

bool Backdrop::reload(const Backdrop* edited) {
    return succeeded(crankie_reload(getHandle(), handleOf(edited)));
}

bool Backdrop::handOver(const std::string& layer, const std::string& art, const Backdrop* source) {
    return succeeded(crankie_hand_over(getHandle(), layer.c_str(), handleOf(source), art.c_str()));
}

bool Backdrop::isHandedOver(const std::string& layer) const {
    bool done = false;
    succeeded(crankie_is_handed_over(getHandle(), layer.c_str(), &done));
    return done;
}

CrankieState Backdrop::getState() const {
    CrankieState state{};
    crankie_state(getHandle(), &state);
    return state;
}

CrankieParam Backdrop::getParam(const std::string& name) const {
    CrankieParam value{};
    succeeded(crankie_param(getHandle(), name.c_str(), &value));
    return value;
}

double Backdrop::getSpeed(const std::string& layer) const {
    double factor = 0;
    succeeded(crankie_speed(getHandle(), orNull(layer), &factor));
    return factor;
}

Vec2 Backdrop::getTravelled(const std::string& layer) const {
    CrankiePoint distance{};
    succeeded(crankie_travelled(getHandle(), layer.c_str(), &distance));
    return _stage->toPoints(distance);
}

Vec2 Backdrop::toNodeSpace(const CrankiePoint& point, const std::string& layer) const {
    CrankiePoint pixel;
    if (!succeeded(crankie_to_screen(getHandle(), orNull(layer), point.x, point.y, &pixel))) return Vec2::ZERO;
    return _stage->screen.toPoint(pixel.x, pixel.y);
}

CrankiePoint Backdrop::fromNodeSpace(const Vec2& position, const std::string& layer) const {
    CrankieBackdrop* handle = getHandle();
    const CrankiePoint pixel = _stage->screen.toPixel(position);
    CrankiePoint point{};
    succeeded(crankie_from_screen(handle, orNull(layer), pixel.x, pixel.y, &point));
    return point;
}

CrankieRect Backdrop::getVisibleRect(const std::string& layer) const {
    CrankieRect rect{};
    succeeded(crankie_visible_rect(getHandle(), orNull(layer), &rect));
    return rect;
}

CrankieBackdrop* Backdrop::getHandle() const { return _stage->update(*this); }

void Backdrop::onEnterTransitionDidFinish() {
    Node::onEnterTransitionDidFinish();
    // Before the game's own updates, which may ask where the ground is in this frame.
    if (_keepsTime) scheduleUpdateWithPriority(-1);
}

void Backdrop::onExitTransitionDidStart() {
    Node::onExitTransitionDidStart();
    unscheduleUpdate();
}

void Backdrop::cleanup() {
    Node::cleanup();
    // The callback may retain this node.
    preload(nullptr);
}

void Backdrop::update(float seconds) {
    Node::update(seconds);
    succeeded(crankie_step(_stage->backdrop.get(), seconds));
    if (_preloaded) advancePreload();
}

void Backdrop::advancePreload() {
    // Kept through the callback, which may cut to it, preload another or remove this node.
    const RefPtr<Backdrop> next = static_cast<Backdrop*>(_preloaded.get());
    // It goes on once all is ready, as the core drops textures that nothing asks for.
    if (_stage->preload(next->getHandle(), *this) || !_onPreloaded) return;
    std::function<void()> onReady;
    onReady.swap(_onPreloaded);
    onReady();
}

void Backdrop::draw(Renderer* renderer, const Mat4& transform, uint32_t flags) {
    _stage->drawLayers(_layers, *this, renderer, transform, flags);
}

void SpriteNode::draw(Renderer* renderer, const Mat4& transform, uint32_t flags) {
    CrankieSprite sprite;
    const bool wasKnown = _isKnown;
    _isKnown = crankie_sprite_info(_stage->backdrop.get(), _sprite.c_str(), &sprite);
    if (wasKnown) succeeded(_isKnown);
    if (_isKnown) _stage->drawSprite(_sprite, _frame, *this, renderer, transform, flags);
}

} // namespace crankie
