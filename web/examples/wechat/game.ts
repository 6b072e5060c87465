// The phone shooter's background. The first canvas that a game makes is its screen.

import { mount } from "crankie/wechat";

mount(wx.createCanvas(), "shooter/scene.json").then(
  (backdrop) => {
    wx.onTouchStart(() => backdrop.setSpeed(4, { ramp: 0.5 }));
    wx.onTouchEnd(() => backdrop.setSpeed(1, { ramp: 1 }));
  },
  (error: unknown) => console.error(error),
);
