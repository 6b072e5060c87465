// Passes NaN, infinities and numbers past every limit in each place that takes a number. Each call
// must fail, name what was wrong, and change nothing. Usage: numbers SIDE_SCROLLER_SCENE
#include <math.h>
#include <string.h>

#include "check.h"

#define REFUSED(call, cause) CHECK(!(call) && strstr(crankie_last_error(), cause))

static void control(CrankieBackdrop *backdrop, double wrong) {
  REFUSED(crankie_step(backdrop, wrong), "time");
  REFUSED(crankie_seek(backdrop, wrong), "time");
  REFUSED(crankie_set_speed(backdrop, NULL, wrong, 0), "speed");
  REFUSED(crankie_set_speed(backdrop, "ground", 2, wrong), "ramp");
  REFUSED(crankie_set_camera(backdrop, wrong, 1), "camera");
  REFUSED(crankie_set_camera(backdrop, 1, wrong), "camera");
  REFUSED(crankie_set_zoom(backdrop, wrong), "zoom");
  REFUSED(crankie_set_camera_angle(backdrop, wrong), "angle");
  REFUSED(crankie_set_camera_offset(backdrop, wrong, 1), "camera");
  REFUSED(crankie_set(backdrop, "zoom", NULL, (double[]){2}, 1, wrong), "ramp");
  // Any other opacity is clamped, as tweens overshoot.
  if (!isfinite(wrong)) REFUSED(crankie_set_opacity(backdrop, "ground", wrong), "opacity");
  REFUSED(crankie_set_offset(backdrop, "ground", wrong, 1), "offset");
  REFUSED(crankie_set_offset(backdrop, "ground", 1, wrong), "offset");
  REFUSED(crankie_set_seed(backdrop, "tufts", wrong), "seed");
  REFUSED(crankie_fade_to(backdrop, backdrop, wrong), "fade");
  REFUSED(crankie_set_view(backdrop, 9, 9, wrong, 0), "pixel ratio");
  REFUSED(crankie_set_view(backdrop, 9, 9, 1, wrong), "scale");
}

static void queries(CrankieTessellator *tessellator, const CrankieBackdrop *backdrop, double x, double y) {
  CrankiePoint point;
  CrankieDrawData list;
  REFUSED(crankie_to_screen(backdrop, NULL, x, y, &point), "point");
  REFUSED(crankie_from_screen(backdrop, "ground", x, y, &point), "pixel");
  REFUSED(crankie_tessellator_sprite(tessellator, backdrop, "barrel", x, y, 0, &list), "point");
}

static void text(double wrong) {
  const char *scene = "[[layer]]\ntext = 'Hello'";
  CrankieLoader *loader = crankie_loader_new("a.toml", (const uint8_t *)scene, strlen(scene));
  REFUSED(crankie_loader_text_density(loader, 0, wrong), "width");
  CrankieImage *image = crankie_image_external(1, 8, 8, NULL, 0);
  REFUSED(crankie_loader_provide_text(loader, 0, image, wrong), "density");
  crankie_loader_free(loader);
}

// Stands for all that the frame shows.
static double fingerprint(CrankieTessellator *tessellator, const CrankieBackdrop *backdrop) {
  CrankieDrawData list;
  CHECK(crankie_tessellator_list(tessellator, backdrop, 0, CRANKIE_ALL_LAYERS, &list));
  double sum = 0;
  for (const CrankieVertex *at = list.vertices; at < list.vertices + 4 * list.quad_count; at++)
    sum += at->position[0] + at->position[1] + at->uv[0] + at->uv[1] + at->color[0] + at->color[3];
  return sum;
}

int main(int argc, char **argv) {
  CHECK(argc == 2);
  CrankieBackdrop *backdrop = crankie_load(argv[1]);
  CrankieTessellator *tessellator = crankie_tessellator_new(NULL);
  const double before = fingerprint(tessellator, backdrop);
  const double wrong[] = {NAN, INFINITY, -INFINITY, 1e16, -1e16};
  for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
    control(backdrop, wrong[i]);
    queries(tessellator, backdrop, wrong[i], 1);
    queries(tessellator, backdrop, 1, wrong[i]);
    text(wrong[i]);
  }
  REFUSED(crankie_seek(backdrop, 6.5e9), "time");
  REFUSED(crankie_set_zoom(backdrop, 1.1e6), "zoom");
  REFUSED(crankie_set_zoom(backdrop, 0.9e-6), "zoom");
  REFUSED(crankie_set_view(backdrop, 16385, 1, 1, 0), "16384");
  CHECK(fingerprint(tessellator, backdrop) == before);

  // The limits themselves are legal, together too.
  CHECK(crankie_set_camera(backdrop, 1e15, -1e15) && crankie_set_speed(backdrop, NULL, 1e6, 0));
  CHECK(crankie_step(backdrop, 6.4e9) && crankie_step(backdrop, 6.4e9));
  const double scales[] = {1e-6, 1, 1e6};
  for (int i = 0; i < 9; i++) {
    CHECK(crankie_set_zoom(backdrop, scales[i / 3]));
    CHECK(crankie_set_view(backdrop, 640, 360, 1, scales[i % 3]));
    CHECK(isfinite(fingerprint(tessellator, backdrop)));
  }
  return 0;
}
