// The examples of docs/c.md, word for word, around a renderer that only keeps count.
// It runs in a folder that has `scenes`.
#include <crankie.h>
#include <string.h>

#include "check.h"

static bool textures[64];
static double pixels_drawn;

static void create_texture(const CrankieTexture *texture) {
  CHECK(texture->id < 64 && !textures[texture->id] && texture->pixels);
  textures[texture->id] = true;
}

static void destroy_texture(uint32_t id) {
  CHECK(textures[id]);
  textures[id] = false;
}

static void draw_batch(const CrankieDrawData *data, const CrankieBatch *batch) {
  CHECK(textures[batch->texture]);
  const CrankieVertex *vertices = data->vertices + 4 * batch->first;
  for (const uint16_t *index = data->indices; index < data->indices + 6 * batch->count; index += 3) {
    const float *a = vertices[index[0]].position, *b = vertices[index[1]].position;
    const float *c = vertices[index[2]].position;
    pixels_drawn += ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
  }
}

static void play(double seconds, uint32_t width, uint32_t height, double pixel_ratio) {
  CrankieBackdrop *backdrop = crankie_load("scenes/side-scroller/scene.toml");
  if (!backdrop) puts(crankie_last_error());
  CrankieTessellator *tessellator = crankie_tessellator_new(NULL);

  for (int frame = 0; frame < 3; frame++) {
    pixels_drawn = 0;
    crankie_step(backdrop, seconds);
    crankie_set_view(backdrop, width, height, pixel_ratio, 0);

    CrankieDropped dropped;
    if (crankie_tessellator_begin_frame(tessellator, &dropped))
      for (uint32_t i = 0; i < dropped.count; i++) destroy_texture(dropped.ids[i]);

    CrankieDrawData data;
    if (crankie_tessellator_list(tessellator, backdrop, 0, CRANKIE_ALL_LAYERS, &data)) {
      for (uint32_t i = 0; i < data.texture_count; i++) create_texture(&data.textures[i]);
      for (uint32_t i = 0; i < data.batch_count; i++) draw_batch(&data, &data.batches[i]);
    }
    CHECK(pixels_drawn >= width * height);
  }

  crankie_tessellator_free(tessellator);
  crankie_free(backdrop);
}

static void render(CrankieBackdrop *backdrop, uint32_t width, uint32_t height) {
  uint8_t *pixels = calloc(width * height, 4);
  crankie_set_view(backdrop, width, height, 1, 0);
  CrankieTarget target = {.pixels = pixels, .length = 4 * width * height};
  if (!crankie_render(backdrop, &target)) puts(crankie_last_error());
  for (size_t alpha = 3; alpha < target.length; alpha += 4) CHECK(pixels[alpha] == 255);
  free(pixels);
}

static void control(CrankieBackdrop *backdrop) {
  crankie_set(backdrop, "opacity", "hills", (double[]){0.5}, 1, 2);
  crankie_set_color(backdrop, "haze", "hills", "#abc8", 2);
  crankie_set(backdrop, "opacity", "hills", NULL, 0, 0);
  CHECK(strcmp(crankie_last_error(), "") == 0);
}

typedef struct {
  uint8_t bytes[1 << 20];
  size_t length;
} File;

// The archive has the side-scroller under `art`. A file lasts until the next is found.
static const File *find_in_archive(const char *path) {
  static File file;
  char on_disk[256];
  snprintf(on_disk, sizeof on_disk, "scenes/side-scroller/%s", path + strlen("art/"));
  FILE *stream = fopen(on_disk, "rb");
  if (!stream) return NULL;
  file.length = fread(file.bytes, 1, sizeof file.bytes, stream);
  fclose(stream);
  return &file;
}

static CrankieBackdrop *load(const uint8_t *bytes, size_t length) {
  CrankieLoader *loader = crankie_loader_new("art/scene.toml", bytes, length);
  for (CrankieRequest request; loader && crankie_loader_next_request(loader, &request);) {
    const File *file = find_in_archive(request.path);
    if (file) crankie_loader_provide(loader, request.path, file->bytes, file->length);
    else crankie_loader_missing(loader, request.path);
  }
  CrankieBackdrop *backdrop = loader ? crankie_loader_finish(loader) : NULL;
  return backdrop;
}

static bool refuses(const char *scene, const char *cause) {
  return !load((const uint8_t *)scene, strlen(scene)) && strstr(crankie_last_error(), cause);
}

int main(void) {
  play(1.0 / 60, 1280, 720, 2);

  const File *scene = find_in_archive("art/scene.toml");
  CrankieBackdrop *backdrop = load(scene->bytes, scene->length);
  CHECK(backdrop && strcmp(crankie_layer_name(backdrop, 3), "tufts") == 0);
  render(backdrop, 320, 180);
  control(backdrop);
  crankie_free(backdrop);
  CHECK(refuses("layer = [{ image = 'gone.png' }]", "gone.png"));
  CHECK(refuses("[[layer", "art/scene.toml:1:"));
  return 0;
}
