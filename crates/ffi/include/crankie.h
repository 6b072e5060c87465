/*
 * crankie: endless scrolling and parallax backgrounds for any host that can draw a sprite.
 *
 * - A call that fails returns false or null and changes nothing; crankie_last_error() says why.
 * - Strings are UTF-8 and end with a NUL. A null handle is an error, not a crash.
 * - A handle may move between threads, but only one thread may use it at a time.
 * - x runs right and y down. Times are in seconds.
 */

#ifndef CRANKIE_H
#define CRANKIE_H

/* Generated. To renew it: UPDATE_HEADER=1 cargo test -p crankie-ffi header */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// An `end` for `crankie_quads_list` that goes on to the frontmost layer.
#define CRANKIE_ALL_LAYERS 2147483647

// What a requested file is to the scene.
enum CrankieFileKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // An atlas description.
  CRANKIE_FILE_KIND_ATLAS,
  // An image or an atlas page.
  CRANKIE_FILE_KIND_IMAGE,
  // A font file.
  CRANKIE_FILE_KIND_FONT,
  // A layered file, a PVR page, a map, a tileset or a template. Answer with its bytes.
  CRANKIE_FILE_KIND_DATA,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrankieFileKind CrankieFileKind;
#else
typedef uint32_t CrankieFileKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How lines of text line up.
enum CrankieAlign
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // At their left ends.
  CRANKIE_ALIGN_LEFT,
  // At their middles.
  CRANKIE_ALIGN_CENTER,
  // At their right ends.
  CRANKIE_ALIGN_RIGHT,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrankieAlign CrankieAlign;
#else
typedef uint32_t CrankieAlign;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a copy reads from.
enum CrankieSource
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The external image whose id is `index`.
  CRANKIE_SOURCE_IMAGE,
  // The earlier sheet of this texture at `index`.
  CRANKIE_SOURCE_SHEET,
  // Nothing but `color`.
  CRANKIE_SOURCE_COLOR,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrankieSource CrankieSource;
#else
typedef uint32_t CrankieSource;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a premultiplied source `s` goes over the destination `d`, and OpenGL's factors for it.
enum CrankieBlend
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // `s + d*(1 - sa)`: `ONE`, `ONE_MINUS_SRC_ALPHA`.
  CRANKIE_BLEND_NORMAL,
  // `s + d`: `ONE`, `ONE`.
  CRANKIE_BLEND_ADD,
  // `s + d - s*d`: `ONE`, `ONE_MINUS_SRC_COLOR`.
  CRANKIE_BLEND_SCREEN,
  // `s*d + d*(1 - sa)`: `DST_COLOR`, `ONE_MINUS_SRC_ALPHA`.
  CRANKIE_BLEND_MULTIPLY,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrankieBlend CrankieBlend;
#else
typedef uint32_t CrankieBlend;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A scene in play, and the view that it is drawn for.
typedef struct CrankieBackdrop CrankieBackdrop;

// An image on its way from the host to a loader.
typedef struct CrankieImage CrankieImage;

// A scene that is being loaded. It does no I/O of its own.
typedef struct CrankieLoader CrankieLoader;

// Lists quads and keeps track of their textures. One serves all backdrops on a canvas or a GPU
// context. If the context is lost, make a new one.
typedef struct CrankieQuads CrankieQuads;

// A file that the loader needs.
typedef struct {
  // Its name, resolved against the scene's path. It lasts as long as the loader.
  const char *path;
  // What it is.
  CrankieFileKind kind;
  // Whether its colours are premultiplied already, for a host that decodes it.
  bool premultiplied;
} CrankieRequest;

// How far a load has come. The total grows as atlases name their pages.
typedef struct {
  // Files dealt with.
  uint32_t done;
  // Files known of so far.
  uint32_t total;
} CrankieProgress;

// The text of one layer, with its defaults filled in. The strings last as long as the loader.
typedef struct {
  // In scene units.
  double font_size;
  // From one line to the next, in scene units.
  double line_height;
  // The lines from the top, with a newline between each two.
  const char *lines;
  // Font files or families, the preferred one first, with a newline between each two.
  const char *fonts;
  // How the lines line up.
  CrankieAlign align;
  // RGBA, with straight alpha.
  uint8_t color[4];
} CrankieText;

// What a host can do. All zeros describes a usual GPU.
typedef struct {
  // The longest side of a texture, at least 64. 0 means 4096.
  uint32_t texture_limit;
  // The bits `1 << CrankieBlend` of the modes that it cannot draw.
  uint32_t missing_blends;
  // It wants pixels and colours with straight alpha, not premultiplied.
  bool straight_alpha;
  // It can fade a quad but not tint it, so tints go into the textures.
  bool cannot_tint;
  // It turns blending off for `solid` quads, so solid parts are worth quads of their own.
  bool splits_solid;
  // It builds textures from their `sheets`, as it must if its images are external.
  bool makes_textures;
} CrankieHost;

// Textures to destroy. The list lasts until the next call on its `CrankieQuads`.
typedef struct {
  // Their ids, which later textures may take.
  const uint32_t *ids;
  // How many there are.
  uint32_t count;
} CrankieDropped;

// One rectangle copied onto a sheet, as by a canvas's `drawImage` or `fillRect`.
typedef struct {
  // What it reads from.
  CrankieSource source;
  // Which image or sheet.
  uint32_t index;
  // x, y, width and height in the source as it lies.
  float from[4];
  // x, y, width and height in the sheet.
  uint32_t to[4];
  // RGBA with straight alpha.
  uint8_t color[4];
  // Whether it is mirrored in the sheet's x, and in its y, after transposing.
  bool flip[2];
  // Whether the sheet's x runs along the source's y.
  bool transposed;
  // Whether the source is sampled bilinearly.
  bool smooth;
} CrankieCopy;

// A clear canvas to copy onto.
typedef struct {
  // In texels.
  uint32_t width;
  // In texels.
  uint32_t height;
  // The copies, which never overlap.
  const CrankieCopy *copies;
  // How many there are.
  uint32_t copy_count;
} CrankieSheet;

// A texture to create, with no mipmaps and no wrapping.
typedef struct {
  // How quads name it. Ids are small and dense, so they can index an array.
  uint32_t id;
  // In texels.
  uint32_t width;
  // In texels.
  uint32_t height;
  // Whether it is sampled bilinearly, and not by the nearest texel.
  bool smooth;
  // RGB to multiply the last sheet by. `pixels` have it already.
  uint8_t tint[3];
  // RGBA in rows from the top, with the host's kind of alpha; null if the host `makes_textures`.
  const uint8_t *pixels;
  // If the host `makes_textures`, the sheets to make in order. The last is the texture.
  const CrankieSheet *sheets;
  // How many there are.
  uint32_t sheet_count;
} CrankieTexture;

// One rectangle of a texture, drawn to one rectangle of the view.
typedef struct {
  // The `id` of a `CrankieTexture`.
  uint32_t texture;
  // How it goes over what is there.
  CrankieBlend blend;
  // x, y, width and height in the view, in whole pixels from the top left.
  uint32_t dest[4];
  // x, y, width and height in the texture, in texels. Fractions matter.
  float source[4];
  // The same as texture coordinates, flipped already: left, top, right and bottom.
  float uv[4];
  // RGBA to multiply by, with the host's kind of alpha.
  uint8_t color[4];
  // Whether `source` is mirrored in x, and in y.
  bool flip[2];
  // Whether it may be drawn with blending off. Blending it is right too.
  bool solid;
} CrankieQuad;

// One draw. Everything in it lasts until the next call on its `CrankieQuads`.
typedef struct {
  // Textures to create first. Each is listed once, and never changes.
  const CrankieTexture *textures;
  // How many there are: none in a steady frame.
  uint32_t texture_count;
  // Quads to draw, back to front.
  const CrankieQuad *quads;
  // How many there are.
  uint32_t quad_count;
} CrankieDrawList;

// A point or a distance. x runs right and y down.
typedef struct {
  // Rightwards.
  double x;
  // Downwards.
  double y;
} CrankiePoint;

// The state of a whole backdrop. In a cross-fade, it is that of the scene fading in.
typedef struct {
  // The scene's time, in seconds.
  double time;
  // The camera's position, in scene units.
  CrankiePoint camera;
  // The camera's zoom.
  double zoom;
  // The scene's `size`, or 0 by 0 if it has none.
  CrankiePoint size;
  // How many layers the scene has.
  uint32_t layer_count;
  // Whether `crankie_pause` holds it.
  bool paused;
  // Whether a cross-fade is under way.
  bool fading;
} CrankieState;

// A rectangle in scene units.
typedef struct {
  // The left edge.
  double x;
  // The top edge.
  double y;
  // From left to right.
  double width;
  // From top to bottom.
  double height;
} CrankieRect;

// What a game needs to know to place and animate a sprite.
typedef struct {
  // The width and height, in scene units.
  CrankiePoint size;
  // The length of its loop, in seconds.
  double period;
  // How many frames it has.
  uint32_t frame_count;
} CrankieSprite;

// A run of layers by position, from 0 at the back.
typedef struct {
  // The first layer.
  uint32_t start;
  // The one after the last.
  uint32_t end;
} CrankieLayers;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// A second backdrop in the same state, which shares the art and goes its own way.
CrankieBackdrop *crankie_clone(const CrankieBackdrop *backdrop);

// Frees a backdrop. Null is ignored.
void crankie_free(CrankieBackdrop *backdrop);

// Sets the output that draws and queries are for, in device pixels. Until then it is the scene's
// `size`, or 1280 by 720. `pixel_ratio` is device pixels to a logical pixel. With an
// `engine_scale` of 0 the scene's `fit` and `align` apply; any other is the device pixels to a
// scene unit, and replaces them.
bool crankie_set_view(CrankieBackdrop *backdrop,
                      uint32_t width,
                      uint32_t height,
                      double pixel_ratio,
                      double engine_scale);

// Lets `seconds` pass, unless paused.
bool crankie_step(CrankieBackdrop *backdrop, double seconds);

// Runs from time 0.
bool crankie_start(CrankieBackdrop *backdrop);

// Makes `crankie_step` do nothing.
bool crankie_pause(CrankieBackdrop *backdrop);

// Goes on from where it was paused.
bool crankie_resume(CrankieBackdrop *backdrop);

// Shows the frame at `seconds` as the scene is written, whatever the speeds have been.
bool crankie_seek(CrankieBackdrop *backdrop, double seconds);

// Multiplies the motion of `layer`, or with null of the whole scene, by `factor`. The speed
// changes evenly over `ramp` seconds, and nothing jumps.
bool crankie_set_speed(CrankieBackdrop *backdrop, const char *layer, double factor, double ramp);

// Moves the camera, in scene units.
bool crankie_set_camera(CrankieBackdrop *backdrop, double x, double y);

// Zooms about the middle of the view. 2 is twice as large.
bool crankie_set_zoom(CrankieBackdrop *backdrop, double zoom);

// Replaces a layer's `opacity`, from 0 to 1.
bool crankie_set_opacity(CrankieBackdrop *backdrop, const char *layer, double opacity);

// Replaces a layer's `tint` with a CSS colour, such as "#ffd0a0".
bool crankie_set_tint(CrankieBackdrop *backdrop, const char *layer, const char *color);

// Replaces a layer's `tint` with a colour in straight alpha.
bool crankie_set_tint_rgba(CrankieBackdrop *backdrop,
                           const char *layer,
                           uint8_t red,
                           uint8_t green,
                           uint8_t blue,
                           uint8_t alpha);

// Shows or hides a layer. A hidden one goes on moving.
bool crankie_set_visible(CrankieBackdrop *backdrop, const char *layer, bool visible);

// Replaces a layer's `offset`, in scene units.
bool crankie_set_offset(CrankieBackdrop *backdrop, const char *layer, double x, double y);

// Replaces the seed of a layer's `scatter` or `shuffle` with a whole number of up to 53 bits.
bool crankie_set_seed(CrankieBackdrop *backdrop, const char *layer, double seed);

// Cross-fades over `seconds` to a copy of `next`, which the caller may then free. Layer names
// mean those of `next` from now on. The view, the camera, the zoom and a pause stay.
bool crankie_fade_to(CrankieBackdrop *backdrop, const CrankieBackdrop *next, double seconds);

// Swaps in the scene of `edited`, which the caller may then free. Nothing jumps, even where a
// velocity has changed.
bool crankie_reload(CrankieBackdrop *backdrop, const CrankieBackdrop *edited);

// Continues `layer` with new art from the first tile boundary that the view does not show yet.
// `art` names a sprite or a layer of `source` or, if that is null, of `backdrop` itself.
bool crankie_hand_over(CrankieBackdrop *backdrop,
                       const char *layer,
                       const CrankieBackdrop *source,
                       const char *art);

// Why the last call on this thread that failed did so, or "" if none has. The text lasts until
// the next failure on this thread.
const char *crankie_last_error(void);

// An image from a copy of `width * height * 4` bytes of RGBA, in rows from the top.
CrankieImage *crankie_image_new(uint32_t width,
                                uint32_t height,
                                const uint8_t *rgba,
                                bool premultiplied);

// An image whose pixels stay with the host, which finds them again by `id` in a `CrankieCopy`.
//
// `coverage` has one byte for each square of `block` by `block` texels, in rows of
// `ceil(width / block)`: 0 if it is all clear, 255 if it is all solid, and anything else if it is
// mixed. With null, the whole image counts as translucent.
CrankieImage *crankie_image_external(uint32_t id,
                                     uint32_t width,
                                     uint32_t height,
                                     const uint8_t *coverage,
                                     uint32_t block);

// Frees an image that was not handed to a loader. Null is ignored.
void crankie_image_free(CrankieImage *image);

// Loads a scene file, and all that it names, from disk. Free the result with `crankie_free`.
CrankieBackdrop *crankie_load(const char *path);

// Starts a load from the bytes of a scene file. Its files are sought beside `path`.
CrankieLoader *crankie_loader_new(const char *path, const uint8_t *bytes, size_t length);

// Takes the next file that is needed, or returns false if there is none for now. Answer each
// request, in any order; an answer may lead to more requests.
bool crankie_loader_next_request(CrankieLoader *loader, CrankieRequest *request);

// Answers a request with the file's bytes, which are copied. If they are unusable,
// `crankie_loader_finish` says so.
bool crankie_loader_provide(CrankieLoader *loader,
                            const char *path,
                            const uint8_t *bytes,
                            size_t length);

// Answers a request for an image with one that the host has decoded, and takes `image` over.
bool crankie_loader_provide_image(CrankieLoader *loader, const char *path, CrankieImage *image);

// Answers that there is no such file.
bool crankie_loader_missing(CrankieLoader *loader, const char *path);

// Answers that the file could not be read or decoded, and why.
bool crankie_loader_fail(CrankieLoader *loader, const char *path, const char *reason);

// Reads how many of the files are there.
bool crankie_loader_progress(const CrankieLoader *loader, CrankieProgress *progress);

// Decodes the art and builds the backdrop, or reports every file that is missing or unusable.
// Either way it frees the loader. Free the result with `crankie_free`.
CrankieBackdrop *crankie_loader_finish(CrankieLoader *loader);

// Gives up a load. Null is ignored.
void crankie_loader_free(CrankieLoader *loader);

// Reads the text numbered `index` from 0, or returns false if the scene has no more.
bool crankie_loader_text(CrankieLoader *loader, uint32_t index, CrankieText *text);

// The texels to a scene unit at which to draw text `index`, whose widest line is `width` units.
// It is at least 1; 0 means that the call failed.
double crankie_loader_text_density(const CrankieLoader *loader, uint32_t index, double width);

// Hands over text `index` as the host has drawn it, at `density` texels to a scene unit, and takes
// `image` over. In units it is as wide as the widest line, and `line_height` high for each line.
bool crankie_loader_provide_text(CrankieLoader *loader,
                                 uint32_t index,
                                 CrankieImage *image,
                                 double density);

// Starts listing for `host`, or with null for a usual GPU.
CrankieQuads *crankie_quads_new(const CrankieHost *host);

// Frees the lister. The host destroys the textures that it still has. Null is ignored.
void crankie_quads_free(CrankieQuads *quads);

// Fails if the scene uses a blend mode that the host lacks, as listing it would.
bool crankie_quads_check(const CrankieQuads *quads, const CrankieBackdrop *backdrop);

// Sets whether parts that other layers hide are left out, as they are at first. Turn it off while
// the host fades a whole draw.
bool crankie_quads_set_hiding(CrankieQuads *quads, bool hiding);

// Starts a frame, and reads the textures to destroy. Call it once before a frame's draws. No
// texture that the previous frame drew is dropped.
bool crankie_quads_begin_frame(CrankieQuads *quads, CrankieDropped *dropped);

// Lists the layers from `start` up to, but without, `end` in the backdrop's view. The scene's
// `background`, and any scene that a cross-fade is covering, go with layer 0.
bool crankie_quads_list(CrankieQuads *quads,
                        const CrankieBackdrop *backdrop,
                        uint32_t start,
                        uint32_t end,
                        CrankieDrawList *list);

// Lists `frame` of the sprite called `name`, with its top left at the world point `x`, `y`. Frames
// count from 0, and wrap round.
bool crankie_quads_sprite(CrankieQuads *quads,
                          const CrankieBackdrop *backdrop,
                          const char *name,
                          double x,
                          double y,
                          uint32_t frame,
                          CrankieDrawList *list);

// Reads the time, the camera and the rest of a `CrankieState`.
bool crankie_state(const CrankieBackdrop *backdrop, CrankieState *state);

// Reads the present factor on the speed of `layer`, or with null of the whole scene.
bool crankie_speed(const CrankieBackdrop *backdrop, const char *layer, double *factor);

// Reads how far its velocity has taken a layer, in scene units.
bool crankie_travelled(const CrankieBackdrop *backdrop, const char *layer, CrankiePoint *distance);

// Reads the pixel at which a point shows. With a null `layer` the point is in the world.
// Otherwise it is where the layer has it before any motion, and it travels with the layer.
bool crankie_to_screen(const CrankieBackdrop *backdrop,
                       const char *layer,
                       double x,
                       double y,
                       CrankiePoint *pixel);

// Reads the point that shows at a pixel: the inverse of `crankie_to_screen`.
bool crankie_from_screen(const CrankieBackdrop *backdrop,
                         const char *layer,
                         double x,
                         double y,
                         CrankiePoint *point);

// Reads what the view shows of `layer`, or with null of the world.
bool crankie_visible_rect(const CrankieBackdrop *backdrop, const char *layer, CrankieRect *rect);

// Reads whether the art that `layer` was last handed is all that the view shows of it.
bool crankie_is_handed_over(const CrankieBackdrop *backdrop, const char *layer, bool *done);

// Reads the size and the frame count of the sprite called `name`.
bool crankie_sprite_info(const CrankieBackdrop *backdrop, const char *name, CrankieSprite *sprite);

// Reads the positions of the layers from one name to another, both included. A null name means
// the backmost or the frontmost layer.
bool crankie_layers(const CrankieBackdrop *backdrop,
                    const char *from,
                    const char *to,
                    CrankieLayers *layers);

// The name of the layer at `index`: "" if it has none, and null past the last layer. It lasts
// until the backdrop is freed, faded or reloaded.
const char *crankie_layer_name(const CrankieBackdrop *backdrop, uint32_t index);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CRANKIE_H */
