// Draws crankie's batches with an accelerated SDL_Renderer. Copy it into your game.
#ifndef CRANKIE_SDL_H
#define CRANKIE_SDL_H

#include <SDL.h>
#include <crankie.h>

typedef struct {
  SDL_Renderer *renderer;
  CrankieTessellator *tessellator;
  SDL_Texture **textures; // by id
  uint32_t texture_count;
} Painter;

// Each returns false on failure, with the cause in SDL_GetError().
bool painter_init(Painter *painter, SDL_Renderer *renderer);
bool painter_begin_frame(Painter *painter);
bool painter_draw(Painter *painter, const CrankieBackdrop *backdrop, uint32_t start, uint32_t end);

void painter_destroy(Painter *painter);

// Passes on the result of a crankie call, and makes its message SDL's.
bool crankie_ok(bool succeeded);

#endif
