#include "crankie_sdl.h"

bool crankie_ok(bool succeeded) {
  if (!succeeded) SDL_SetError("%s", crankie_last_error());
  return succeeded;
}

bool painter_init(Painter *painter, SDL_Renderer *renderer) {
  SDL_RendererInfo info;
  if (SDL_GetRendererInfo(renderer, &info) < 0) return false;
  CrankieCapabilities capabilities = {
      .max_texture_size = SDL_min(info.max_texture_width, info.max_texture_height),
      .cannot_add_color = true,
      .splits_solid = true,
  };
  *painter = (Painter){.renderer = renderer, .tessellator = crankie_tessellator_new(&capabilities)};
  return crankie_ok(painter->tessellator);
}

static void destroy_texture(Painter *painter, uint32_t id) {
  if (id >= painter->texture_count || !painter->textures[id]) return;
  SDL_DestroyTexture(painter->textures[id]);
  painter->textures[id] = NULL;
}

void painter_destroy(Painter *painter) {
  for (uint32_t id = 0; id < painter->texture_count; id++) destroy_texture(painter, id);
  SDL_free(painter->textures);
  crankie_tessellator_free(painter->tessellator);
}

bool painter_begin_frame(Painter *painter) {
  CrankieDropped dropped;
  if (!crankie_ok(crankie_tessellator_begin_frame(painter->tessellator, &dropped))) return false;
  for (uint32_t i = 0; i < dropped.count; i++) destroy_texture(painter, dropped.ids[i]);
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

// Each texture is listed only once, unless its draw is cancelled.
static bool create_textures(Painter *painter, const CrankieDrawData *data) {
  for (uint32_t i = 0; i < data->texture_count; i++) {
    if (create_texture(painter, &data->textures[i])) continue;
    for (uint32_t made = 0; made <= i; made++) destroy_texture(painter, data->textures[made].id);
    crankie_tessellator_cancel(painter->tessellator);
    return false;
  }
  return true;
}

static SDL_BlendFactor blend_factor(CrankieBlendFactor factor) {
  switch (factor) {
  case CRANKIE_BLEND_FACTOR_ZERO: return SDL_BLENDFACTOR_ZERO;
  case CRANKIE_BLEND_FACTOR_ONE_MINUS_SRC: return SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR;
  case CRANKIE_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA: return SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
  case CRANKIE_BLEND_FACTOR_DST: return SDL_BLENDFACTOR_DST_COLOR;
  default: return SDL_BLENDFACTOR_ONE;
  }
}

// SDL's ready-made modes are for straight alpha.
static SDL_BlendMode blend_mode(const CrankieBatch *batch) {
  SDL_BlendFactor source = blend_factor(batch->factors[0]), dest = blend_factor(batch->factors[1]);
  return SDL_ComposeCustomBlendMode(source, dest, SDL_BLENDOPERATION_ADD, source, dest,
                                    SDL_BLENDOPERATION_ADD);
}

static bool draw_batch(Painter *painter, const CrankieDrawData *data, const CrankieBatch *batch) {
  SDL_Texture *texture = painter->textures[batch->texture];
  const CrankieVertex *first = data->vertices + 4 * batch->first;
  const int stride = sizeof *first;
  bool opaque = batch->blend == CRANKIE_BLEND_MODE_OPAQUE;
  return SDL_SetTextureBlendMode(texture, opaque ? SDL_BLENDMODE_NONE : blend_mode(batch)) == 0 &&
         SDL_RenderGeometryRaw(painter->renderer, texture, first->position, stride,
                               (const SDL_Color *)first->color, stride, first->uv, stride,
                               4 * batch->count, data->indices, 6 * batch->count, 2) == 0;
}

bool painter_draw(Painter *painter, const CrankieBackdrop *backdrop, uint32_t start, uint32_t end) {
  CrankieDrawData data;
  if (!crankie_ok(crankie_tessellator_list(painter->tessellator, backdrop, start, end, &data)))
    return false;
  if (!create_textures(painter, &data)) return false;
  for (uint32_t i = 0; i < data.batch_count; i++)
    if (!draw_batch(painter, &data, &data.batches[i])) return false;
  return true;
}
