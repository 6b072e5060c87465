// Plays a scene in a window. Space pauses, and the arrow keys change the speed.
//
//   play SCENE
//   play SCENE OUT.bmp WIDTH HEIGHT SECONDS CAMERA_X CAMERA_Y ZOOM    saves that frame instead
#include <stdlib.h>

#include "crankie_sdl.h"

static bool draw(SDL_Window *window, Painter *painter, CrankieBackdrop *backdrop) {
  int width, height, logical_width;
  SDL_GetRendererOutputSize(painter->renderer, &width, &height);
  SDL_GetWindowSize(window, &logical_width, NULL);
  if (width == 0 || height == 0) return true; // minimised
  return crankie_ok(crankie_set_view(backdrop, width, height, (double)width / logical_width, 0)) &&
         SDL_RenderClear(painter->renderer) == 0 && painter_begin_frame(painter) &&
         painter_draw(painter, backdrop, 0, CRANKIE_ALL_LAYERS);
}

static void press(CrankieBackdrop *backdrop, SDL_Keycode key) {
  CrankieState state;
  crankie_state(backdrop, &state);
  if (key == SDLK_SPACE) (state.paused ? crankie_resume : crankie_pause)(backdrop);
  if (key == SDLK_UP) crankie_set_speed(backdrop, NULL, 4, 1);
  if (key == SDLK_DOWN) crankie_set_speed(backdrop, NULL, 1, 1);
}

static bool play(SDL_Window *window, Painter *painter, CrankieBackdrop *backdrop) {
  for (Uint64 before = SDL_GetPerformanceCounter();;) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
      if (event.type == SDL_QUIT) return true;
      if (event.type == SDL_KEYDOWN) press(backdrop, event.key.keysym.sym);
    }
    Uint64 now = SDL_GetPerformanceCounter();
    double elapsed = (double)(now - before) / SDL_GetPerformanceFrequency();
    before = now;
    crankie_step(backdrop, SDL_min(elapsed, 0.25)); // no jump after a stall
    if (!draw(window, painter, backdrop)) return false;
    SDL_RenderPresent(painter->renderer);
  }
}

static bool save(SDL_Renderer *renderer, const char *path) {
  int width, height;
  SDL_GetRendererOutputSize(renderer, &width, &height);
  SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_BGR24);
  bool saved = shot &&
               SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_BGR24, shot->pixels,
                                    shot->pitch) == 0 &&
               SDL_SaveBMP(shot, path) == 0;
  SDL_FreeSurface(shot);
  return saved;
}

int main(int argc, char **argv) {
  bool saving = argc == 9;
  if (argc != 2 && !saving) {
    SDL_Log("usage: play SCENE [OUT.bmp WIDTH HEIGHT SECONDS CAMERA_X CAMERA_Y ZOOM]");
    return 2;
  }
  int width = saving ? atoi(argv[3]) : 960, height = saving ? atoi(argv[4]) : 540;
  CrankieBackdrop *backdrop = crankie_load(argv[1]);
  for (uint32_t i = 0; backdrop && crankie_warning(backdrop, i); i++)
    SDL_Log("warning: %s", crankie_warning(backdrop, i));
  SDL_Window *window = NULL;
  SDL_Renderer *renderer = NULL;
  Painter painter = {0};

  bool ok = crankie_ok(backdrop) && SDL_Init(SDL_INIT_VIDEO) == 0 &&
            (window = SDL_CreateWindow("crankie", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                       width, height,
                                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)) &&
            (renderer = SDL_CreateRenderer(window, -1,
                                           SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC)) &&
            painter_init(&painter, renderer);
  if (ok && saving)
    ok = crankie_ok(crankie_seek(backdrop, atof(argv[5])) &&
                    crankie_set_camera(backdrop, atof(argv[6]), atof(argv[7])) &&
                    crankie_set_zoom(backdrop, atof(argv[8]))) &&
         draw(window, &painter, backdrop) && save(renderer, argv[2]);
  else if (ok)
    ok = play(window, &painter, backdrop);
  if (!ok) SDL_Log("%s", SDL_GetError());

  painter_destroy(&painter);
  crankie_free(backdrop);
  if (renderer) SDL_DestroyRenderer(renderer);
  if (window) SDL_DestroyWindow(window);
  SDL_Quit();
  return ok ? 0 : 1;
}
