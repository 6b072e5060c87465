// A game between the layers, and control at run time. Copy scenes/side-scroller and scenes/aurora
// into the game's Resources.
#pragma once

#include "crankie/Backdrop.h"

class SideScroller : public cocos2d::Scene {
public:
    CREATE_FUNC(SideScroller);

    bool init() override {
        if (!Scene::init()) return false;
        player = cocos2d::LayerColor::create(cocos2d::Color4B::RED, 40, 60);

        auto* back = crankie::Backdrop::create("side-scroller/scene.toml");
        if (!back) return false;
        back->setLayers("", "ground");
        addChild(back, 0);
        addChild(player, 1);
        addChild(back->createLayers("tufts", ""), 2);

        auto* blast = back->createSprite("explosion");
        blast->setPosition(200, 300);
        blast->setFrame(5);
        addChild(blast, 1);

        map = back;
        scheduleUpdate();
        return true;
    }

    // The ground carries the player along.
    void update(float) override {
        if (isNight) return;
        player->setPosition(map->toNodeSpace({600, 380}, "ground"));
    }

    void hurry() {
        map->setSpeed(4, 2);
        map->setSpeed(0, 0.5, "tufts");
    }

    void goNorth(bool onlyTheHills) {
        auto* night = crankie::Backdrop::create("aurora/scene.toml");
        if (!night) return;
        if (onlyTheHills) map->handOver("hills", "peaks", night);
        else isNight = map->fadeTo(night, 3);
    }

    // The art is decoded on another thread, and uploaded over several frames.
    void cutToNight() {
        const cocos2d::RefPtr<SideScroller> kept = this;
        crankie::Backdrop::createAsync("aurora/scene.toml", [this, kept](crankie::Backdrop* night, const std::string& error) {
            if (!night) return cocos2d::log("%s", error.c_str());
            map->preload(night, [this, night] { isNight = map->fadeTo(night, 0); });
        });
    }

private:
    crankie::Backdrop* map = nullptr;
    cocos2d::Node* player = nullptr;
    /// The scene of the night has no layer called "ground".
    bool isNight = false;
};
