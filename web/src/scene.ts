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
  /** Where editors find the JSON Schema. crankie ignores it. */
  $schema?: string;
  /** The design rectangle, in scene units, and the default output size. */
  size?: Pair;
  /** How the design rectangle is scaled to the output. Default: `cover`. */
  fit?: Word<"cover" | "contain" | "width" | "height" | "none" | "integer">;
  /** Which point of the design rectangle lies on that point of the output. Default: `center`. */
  align?: Anchor;
  /** The colour behind all layers. Default: transparent. */
  background?: string;
  /** How pictures are sampled, unless a layer says otherwise. Default: `linear`. */
  filter?: Filter;
  /** Atlas files, whose frames and animations become sprites. */
  atlases?: readonly string[];
  /** Named pictures and animations. */
  sprites?: Readonly<Record<string, Sprite>>;
  /** The layers, back to front. */
  layer?: readonly Layer[];
}

/** A named picture or animation. */
export interface Sprite {
  /** The picture that it is cut from. */
  image?: string;
  /** `[x, y, width, height]` within `image`. */
  rect?: readonly number[];
  /** A count of frames running right from `rect`, or a list of pictures. */
  frames?: number | readonly string[];
  /** Frames a second. Default: 12. */
  fps?: number;
  /** How long each frame shows, in seconds, in place of `fps`. */
  durations?: readonly number[];
  /** Texels to a scene unit: 2 for art drawn at twice its size. Default: 1. */
  density?: number;
  /** The size of the clear picture that `pieces` are put on. */
  size?: Pair;
  /** Parts of other pictures that make up this one, in place of `image`. */
  pieces?: readonly {
    /** The picture that it is cut from. */
    image: string;
    /** `[x, y, width, height]` within `image`. */
    rect: readonly number[];
    /** Where its top-left stands in the sprite. */
    at: Pair;
  }[];
}

/** One layer. It shows one of `image`, `images`, `scatter`, `color`, `gradient` and `text`. */
export interface Layer {
  /** How code and messages refer to the layer. */
  name?: string;
  /** One picture: a sprite's name or an image file. */
  image?: string;
  /** Pictures end to end along the repeating axis. */
  images?: readonly string[];
  /** A seed that picks `images` in an endless random order. */
  shuffle?: number;
  /** Pictures that come once, before `images`. */
  lead_in?: readonly string[];
  /** Many pictures strewn over an area. */
  scatter?: {
    /** The pictures, in equal shares. */
    images: readonly string[];
    /** How many stand in the area. */
    count: number;
    /** Picks the arrangement. Default: 0. */
    seed?: number;
    /** `[x, y, width, height]`, where their centres lie. Default: the design rectangle. */
    area?: readonly number[];
    /** The least distance between two centres. */
    min_distance?: number;
    /** `[least, most]`: each picture gets a scale between them. */
    scale?: number | Pair;
    /** `true` or `x`, `y`, `both`: about half of the pictures are flipped. */
    flip?: Axes;
    /** Whether each repeat of the area has an arrangement of its own. */
    endless?: boolean;
  };
  /** A fill of the whole view, or the colour of `text`. */
  color?: string;
  /** A fill of the whole view, from top to bottom. */
  gradient?: readonly string[];
  /** One or more lines of text. */
  text?: string;
  /** Font files or families for `text`. The system's fonts fill in. */
  font?: string | readonly string[];
  /** The size of `text`, in scene units. Default: 16. */
  font_size?: number;
  /** From one line of `text` to the next, in scene units. Default: 1.25 × `font_size`. */
  line_height?: number;
  /** How the lines of `text` line up. Default: `center`. */
  text_align?: Word<"left" | "center" | "right">;
  /** The way the art moves, in units a second. */
  velocity?: Pair;
  /** 1 moves with the world, 0 stays on screen. Default: 1, or 0 for `text`. */
  parallax?: number | Pair;
  /** The camera position at which parallax moves nothing. */
  origin?: number | Pair;
  /** The layer is zoomed by `zoom ^ follow_zoom`. Default: the larger `parallax`, at least 0. */
  follow_zoom?: number;
  /** Moves the layer, in scene units. */
  offset?: Pair;
  /** That point of the tile lies on that point of the view. */
  anchor?: Anchor;
  /** A number, `[x, y]`, `width`, `height`, `cover` or `shrink`. */
  scale?: number | Pair | Word<"width" | "height" | "cover" | "shrink">;
  /** `both`, `x`, `y` or `none`. Default: `both`, or `none` for `text`. */
  repeat?: Axes;
  /** `true`, `x` or `y`: every other copy is flipped, so that any picture tiles. */
  mirror?: Axes;
  /** `x`, `y` or `both`. */
  flip?: Axes;
  /** The gap between copies, in scene units. */
  spacing?: number | Pair;
  /** `true`, or sides that do not repeat: there the outermost texels go on for ever. */
  extend?: boolean | Side | readonly Side[];
  /** On an axis that does not repeat, the layer stops before its edge would enter the view. */
  clamp?: boolean;
  /** From 0 to 1. */
  opacity?: number;
  /** A colour to multiply by. */
  tint?: string;
  /** How the layer goes over those behind it. Default: `normal`. */
  blend?: Word<"normal" | "add" | "screen" | "multiply">;
  /** How its pictures are sampled. Default: the scene's `filter`. */
  filter?: Filter;
  /** A swing to and fro. */
  sway?: {
    /** How far it swings to each side, in scene units. */
    by: Pair;
    /** The seconds that one swing takes. */
    period: number;
    /** Where in the swing it starts, in cycles. */
    phase?: number;
  };
  /** Horizontal strips that each move in their own way. */
  bands?: {
    /** How many strips a tile is cut into. */
    count: number;
    /** `[top, bottom]`: factors on horizontal velocity and parallax. Default: `[1, 1]`. */
    speed?: Pair;
    /** How much later each strip's sway is than the one above, in cycles. */
    phase?: number;
  };
}
