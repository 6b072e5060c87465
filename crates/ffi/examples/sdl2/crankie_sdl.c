#include "crankie_sdl.h"

bool crankie_ok(bool succeeded) {
  if (!succeeded) SDL_SetError("%s", crankie_last_error());
  return succeeded;
}

bool painter_init(Painter *painter, SDL_Renderer *renderer) {
  SDL_RendererInfo info;
  if (SDL_GetRendererInfo(renderer, &info) < 0) return false;
  CrankieHost host = {.texture_limit = SDL_min(info.max_texture_width, info.max_texture_height)};
  *painter = (Painter){.renderer = renderer, .quads = crankie_quads_new(&host)};
  return crankie_ok(painter->quads);
}

void painter_destroy(Painter *painter) {
  for (uint32_t id = 0; id < painter->texture_count; id++)
    if (painter->textures[id]) SDL_DestroyTexture(painter->textures[id]);
  SDL_free(painter->textures);
  crankie_quads_free(painter->quads);
}

bool painter_begin_frame(Painter *painter) {
  CrankieDropped dropped;
  if (!crankie_ok(crankie_quads_begin_frame(painter->quads, &dropped))) return false;
  for (uint32_t i = 0; i < dropped.count; i++) {
    SDL_DestroyTexture(painter->textures[dropped.ids[i]]);
    painter->textures[dropped.ids[i]] = NULL;
  }
  return true;
}

static bool create_texture(Painter *painter, const CrankieTexture *wanted) {
  if (wanted->id >= painter->texture_count) {
    SDL_Texture **grown = SDL_realloc(painter->textures, (wanted->id + 1) * sizeof *grown);
    if (!grown) return SDL_OutOfMemory() == 0;
    painter->textures = grown;
    while (painter->texture_count <= wanted->id) grown[painter->texture_count++] = NULL;
  }
  SDL_Texture *texture = SDL_CreateTexture(painter->renderer, SDL_PIXELFORMAT_RGBA32,
                                           SDL_TEXTUREACCESS_STATIC, wanted->width, wanted->height);
  painter->textures[wanted->id] = texture;
  SDL_ScaleMode filter = wanted->smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest;
  return texture && SDL_SetTextureScaleMode(texture, filter) == 0 &&
         SDL_UpdateTexture(texture, NULL, wanted->pixels, wanted->width * 4) == 0;
}

// SDL's ready-made modes are for straight alpha.
static SDL_BlendMode premultiplied(CrankieBlend blend) {
  static const SDL_BlendFactor factors[][2] = {
      [CRANKIE_BLEND_NORMAL] = {SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA},
      [CRANKIE_BLEND_ADD] = {SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE},
      [CRANKIE_BLEND_SCREEN] = {SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR},
      [CRANKIE_BLEND_MULTIPLY] = {SDL_BLENDFACTOR_DST_COLOR, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA},
  };
  SDL_BlendFactor source = factors[blend][0], target = factors[blend][1];
  return SDL_ComposeCustomBlendMode(source, target, SDL_BLENDOPERATION_ADD, source, target,
                                    SDL_BLENDOPERATION_ADD);
}

// SDL_RenderCopy would round the source rectangle to whole texels. SDL batches these calls.
static bool draw_quad(Painter *painter, const CrankieQuad *quad) {
  static const int triangles[] = {0, 1, 2, 2, 1, 3};
  float left = quad->dest[0], right = left + quad->dest[2];
  float top = quad->dest[1], bottom = top + quad->dest[3];
  SDL_Color color = {quad->color[0], quad->color[1], quad->color[2], quad->color[3]};
  const float *uv = quad->uv;
  SDL_Vertex corners[] = {
      {{left, top}, color, {uv[0], uv[1]}},
      {{right, top}, color, {uv[2], uv[1]}},
      {{left, bottom}, color, {uv[0], uv[3]}},
      {{right, bottom}, color, {uv[2], uv[3]}},
  };
  SDL_Texture *texture = painter->textures[quad->texture];
  return SDL_SetTextureBlendMode(texture, premultiplied(quad->blend)) == 0 &&
         SDL_RenderGeometry(painter->renderer, texture, corners, 4, triangles, 6) == 0;
}

bool painter_draw(Painter *painter, const CrankieBackdrop *backdrop, uint32_t start, uint32_t end) {
  CrankieDrawList list;
  if (!crankie_ok(crankie_quads_list(painter->quads, backdrop, start, end, &list))) return false;
  for (uint32_t i = 0; i < list.texture_count; i++)
    if (!create_texture(painter, &list.textures[i])) return false;
  for (uint32_t i = 0; i < list.quad_count; i++)
    if (!draw_quad(painter, &list.quads[i])) return false;
  return true;
}
