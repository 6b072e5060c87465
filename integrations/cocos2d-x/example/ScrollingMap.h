// The scrolling map. Copy scenes/scrolling-map into the game's Resources, and show it with
//
//   if (auto* scene = ScrollingMap::create()) director->replaceScene(TransitionFade::create(1, scene));
//
// A missing file gives no scene, and the log names it. The map stands still while it fades in, and
// moves once the transition is over.
#pragma once

#include "crankie/Backdrop.h"

class ScrollingMap : public cocos2d::Scene {
public:
    CREATE_FUNC(ScrollingMap);

    bool init() override {
        if (!Scene::init()) return false;
        auto* map = crankie::Backdrop::create("scrolling-map/scene.toml");
        if (!map) return false;
        addChild(map, -1);

        // A held finger makes it four times as fast.
        auto* touch = cocos2d::EventListenerTouchOneByOne::create();
        touch->onTouchBegan = [map](cocos2d::Touch*, cocos2d::Event*) { return map->setSpeed(4, 0.5); };
        touch->onTouchEnded = [map](cocos2d::Touch*, cocos2d::Event*) { map->setSpeed(1, 0.5); };
        touch->onTouchCancelled = touch->onTouchEnded;
        getEventDispatcher()->addEventListenerWithSceneGraphPriority(touch, this);
        return true;
    }
};
