/** What the two components share. It rests on `UIRenderer._render`, which Creator marks private. */

import { _decorator, director, error, UIRenderer } from "cc";
import type { Size } from "cc";
import { Painter } from "./painter";
import type { DrawList } from "./player.mjs";

/** Some layers as batches, and the size in pixels of the viewport that they fill. */
export interface Picture {
  list: DrawList;
  size: Size;
}

/** Draws a picture at its node's place in the order of the tree. */
@_decorator.ccclass("CrankieRenderer")
export abstract class CrankieRenderer extends UIRenderer {
  private painter: Painter | null = null;
  private lastFailure = "";

  /** This frame's picture, if there is one. */
  protected abstract picture(opacity: number): Picture | null;

  override onDestroy(): void {
    this.painter?.destroy();
    this.painter = null;
    super.onDestroy();
  }

  protected override _render(): void {
    try {
      // This has the alpha of `color`, and of every `UIOpacity` above.
      const picture = this.picture(this.node._uiProps.opacity);
      if (!picture) return;
      this.painter ??= new Painter(director.root!.device);
      this.painter.paint(picture.list, picture.size, this);
    } catch (failure) {
      // From here, it would stop the rest of the game from being drawn, in every frame.
      const message = `crankie: node \`${this.node.name}\`: ${(failure as Error).message}`;
      if (message !== this.lastFailure) error(message);
      this.lastFailure = message;
    }
  }
}
