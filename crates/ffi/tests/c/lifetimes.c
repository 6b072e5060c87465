// Makes and frees every kind of handle, also in calls that fail, and reads all that is lent to it.
// Under valgrind it must leak nothing. Usage: lifetimes SCENE
#include <string.h>

#include "check.h"

static CrankieLoader *start_loading(void) {
  const char *scene = "{ \"layer\": [{ \"name\": \"dots\", \"image\": \"dot.png\" }] }";
  return crankie_loader_new("scene.json", (const uint8_t *)scene, strlen(scene));
}

static CrankieBackdrop *load_from_memory(void) {
  const uint8_t dot[] = {255, 0, 0, 255, 0, 0, 255, 128};
  CrankieLoader *loader = start_loading();
  for (CrankieRequest request; crankie_loader_next_request(loader, &request);)
    CHECK(crankie_loader_provide_image(loader, request.path, crankie_image_new(2, 1, dot, false)));
  return crankie_loader_finish(loader);
}

static void draw(CrankieTessellator *tessellator, const CrankieBackdrop *backdrop) {
  CrankieDropped dropped;
  CrankieDrawData data;
  CHECK(crankie_tessellator_begin_frame(tessellator, &dropped));
  CHECK(crankie_tessellator_list(tessellator, backdrop, 0, CRANKIE_ALL_LAYERS, &data) && data.quad_count > 0);
  for (uint32_t i = 0; i < data.texture_count; i++) {
    const CrankieTexture *texture = &data.textures[i];
    const uint8_t *last = texture->pixels + 4 * (texture->width * texture->height - 1);
    CHECK(last[0] <= last[3]); // premultiplied
  }
  for (uint32_t i = 0; i < 4 * data.quad_count; i++) CHECK(data.vertices[i].position[0] <= 320);
}

int main(int argc, char **argv) {
  CHECK(argc == 2);
  CrankieTessellator *tessellator = crankie_tessellator_new(NULL);
  for (int round = 0; round < 3; round++) {
    CrankieBackdrop *backdrop = crankie_load(argv[1]), *dots = load_from_memory();
    CHECK(backdrop && dots && crankie_set_view(backdrop, 320, 180, 1, 0));
    draw(tessellator, backdrop);
    CHECK(crankie_fade_to(backdrop, dots, 1));
    crankie_free(dots);
    for (int frame = 0; frame < 6; frame++) {
      CHECK(crankie_step(backdrop, 0.25) && crankie_set_zoom(backdrop, 1 + frame));
      draw(tessellator, backdrop);
    }
    CHECK(strcmp(crankie_layer_name(backdrop, 0), "dots") == 0);
    crankie_free(crankie_clone(backdrop));
    crankie_free(backdrop);

    crankie_loader_free(start_loading());
    crankie_image_free(crankie_image_external(1, 8, 8, NULL, 0));
    CHECK(!crankie_loader_provide_image(NULL, "a.png", crankie_image_external(1, 8, 8, NULL, 0)));
    CHECK(!crankie_loader_finish(start_loading()) && strstr(crankie_last_error(), "dot.png"));
  }
  crankie_tessellator_free(tessellator);
  return 0;
}
