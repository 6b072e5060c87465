// crankie's scrolling backgrounds as a Node, for cocos2d-x 3.17 and 4.0.
#pragma once

#include "Load.h"
#include "cocos2d.h"

namespace crankie {

struct Stage;

/// One of a scene's sprites, with its top left at this node's position. See Backdrop::createSprite.
/// It draws nothing after a fade to a scene that has no sprite of its name.
class SpriteNode : public cocos2d::Node {
public:
    /// Frames count from 0, and wrap round.
    void setFrame(unsigned frame) { _frame = frame; }
    void draw(cocos2d::Renderer* renderer, const cocos2d::Mat4& transform, uint32_t flags) override;

private:
    friend class Backdrop;
    SpriteNode(std::shared_ptr<Stage> stage, std::string sprite)
        : _stage(std::move(stage)), _sprite(std::move(sprite)) {}

    std::shared_ptr<Stage> _stage;
    std::string _sprite;
    unsigned _frame = 0;
    /// Whether the scene had the sprite at the last draw, so that its loss is logged only once.
    bool _isKnown = true;
};

/// A scene that fills the visible area. It holds still during a scene transition.
///
/// Distances and positions are in the design resolution's points, with y up. A CrankiePoint or
/// CrankieRect is in the scene file's own units, with y down. An empty layer name means the whole
/// scene. A call that fails changes nothing, logs why, and returns false, null or zero. With a
/// `ramp`, a value changes evenly over that many seconds.
class Backdrop : public cocos2d::Node {
public:
    /// Given the backdrop, or null and a message that names every file at fault.
    using OnLoaded = std::function<void(Backdrop* backdrop, const std::string& error)>;

    /// Loads a scene file and its art through FileUtils.
    static Backdrop* create(const std::string& path);
    /// Loads on another thread. Both functions are called on the engine's; `onLoaded` once, last.
    static void createAsync(const std::string& path, OnLoaded onLoaded, OnProgress onProgress = nullptr);
    /// Takes over a backdrop that was loaded through the C ABI, such as from memory.
    static Backdrop* createWithHandle(CrankieBackdrop* handle);

    /// Limits what this node draws to the layers `from` one `to` another, both included.
    bool setLayers(const std::string& from, const std::string& to);
    /// A node that draws other layers of this scene, so that the game's nodes can stand between.
    cocos2d::Node* createLayers(const std::string& from, const std::string& to);
    /// A node that draws the sprite called `name`, at the scene's scale and zoom.
    SpriteNode* createSprite(const std::string& name);
    /// Replaces the scene's `fit` and `align` with a fixed scale. 0 brings them back.
    bool setPointsPerUnit(double points);

    /// Runs from time 0.
    void start();
    /// Unlike Node::pause, this outlasts leaving and entering the running scene.
    void pauseScrolling();
    /// Goes on from where it was paused.
    void resumeScrolling();
    /// Shows the frame at `seconds` as the scene is written.
    bool seek(double seconds);
    /// Multiplies motion by `factor`, changing evenly over `ramp` seconds.
    bool setSpeed(double factor, double ramp = 0, const std::string& layer = "");
    /// Moves the parallax camera. The movement of the engine's default camera adds to this.
    bool setCamera(double x, double y, double ramp = 0);
    /// Zooms about the middle of the screen. 2 is twice as large.
    bool setZoom(double zoom, double ramp = 0);
    /// Turns the camera clockwise, in degrees. Turning the engine's default camera does this too.
    bool setCameraAngle(double degrees, double ramp = 0);
    /// Sets one of the scene's `params` to a number.
    bool setParam(const std::string& name, double number, double ramp = 0);
    /// Sets one of the scene's `params` to a colour.
    bool setParam(const std::string& name, const cocos2d::Color4B& color, double ramp = 0);
    /// Gives `key` back its written value or track: "camera", "zoom" or "camera_angle"; "params"
    /// with a parameter's `name`; or a key of the layer of that `name`, such as "tint".
    bool restore(const std::string& key, const std::string& name = "", double ramp = 0);

    /// Replaces a layer's `opacity`, from 0 to 1.
    bool setLayerOpacity(const std::string& layer, double opacity, double ramp = 0);
    /// Replaces a layer's `tint`.
    bool setLayerTint(const std::string& layer, const cocos2d::Color4B& tint, double ramp = 0);
    /// Replaces a layer's `haze`, whose alpha says how far the art is mixed toward it.
    bool setLayerHaze(const std::string& layer, const cocos2d::Color4B& haze, double ramp = 0);
    /// Shows or hides a layer. A hidden one goes on moving.
    bool setLayerVisible(const std::string& layer, bool visible);
    /// Replaces a layer's `offset`.
    bool setLayerOffset(const std::string& layer, const cocos2d::Vec2& offset, double ramp = 0);
    /// Replaces the seed of a layer's `scatter` or `shuffle` with a whole number.
    bool setLayerSeed(const std::string& layer, double seed);

    /// Cross-fades to the scene of `next`, which need not be in the node tree or be kept.
    bool fadeTo(const Backdrop* next, double seconds);
    /// Makes the textures of `next`, a few in each update, and then calls `onReady`: from then on,
    /// `fadeTo(next, 0)` stalls no frame. It retains `next` until that fade, another preload, which
    /// may be of null, or this node's cleanup. Any of those cancels an `onReady` that is still to come.
    void preload(Backdrop* next, std::function<void()> onReady = nullptr);
    /// Swaps in an edited version of the scene without a jump.
    bool reload(const Backdrop* edited);
    /// Lets `art`, a sprite or layer of `source` or of this scene, scroll in behind `layer`.
    bool handOver(const std::string& layer, const std::string& art, const Backdrop* source = nullptr);
    /// Whether the art that `layer` was last handed is all that shows of it.
    bool isHandedOver(const std::string& layer) const;

    /// The time, the zoom, and whether it is paused or fading.
    CrankieState getState() const;
    /// The value that a parameter has now.
    CrankieParam getParam(const std::string& name) const;
    /// The present factor on the speed.
    double getSpeed(const std::string& layer = "") const;
    /// How far its velocity has taken a layer, at zoom 1.
    cocos2d::Vec2 getTravelled(const std::string& layer) const;
    /// Where a point of the world shows, or a point that travels with `layer`.
    cocos2d::Vec2 toNodeSpace(const CrankiePoint& point, const std::string& layer = "") const;
    /// The inverse of toNodeSpace.
    CrankiePoint fromNodeSpace(const cocos2d::Vec2& position, const std::string& layer = "") const;
    /// What the screen shows of the world, or of `layer`.
    CrankieRect getVisibleRect(const std::string& layer = "") const;
    /// For the rest of crankie.h. The node owns it, and sets its view and its camera's offset.
    CrankieBackdrop* getHandle() const;

    // Called by the engine.
    void onEnterTransitionDidFinish() override;
    void onExitTransitionDidStart() override;
    void cleanup() override;
    void update(float seconds) override;
    void draw(cocos2d::Renderer* renderer, const cocos2d::Mat4& transform, uint32_t flags) override;

private:
    explicit Backdrop(std::shared_ptr<Stage> stage) : _stage(std::move(stage)) {}

    void advancePreload();
    bool set(const char* key, const std::string& name, std::initializer_list<double> values, double ramp);
    bool setPoints(const char* key, const std::string& name, double x, double y, double ramp);
    bool setLevels(const char* key, const std::string& name, const cocos2d::Color4B& color, double ramp);

    std::shared_ptr<Stage> _stage;
    /// A Backdrop, but RefPtr takes no incomplete type.
    cocos2d::RefPtr<cocos2d::Node> _preloaded;
    std::function<void()> _onPreloaded;
    CrankieLayers _layers{0, CRANKIE_ALL_LAYERS};
    /// False for a node from createLayers, which only draws.
    bool _keepsTime = false;
};

} // namespace crankie
