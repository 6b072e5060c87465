/** What a Creator camera means for a backdrop: its view, and where it looks. */

import { Camera, math, Node, screen, Size, Vec3, view } from "cc";
import type { Backdrop } from "./player.mjs";

/** Closer than this to 1 or 0, a zoom or an angle is only rounding. */
const NOISE = 1e-5;
/** The length in scene units by which the scene's scale is measured. */
const RULER = 1024;

const [place, across] = [new Vec3(), new Vec3()];
const point: [number, number] = [0, 0];

/** Keeps one backdrop in step with a camera. */
export class Viewpoint {
  /** The camera's viewport, in pixels. */
  readonly size = new Size();
  /** Pixels to a unit of the design resolution. */
  private ratio = 1;
  private zoom = 1;
  private angle = 0;
  private isShifted = false;

  constructor(readonly backdrop: Backdrop) {}

  /** Takes the camera's viewport and, if there is an `origin`, its pose as seen from that node. */
  update(camera: Camera, origin: Node | null): void {
    const { backdrop, size } = this;
    const { width, height, viewport } = camera.camera;
    size.set(Math.floor(width * viewport.width), Math.floor(height * viewport.height));
    if (size.width < 1 || size.height < 1) return;
    // A Canvas gives its camera this height.
    const restingHeight = camera.targetTexture
      ? view.getVisibleSize().height
      : screen.windowSize.height / view.getScaleY();
    const ratio = (this.ratio = size.height / restingHeight);
    backdrop.setView(size.width / ratio, size.height / ratio, ratio);
    if (this.isShifted) backdrop.setCameraOffset(0, 0);
    this.isShifted = false;
    if (!origin) return this.setLens(1, 0);

    const scale = Math.abs(origin.worldScale.y);
    if (scale === 0 || origin.worldScale.x === 0) return;
    const isFlat = camera.projection === Camera.ProjectionType.ORTHO;
    const zoom = isFlat ? (scale * restingHeight) / (2 * camera.orthoHeight) : scale;
    const turn = heading(origin) - heading(camera.node);
    this.setLens(Math.abs(zoom - 1) < NOISE ? 1 : zoom, Math.abs(turn) < NOISE ? 0 : turn);

    origin.inverseTransformPoint(place, camera.node.worldPosition);
    if (place.x === 0 && place.y === 0) return;
    const unit = this.unitSize();
    backdrop.setCameraOffset(place.x / unit, -place.y / unit);
    this.isShifted = true;
  }

  /** From a point of the scene to Creator's world. */
  toWorld(camera: Camera, x: number, y: number, layer: string | undefined, out: Vec3): Vec3 {
    const { width, height, viewport } = updated(camera);
    this.backdrop.toScreen(x, y, layer, point);
    const across = width * viewport.x + point[0] * this.ratio;
    const up = height * viewport.y + this.size.height - point[1] * this.ratio;
    camera.screenToWorld(place.set(across, up, 0), out);
    return out.set(out.x, out.y, 0);
  }

  /** The reverse of `toWorld`. */
  fromWorld(camera: Camera, world: Readonly<Vec3>, layer?: string): [number, number] {
    const { width, height, viewport } = updated(camera);
    camera.worldToScreen(world, place);
    const across = place.x - width * viewport.x;
    const down = this.size.height - (place.y - height * viewport.y);
    return this.backdrop.fromScreen(across / this.ratio, down / this.ratio, layer);
  }

  /** Only changes are passed on, so that a camera at rest leaves the scene's own values alone. */
  private setLens(zoom: number, angle: number): void {
    if (zoom !== this.zoom) this.backdrop.setZoom(zoom === 1 ? null : zoom);
    if (angle !== this.angle) this.backdrop.setCameraAngle(angle === 0 ? null : angle);
    this.zoom = zoom;
    this.angle = angle;
  }

  /** Creator's units to a scene unit, as the scene's `fit` has made it. */
  private unitSize(): number {
    const { backdrop } = this;
    const [x, y] = backdrop.toScreen(0, 0, undefined, point);
    backdrop.toScreen(RULER, 0, undefined, point);
    return Math.hypot(point[0] - x, point[1] - y) / RULER / backdrop.zoom;
  }
}

/** In degrees anticlockwise. */
function heading(node: Node): number {
  Vec3.transformQuat(across, Vec3.UNIT_X, node.worldRotation);
  return math.toDegree(Math.atan2(across.y, across.x));
}

/** Its matrices are otherwise those of the last frame. */
function updated({ camera }: Camera): Camera["camera"] {
  camera.update(true);
  return camera;
}
