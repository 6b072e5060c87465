// Shows crankie's quads in PixiJS. Copy this file into your game.

import type { QuadList, Texture as QuadTexture } from "crankie";
import { Container, ImageSource, Mesh, MeshGeometry, Texture } from "pixi.js";

const textures = new Map<QuadTexture, Texture>();

function upload(texture: QuadTexture): Texture {
  const resource = texture.image as ImageBitmap;
  const source = new ImageSource({ resource, scaleMode: texture.smooth ? "linear" : "nearest" });
  const uploaded = new Texture({ source });
  textures.set(texture, uploaded);
  return uploaded;
}

function drop(texture: QuadTexture): void {
  textures.get(texture)?.destroy(true);
  textures.delete(texture);
}

/** One range of layers. A mesh of a unit square for each quad lets Pixi batch them. */
export class QuadLayer extends Container<Mesh> {
  /** Shows `quads`, which were listed for a view with this pixel ratio. */
  show(quads: QuadList, pixelRatio = 1): void {
    quads.onDrop = drop;
    this.scale.set(1 / pixelRatio);
    while (this.children.length < quads.length) {
      this.addChild(new Mesh({ geometry: new MeshGeometry({}), texture: Texture.EMPTY }));
    }
    for (let index = 0; index < this.children.length; index++) {
      const mesh = this.children[index]!;
      mesh.visible = index < quads.length;
      if (!mesh.visible) {
        mesh.texture = Texture.EMPTY;
        continue;
      }
      const quad = quads.at(index);
      mesh.texture = textures.get(quad.texture) ?? upload(quad.texture);
      mesh.position.set(quad.x, quad.y);
      mesh.scale.set(quad.width, quad.height);
      mesh.tint = quad.tint;
      mesh.alpha = quad.alpha;
      mesh.blendMode = quad.blend;
      const { uvs } = mesh.geometry;
      uvs[0] = uvs[6] = quad.u0;
      uvs[1] = uvs[3] = quad.v0;
      uvs[2] = uvs[4] = quad.u1;
      uvs[5] = uvs[7] = quad.v1;
      mesh.geometry.getBuffer("aUV").update();
    }
  }
}
