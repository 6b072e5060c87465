/** Hands crankie's batches to Creator's 2D renderer, one draw call each. */

import { gfx, Material, Size, UIRenderer, Vec4 } from "cc";
import { ATTRIBUTES, effect } from "./effect";
import type { Batch, DrawList } from "./player.mjs";
import { copyOf, dropCopy } from "./textures";

const { BlendFactor, BufferInfo, BufferUsageBit, InputAssemblerInfo, MemoryUsageBit } = gfx;

const VERTEX_BYTES = 24;

/** By WebGL's numbers. */
const FACTORS: Record<number, gfx.BlendFactor> = {
  0: BlendFactor.ZERO,
  1: BlendFactor.ONE,
  0x301: BlendFactor.ONE_MINUS_SRC_COLOR,
  0x303: BlendFactor.ONE_MINUS_SRC_ALPHA,
  0x306: BlendFactor.DST_COLOR,
};

/** The buffers and materials of one component. */
export class Painter {
  private readonly indices: gfx.Buffer;
  /** One for each batch of the longest list so far. */
  private readonly assemblers: gfx.InputAssembler[] = [];
  private readonly materials = new Map<string, Material>();
  private readonly toClip = new Vec4();
  private readonly tint = new Vec4();
  private indexCount = 0;

  constructor(private readonly device: gfx.Device) {
    this.indices = this.newBuffer(BufferUsageBit.INDEX, Uint16Array.BYTES_PER_ELEMENT);
  }

  /** Queues `list`, which was made for a viewport of `size` pixels, at the place of `owner`. */
  paint(list: DrawList, size: Size, owner: UIRenderer): void {
    const { x: red, y: green, z: blue } = owner.color;
    const isTinted = red * green * blue < 1;
    this.toClip.set(2 / size.width, -2 / size.height, -1, 1);
    this.tint.set(red, green, blue, 1);
    list.onDrop = dropCopy;
    for (const texture of list.textures) copyOf(texture, this.device);
    list.batches.forEach((batch, index) => {
      const material = this.materialFor(batch, isTinted || !batch.plain);
      const texture = copyOf(batch.texture, this.device);
      owner.batcher.commitIA(owner, this.upload(batch, index), texture, material);
    });
  }

  destroy(): void {
    for (const assembler of this.assemblers) {
      const vertices = assembler.vertexBuffers[0]!;
      assembler.destroy();
      vertices.destroy();
    }
    this.indices.destroy();
    this.materials.forEach((material) => material.destroy());
  }

  private upload({ vertices, indices }: Batch, index: number): gfx.InputAssembler {
    // The indices of a short batch are the first of any longer one's.
    if (indices.length > this.indexCount) write(this.indices, indices);
    this.indexCount = Math.max(this.indexCount, indices.length);
    if (index === this.assemblers.length) {
      const buffer = this.newBuffer(BufferUsageBit.VERTEX, VERTEX_BYTES);
      const info = new InputAssemblerInfo(ATTRIBUTES, [buffer], this.indices);
      this.assemblers.push(this.device.createInputAssembler(info));
    }
    const assembler = this.assemblers[index]!;
    write(assembler.vertexBuffers[0]!, vertices);
    assembler.indexCount = indices.length;
    return assembler;
  }

  private materialFor({ blend, factors, opaque }: Batch, isColored: boolean): Material {
    const key = `${opaque ? "opaque" : blend} ${isColored}`;
    let material = this.materials.get(key);
    if (!material) {
      const [blendSrc, blendDst] = [FACTORS[factors[0]], FACTORS[factors[1]]];
      const alpha = { blendSrcAlpha: blendSrc, blendDstAlpha: blendDst };
      material = new Material();
      material.initialize({
        effectAsset: effect(),
        defines: { COLORED: isColored },
        states: {
          rasterizerState: { cullMode: gfx.CullMode.NONE },
          blendState: { targets: [{ blend: !opaque, blendSrc, blendDst, ...alpha }] },
        },
      });
      this.materials.set(key, material);
    }
    setVector(material, "toClip", this.toClip);
    setVector(material, "tint", this.tint);
    return material;
  }

  private newBuffer(usage: gfx.BufferUsageBit, stride: number): gfx.Buffer {
    const memory = MemoryUsageBit.HOST | MemoryUsageBit.DEVICE;
    return this.device.createBuffer(
      new BufferInfo(usage | BufferUsageBit.TRANSFER_DST, memory, 24 * stride, stride),
    );
  }
}

function write(buffer: gfx.Buffer, data: Uint8Array | Uint16Array): void {
  if (buffer.size < data.byteLength) buffer.resize(2 * data.byteLength);
  buffer.update(data as unknown as ArrayBuffer);
}

/** Setting a uniform uploads it, even if it is the same. */
function setVector(material: Material, name: string, value: Vec4): void {
  const present = material.getProperty(name) as Vec4 | null;
  if (!present?.strictEquals(value)) material.setProperty(name, value.clone());
}
