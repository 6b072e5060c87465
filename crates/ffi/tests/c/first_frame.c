// Loads a scene and lists its first frame. It prints the most megabytes that it held, and then
// why crankie refused, if it did.
//
//   first_frame SCENE disk      with crankie_load
//   first_frame SCENE memory    by handing the loader each file
//   first_frame SCENE SIDE      by handing the loader a square of pixels for each image
#define _POSIX_C_SOURCE 200809L
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "check.h"

typedef struct {
  const uint8_t *bytes;
  size_t length;
} File;

// Mapped, so that only what crankie reads of it counts as held.
static File map(const char *path) {
  int file = open(path, O_RDONLY);
  CHECK(file >= 0);
  size_t length = lseek(file, 0, SEEK_END);
  void *bytes = length ? mmap(NULL, length, PROT_READ, MAP_PRIVATE, file, 0) : NULL;
  CHECK(bytes != MAP_FAILED && close(file) == 0);
  return (File){bytes, length};
}

static bool provide_file(CrankieLoader *loader, const char *path) {
  File file = map(path);
  bool provided = crankie_loader_provide(loader, path, file.bytes, file.length);
  munmap((void *)file.bytes, file.length);
  return provided;
}

static bool provide_square(CrankieLoader *loader, const char *path, uint32_t side) {
  uint8_t *rgba = calloc(side, 4 * side);
  CHECK(rgba);
  CrankieImage *image = crankie_image_new(side, side, rgba, true);
  free(rgba);
  return image && crankie_loader_provide_image(loader, path, image);
}

static CrankieBackdrop *load_by_hand(const char *path, uint32_t side) {
  File scene = map(path);
  CrankieLoader *loader = crankie_loader_new(path, scene.bytes, scene.length);
  for (CrankieRequest request; loader && crankie_loader_next_request(loader, &request);)
    if (!(side ? provide_square(loader, request.path, side) : provide_file(loader, request.path)))
      return NULL;
  return loader ? crankie_loader_finish(loader) : NULL;
}

// getrusage would count what the process held before its exec.
static long peak_megabytes(void) {
  FILE *status = fopen("/proc/self/status", "r");
  long kilobytes;
  for (char line[256]; status && fgets(line, sizeof line, status);)
    if (sscanf(line, "VmHWM: %ld", &kilobytes) == 1) return kilobytes >> 10;
  abort();
}

int main(int argc, char **argv) {
  CHECK(argc == 3);
  CrankieBackdrop *backdrop =
      strcmp(argv[2], "disk") == 0 ? crankie_load(argv[1]) : load_by_hand(argv[1], atoi(argv[2]));
  CrankieDrawData list;
  bool listed =
      backdrop && crankie_tessellator_list(crankie_tessellator_new(NULL), backdrop, 0, CRANKIE_ALL_LAYERS, &list);
  printf("%ld\n%s", peak_megabytes(), listed ? "" : crankie_last_error());
  return 0;
}
