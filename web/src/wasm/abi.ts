/** The functions of crates/ffi that this package calls. Their documentation is there. */

/** An address in the module's memory; 0 is null. */
export type Pointer = number;

/** 0 for false, which from most calls means that `crankie_last_error` has a message. */
type Flag = number;

/** What every module has. */
export interface Common {
  memory: { buffer: ArrayBuffer };
  crankie_alloc(length: number): Pointer;
  crankie_dealloc(pointer: Pointer, length: number): void;
  crankie_last_error(): Pointer;
  crankie_image_external(
    id: number,
    width: number,
    height: number,
    coverage: Pointer,
    block: number,
  ): Pointer;
}

/** A module that reads scene files and atlases. */
export interface Reader extends Common {
  crankie_loader_new(path: Pointer, bytes: Pointer, length: number): Pointer;
  crankie_loader_next_request(loader: Pointer, request: Pointer): Flag;
  crankie_loader_provide(loader: Pointer, path: Pointer, bytes: Pointer, length: number): Flag;
  crankie_loader_provide_image(loader: Pointer, path: Pointer, image: Pointer): Flag;
  crankie_loader_missing(loader: Pointer, path: Pointer): Flag;
  crankie_loader_fail(loader: Pointer, path: Pointer, reason: Pointer): Flag;
  crankie_loader_progress(loader: Pointer, progress: Pointer): Flag;
  crankie_loader_resolve(loader: Pointer): Pointer;
  crankie_loader_free(loader: Pointer): void;
}

/** The module that plays scenes. */
export interface Player extends Common {
  crankie_image_share(image: Pointer): Pointer;
  crankie_image_free_if_unused(shared: Pointer): Flag;

  crankie_is_font_file(font: Pointer): Flag;

  crankie_draft_new(values: Pointer, count: number, words: Pointer, length: number): Pointer;
  crankie_draft_picture(draft: Pointer, index: number): Pointer;
  crankie_draft_text(draft: Pointer, index: number, text: Pointer): Flag;
  crankie_draft_text_density(draft: Pointer, index: number, width: number): number;
  crankie_draft_provide_image(draft: Pointer, name: Pointer, shared: Pointer): void;
  crankie_draft_add_tile(draft: Pointer, shared: Pointer, left: number, top: number): void;
  crankie_draft_provide_text(
    draft: Pointer,
    index: number,
    w: number,
    h: number,
    density: number,
  ): Flag;
  crankie_draft_cut(draft: Pointer, shared: Pointer, ...cut: number[]): Flag;
  crankie_draft_add_frame(draft: Pointer, cut: number, seconds: number): void;
  crankie_draft_provide_frames(draft: Pointer, name: Pointer, density: number): Flag;
  crankie_draft_build(draft: Pointer): Pointer;
  crankie_draft_free(draft: Pointer): void;

  crankie_free(backdrop: Pointer): void;
  crankie_set_view(backdrop: Pointer, w: number, h: number, ratio: number, engine: number): Flag;
  crankie_step(backdrop: Pointer, seconds: number): Flag;
  crankie_start(backdrop: Pointer): Flag;
  crankie_pause(backdrop: Pointer): Flag;
  crankie_resume(backdrop: Pointer): Flag;
  crankie_seek(backdrop: Pointer, seconds: number): Flag;
  crankie_set_speed(backdrop: Pointer, layer: Pointer, factor: number, ramp: number): Flag;
  crankie_set_camera(backdrop: Pointer, x: number, y: number): Flag;
  crankie_set_zoom(backdrop: Pointer, zoom: number): Flag;
  crankie_set_opacity(backdrop: Pointer, layer: Pointer, opacity: number): Flag;
  crankie_set_tint(backdrop: Pointer, layer: Pointer, color: Pointer): Flag;
  crankie_set_visible(backdrop: Pointer, layer: Pointer, visible: Flag): Flag;
  crankie_set_offset(backdrop: Pointer, layer: Pointer, x: number, y: number): Flag;
  crankie_set_seed(backdrop: Pointer, layer: Pointer, seed: number): Flag;
  crankie_fade_to(backdrop: Pointer, next: Pointer, seconds: number): Flag;
  crankie_reload(backdrop: Pointer, edited: Pointer): Flag;
  crankie_hand_over(backdrop: Pointer, layer: Pointer, source: Pointer, art: Pointer): Flag;

  crankie_state(backdrop: Pointer, state: Pointer): Flag;
  crankie_speed(backdrop: Pointer, layer: Pointer, factor: Pointer): Flag;
  crankie_travelled(backdrop: Pointer, layer: Pointer, distance: Pointer): Flag;
  crankie_to_screen(backdrop: Pointer, layer: Pointer, x: number, y: number, at: Pointer): Flag;
  crankie_from_screen(backdrop: Pointer, layer: Pointer, x: number, y: number, at: Pointer): Flag;
  crankie_visible_rect(backdrop: Pointer, layer: Pointer, rect: Pointer): Flag;
  crankie_is_handed_over(backdrop: Pointer, layer: Pointer, done: Pointer): Flag;
  crankie_sprite_info(backdrop: Pointer, name: Pointer, sprite: Pointer): Flag;
  crankie_layers(backdrop: Pointer, from: Pointer, to: Pointer, layers: Pointer): Flag;
  crankie_layer_name(backdrop: Pointer, index: number): Pointer;

  crankie_quads_new(host: Pointer): Pointer;
  crankie_quads_free(quads: Pointer): void;
  crankie_quads_check(quads: Pointer, backdrop: Pointer): Flag;
  crankie_quads_set_hiding(quads: Pointer, hiding: Flag): Flag;
  crankie_quads_begin_frame(quads: Pointer, dropped: Pointer): Flag;
  crankie_quads_list(
    quads: Pointer,
    backdrop: Pointer,
    start: number,
    end: number,
    list: Pointer,
  ): Flag;
  crankie_quads_sprite(
    quads: Pointer,
    backdrop: Pointer,
    name: Pointer,
    x: number,
    y: number,
    frame: number,
    list: Pointer,
  ): Flag;
}

/** `CrankieQuad`, in 4-byte words. */
export const enum QuadAt {
  Texture = 0,
  Blend = 1,
  Dest = 2,
  Source = 6,
  Uv = 10,
  Color = 14,
  /** Bytes: flip x, flip y, solid. */
  Flags = 15,
  Size = 16,
}

/** `CrankieTexture`, in 4-byte words. */
export const enum TextureAt {
  Id = 0,
  /** Bytes: smooth, then the tint's red, green and blue. */
  Flags = 3,
  Sheets = 5,
  SheetCount = 6,
  Size = 7,
}

/** `CrankieSheet`, in 4-byte words. */
export const enum SheetAt {
  Width = 0,
  Height = 1,
  Copies = 2,
  CopyCount = 3,
  Size = 4,
}

/** `CrankieCopy`, in 4-byte words. */
export const enum CopyAt {
  Source = 0,
  Index = 1,
  From = 2,
  To = 6,
  Color = 10,
  /** Bytes: flip x, flip y, transposed, smooth. */
  Flags = 11,
  Size = 12,
}

/** `CrankieSource`. */
export const enum Source {
  Image = 0,
  Sheet = 1,
  Color = 2,
}

/** `CrankieState`, in bytes. */
export const enum StateAt {
  Time = 0,
  Camera = 8,
  Zoom = 24,
  DesignSize = 32,
  LayerCount = 48,
  Paused = 52,
  Fading = 53,
}

/** `CrankieText`, in bytes. */
export const enum TextAt {
  FontSize = 0,
  LineHeight = 8,
  Lines = 16,
  Fonts = 20,
  Align = 24,
  Color = 28,
}

/** `CrankieBlend`, by its number. */
export const BLENDS = ["normal", "add", "screen", "multiply"] as const;
