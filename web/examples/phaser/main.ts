// A Phaser game whose ball jumps between the background's layers.

import "crankie/phaser";
import * as Phaser from "phaser";

const progress = document.querySelector("progress")!;

class Run extends Phaser.Scene {
  preload(): void {
    this.load.crankie("level", "scene.toml", { onProgress: (share) => (progress.value = share) });
  }

  create(): void {
    if (!this.cache.custom.crankie!.has("level")) {
      progress.parentElement!.textContent = "The scene did not load; the console says why.";
      return;
    }
    progress.remove();
    const background = this.add.crankie("level");
    const ball = this.add.circle(200, 306, 24, 0xdc143c);
    background.split("tufts");

    this.input.on("pointerdown", () => {
      if (this.tweens.isTweening(ball)) return;
      this.tweens.add({ targets: ball, y: 186, duration: 400, ease: "Quad.out", yoyo: true });
    });
  }
}

new Phaser.Game({
  parent: document.querySelector("main"),
  scale: { mode: Phaser.Scale.FIT, width: 800, height: 450 },
  scene: Run,
});
