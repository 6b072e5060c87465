/** The snippet of docs/cocos-creator.md, so that its types are checked. */

import { Color, Component, type Node, tween } from "cc";
import { Crankie } from "./crankie/Crankie";

export class Guide extends Component {
  async steer(player: Node): Promise<void> {
    const background = this.getComponent(Crankie)!;
    await background.load("side-scroller");

    tween(background).to(2, { speed: 4 }).start();
    background.setTint("hills", new Color(255, 160, 120), 3);
    player.setWorldPosition(background.toWorld(600, 380, "ground"));
    background.backdrop!.setVisible("tufts", false);
    await background.load("night", { bundle: "levels", fade: 2 });
    await background.preload("cave");
    await background.load("cave");
  }
}
