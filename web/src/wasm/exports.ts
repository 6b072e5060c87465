/** The functions of crates/ffi that each module keeps. The build leaves out all the others. */

import type { Functions } from "../generated/abi.js";

const COMMON = ["crankie_alloc", "crankie_dealloc", "crankie_last_error"] as const;

export const READER = [
  ...COMMON,
  "crankie_loader_fail",
  "crankie_loader_free",
  "crankie_loader_missing",
  "crankie_loader_new",
  "crankie_loader_next_request",
  "crankie_loader_progress",
  "crankie_loader_provide",
  "crankie_loader_provide_pages",
  "crankie_loader_resolve",
] as const;

export const PLAYER = [
  ...COMMON,
  "crankie_clone",
  "crankie_draft_add_frame",
  "crankie_draft_add_page",
  "crankie_draft_add_tile",
  "crankie_draft_blurred_pictures",
  "crankie_draft_build",
  "crankie_draft_free",
  "crankie_draft_new",
  "crankie_draft_picture",
  "crankie_draft_provide_art",
  "crankie_draft_provide_frames",
  "crankie_draft_provide_text",
  "crankie_draft_text",
  "crankie_draft_text_density",
  "crankie_fade_to",
  "crankie_fit_canvas",
  "crankie_follow_camera",
  "crankie_free",
  "crankie_from_screen",
  "crankie_hand_over",
  "crankie_image_copied",
  "crankie_image_external",
  "crankie_image_free_if_unused",
  "crankie_image_share",
  "crankie_is_animated",
  "crankie_is_font_file",
  "crankie_is_handed_over",
  "crankie_layer_name",
  "crankie_layers",
  "crankie_max_parallax",
  "crankie_param",
  "crankie_pause",
  "crankie_reload",
  "crankie_resume",
  "crankie_seek",
  "crankie_set",
  "crankie_set_camera_offset",
  "crankie_set_color",
  "crankie_set_speed",
  "crankie_set_view",
  "crankie_speed",
  "crankie_sprite_info",
  "crankie_start",
  "crankie_state",
  "crankie_step",
  "crankie_tessellator_begin_frame",
  "crankie_tessellator_cancel",
  "crankie_tessellator_free",
  "crankie_tessellator_list",
  "crankie_tessellator_new",
  "crankie_tessellator_preload",
  "crankie_tessellator_set_color",
  "crankie_tessellator_set_occlusion",
  "crankie_tessellator_sprite",
  "crankie_to_screen",
  "crankie_travelled",
  "crankie_visible_rect",
] as const;

/** An address in a module's memory; 0 is null. */
export type Pointer = number;

type Module<Names extends readonly (keyof Functions)[]> = Pick<Functions, Names[number]> & {
  memory: { buffer: ArrayBuffer };
};

/** What both modules have. A call that gives 0 has mostly left a message in `crankie_last_error`. */
export type Common = Module<typeof COMMON>;
/** The module that reads scene files, atlases and maps. */
export type Reader = Module<typeof READER>;
/** The module that plays scenes. */
export type Player = Module<typeof PLAYER>;
