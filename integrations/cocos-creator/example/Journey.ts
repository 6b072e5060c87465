/**
 * Plays `scenes/side-scroller`, with a ball between its layers. A touch speeds it up.
 *
 * Pack that scene into assets/resources/side-scroller, copy this folder into assets/, and add this
 * component to a Canvas.
 */

import { _decorator, Color, Component, error, Graphics, Input, input, Node, tween } from "cc";
import { Crankie } from "../crankie/Crankie";
import { CrankieLayers } from "../crankie/CrankieLayers";

@_decorator.ccclass("Journey")
export class Journey extends Component {
  private background!: Crankie;
  private ball!: Graphics;

  protected override onLoad(): void {
    // Siblings draw in order: the far layers, the ball, and then the near ones.
    this.background = this.addChild("Background").addComponent(Crankie);
    this.ball = this.addChild("Ball").addComponent(Graphics);
    const front = this.addChild("Foreground").addComponent(CrankieLayers);
    front.source = this.background;
    front.firstLayer = "tufts";

    this.ball.fillColor = Color.RED;
    this.ball.circle(0, 0, 30);
    this.ball.fill();
    this.background.load("side-scroller").catch(error);
    input.on(Input.EventType.TOUCH_START, this.dash, this);
  }

  protected override onDestroy(): void {
    input.off(Input.EventType.TOUCH_START, this.dash, this);
  }

  protected override lateUpdate(): void {
    const { background, ball } = this;
    if (!background.backdrop) return;
    const height = 100 * Math.abs(Math.sin(3 * background.backdrop.time));
    ball.node.setWorldPosition(background.toWorld(300, 410 - height));
  }

  private dash(): void {
    tween(this.background).to(0.5, { speed: 4 }).to(2, { speed: 1 }).start();
  }

  private addChild(name: string): Node {
    const child = new Node(name);
    child.layer = this.node.layer;
    child.parent = this.node;
    return child;
  }
}
