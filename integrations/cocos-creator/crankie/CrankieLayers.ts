/** The component that lets nodes stand between layers. */

import { _decorator, js } from "cc";
import { Crankie } from "./Crankie";
import { CrankieRenderer } from "./CrankieRenderer";
import type { Picture } from "./CrankieRenderer";

const { ccclass, menu, property } = _decorator;

/** Takes over a scene's layers from one on, and draws them at its own place in the tree. */
@ccclass("CrankieLayers")
@menu("crankie/CrankieLayers")
export class CrankieLayers extends CrankieRenderer {
  @property({ type: Crankie, tooltip: "The component that plays the scene" })
  source: Crankie | null = null;

  @property({ tooltip: "The name of the backmost layer that this draws" })
  firstLayer = "";

  private joined: Crankie | null = null;

  override onEnable(): void {
    super.onEnable();
    this.join(this.source);
  }

  override onDisable(): void {
    this.join(null);
    super.onDisable();
  }

  protected override lateUpdate(): void {
    this.join(this.source);
  }

  protected override picture(opacity: number): Picture | null {
    const { joined, firstLayer } = this;
    if (!joined?.isValid || !joined.enabledInHierarchy || !firstLayer) return null;
    return joined.pictureFrom(firstLayer, opacity);
  }

  private join(source: Crankie | null): void {
    if (source === this.joined) return;
    if (this.joined?.isValid) js.array.remove(this.joined.parts, this);
    if (source?.isValid) source.parts.push(this);
    this.joined = source;
  }
}
