/** A scene as a JavaScript object. The keys are those of a scene file; see docs/scene.md. */

/** `[x, y]`. It is a plain list, so that an imported JSON file fits. */
type Pair = readonly number[];

/** One of a few words, which editors complete. Any string fits, as an imported JSON file needs. */
type Word<Known extends string> = Known | (string & {});

type Anchor = Word<
  | "top-left"
  | "top"
  | "top-right"
  | "left"
  | "center"
  | "right"
  | "bottom-left"
  | "bottom"
  | "bottom-right"
>;
type Axes = boolean | Word<"both" | "x" | "y" | "none">;
type Filter = Word<"linear" | "nearest" | "sharp">;
type Side = Word<"left" | "right" | "top" | "bottom">;

/** A scrolling background. */
export interface Scene {
  $schema?: string;
  /** The design rectangle, in scene units. Without it, a unit is a logical pixel. */
  size?: Pair;
  /** How the design rectangle is scaled to the view. */
  fit?: Word<"cover" | "contain" | "width" | "height" | "none" | "integer">;
  /** Which point of the design rectangle lies on that point of the view. */
  align?: Anchor;
  /** A CSS colour. */
  background?: string;
  filter?: Filter;
  /** Atlas files, whose frames and animations become sprites. */
  atlases?: readonly string[];
  sprites?: Readonly<Record<string, Sprite>>;
  /** The layers, back to front. */
  layer?: readonly Layer[];
}

/** A named picture or animation. */
export interface Sprite {
  image?: string;
  /** `[x, y, width, height]` within `image`. */
  rect?: readonly number[];
  /** A count of frames running right from `rect`, or a list of pictures. */
  frames?: number | readonly string[];
  fps?: number;
  /** The seconds of each frame, in place of `fps`. */
  durations?: readonly number[];
  /** Texels to a scene unit: 2 for art drawn at twice its size. */
  density?: number;
  size?: Pair;
  pieces?: readonly { image: string; rect: readonly number[]; at: Pair }[];
}

/** One layer. It shows one of `image`, `images`, `scatter`, `color`, `gradient` and `text`. */
export interface Layer {
  name?: string;
  /** A sprite's name or an image file. */
  image?: string;
  /** Pictures end to end along the repeating axis. */
  images?: readonly string[];
  /** A seed that picks `images` in an endless random order. */
  shuffle?: number;
  /** Pictures that come once, before `images`. */
  lead_in?: readonly string[];
  scatter?: {
    images: readonly string[];
    count: number;
    seed?: number;
    area?: readonly number[];
    min_distance?: number;
    scale?: number | Pair;
    flip?: Axes;
    endless?: boolean;
  };
  /** A fill of the whole view, or the colour of `text`. */
  color?: string;
  /** A fill of the whole view, from top to bottom. */
  gradient?: readonly string[];
  text?: string;
  /** Font files or families. */
  font?: string | readonly string[];
  font_size?: number;
  line_height?: number;
  text_align?: Word<"left" | "center" | "right">;
  /** The way the art moves, in units a second. */
  velocity?: Pair;
  /** 1 moves with the world, 0 stays on screen. */
  parallax?: number | Pair;
  origin?: number | Pair;
  follow_zoom?: number;
  offset?: Pair;
  /** That point of the tile lies on that point of the view. */
  anchor?: Anchor;
  scale?: number | Pair | Word<"width" | "height" | "cover" | "shrink">;
  repeat?: Axes;
  mirror?: Axes;
  flip?: Axes;
  spacing?: number | Pair;
  extend?: boolean | Side | readonly Side[];
  clamp?: boolean;
  opacity?: number;
  tint?: string;
  blend?: Word<"normal" | "add" | "screen" | "multiply">;
  filter?: Filter;
  sway?: { by: Pair; period: number; phase?: number };
  bands?: { count: number; speed?: Pair; phase?: number };
}
