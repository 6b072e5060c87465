/** The user's layers, and the scene that they make. */

import type { Layer as SceneLayer, Scene } from "crankie";

/** One picture that the user has added. */
export interface Layer {
  /** The file's name. */
  name: string;
  picture: ImageBitmap;
  /** In pixels of the picture a second. */
  speed: number;
}

/** The ways that the art can move, as unit vectors. */
export const DIRECTIONS = { left: [-1, 0], right: [1, 0], down: [0, 1], up: [0, -1] } as const;

/** What the user sets for the whole scene. */
export interface Settings {
  direction: keyof typeof DIRECTIONS;
  pixelArt: boolean;
}

/** The size that holds every layer. */
export function sizeOf(layers: readonly Layer[]): [number, number] {
  const largest = (side: "width" | "height") => Math.max(...layers.map((one) => one.picture[side]));
  return [largest("width"), largest("height")];
}

/** The share of a picture that is not clear. */
function density(picture: ImageBitmap): number {
  const context = new OffscreenCanvas(64, 64).getContext("2d")!;
  context.drawImage(picture, 0, 0, 64, 64);
  const alphas = context.getImageData(0, 0, 64, 64).data.filter((_, at) => at % 4 === 3);
  return alphas.reduce((sum, alpha) => sum + alpha / 255, 0) / alphas.length;
}

/** What a layer's name says about its depth. */
function nearness({ name }: Layer): number {
  return Number(/fore|front|near/i.test(name)) - Number(/back|far|distant|sky/i.test(name));
}

/** Packs number their layers from either end, or not at all. The fullest picture is the back. */
export function backToFront(layers: readonly Layer[]): Layer[] {
  const sorted = [...layers].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const densities = sorted.map((layer) => density(layer.picture));
  const fullest = densities.indexOf(Math.max(...densities));
  const back = sorted.splice(fullest, 1);
  if (!sorted.some(({ name }) => /\d/.test(name))) {
    return [...back, ...sorted.sort((a, b) => nearness(a) - nearness(b))];
  }
  return [...back, ...(fullest > sorted.length / 2 ? sorted.reverse() : sorted)];
}

/** Gives the layers from `first` on a speed that grows towards the front. */
export function spreadSpeeds(layers: readonly Layer[], first: number): void {
  const fastest = sizeOf(layers)[0] / 12;
  for (let index = first; index < layers.length; index++) {
    layers[index]!.speed = Math.ceil(fastest * ((index + 1) / layers.length) ** 2);
  }
}

/** The scene that the page plays and offers for download. */
export function sceneOf(layers: readonly Layer[], { direction, pixelArt }: Settings): Scene {
  const [x, y] = DIRECTIONS[direction];
  const fastest = Math.max(...layers.map((layer) => Math.abs(layer.speed))) || 1;
  const describe = ({ name, speed }: Layer): SceneLayer => {
    const depth = Math.round((100 * Math.abs(speed)) / fastest) / 100;
    return {
      name,
      image: name,
      repeat: x ? "x" : "both",
      anchor: "bottom-left",
      // Adding 0 turns -0 into 0.
      velocity: [x * speed + 0, y * speed + 0],
      parallax: x ? [depth, 0] : [0, depth],
    };
  };
  return {
    size: sizeOf(layers),
    fit: x ? "height" : "width",
    filter: pixelArt ? "sharp" : "linear",
    layer: layers.map(describe),
  };
}
