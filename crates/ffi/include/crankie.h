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

// An `end` for a range of layers that goes on to the frontmost one.
#define CRANKIE_ALL_LAYERS 2147483647

// The `texture` of a batch of rectangles that reads the scratch canvas, which is then cleared.
#define CRANKIE_SCRATCH 2147483647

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

// What a blit reads.
enum CrankieBlitSource
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The image that the host keeps under the id `index`.
  CRANKIE_BLIT_SOURCE_HOSTED_IMAGE,
  // The earlier pass of the same texture at `index`.
  CRANKIE_BLIT_SOURCE_PASS,
  // Nothing but `color`.
  CRANKIE_BLIT_SOURCE_COLOR,
  // The image at `index` among the texture's, whose pixels crankie holds.
  CRANKIE_BLIT_SOURCE_IMAGE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrankieBlitSource CrankieBlitSource;
#else
typedef uint32_t CrankieBlitSource;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a batch's premultiplied colour `s` goes over the destination `d`.
enum CrankieBlendMode
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // `s + d*(1 - sa)`.
  CRANKIE_BLEND_MODE_NORMAL,
  // `s + d`.
  CRANKIE_BLEND_MODE_ADD,
  // `s + d - s*d`.
  CRANKIE_BLEND_MODE_SCREEN,
  // `s*d + d*(1 - sa)`.
  CRANKIE_BLEND_MODE_MULTIPLY,
  // `s`: blending may be off, though `Normal` gives the same frame. Only a host that
  // `splits_solid` gets it.
  CRANKIE_BLEND_MODE_OPAQUE,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrankieBlendMode CrankieBlendMode;
#else
typedef uint32_t CrankieBlendMode;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a source or destination colour is multiplied by before the two are added. The values are
// OpenGL's.
enum CrankieBlendFactor
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // `GL_ZERO`.
  CRANKIE_BLEND_FACTOR_ZERO = 0,
  // `GL_ONE`.
  CRANKIE_BLEND_FACTOR_ONE = 1,
  // `GL_ONE_MINUS_SRC_COLOR`.
  CRANKIE_BLEND_FACTOR_ONE_MINUS_SRC = 769,
  // `GL_ONE_MINUS_SRC_ALPHA`.
  CRANKIE_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA = 771,
  // `GL_DST_COLOR`.
  CRANKIE_BLEND_FACTOR_DST = 774,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrankieBlendFactor CrankieBlendFactor;
#else
typedef uint32_t CrankieBlendFactor;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A scene in play, and the view that it is drawn for.
typedef struct CrankieBackdrop CrankieBackdrop;

// An image on its way from the host to a loader.
typedef struct CrankieImage CrankieImage;

// A scene that is being loaded. It does no I/O of its own.
typedef struct CrankieLoader CrankieLoader;

// Turns frames into batches, and keeps track of their textures. One serves all backdrops on a
// canvas or a GPU context. If the context is lost, make a new one.
typedef struct CrankieTessellator CrankieTessellator;

// A caller's pixels, of four bytes each with alpha last. They have the size of the backdrop's
// view. Start from all zeros: premultiplied RGBA, in rows from the top with no gap.
typedef struct {
  // The first byte of the top row.
  uint8_t *pixels;
  // How many bytes there are. Too few are an error.
  size_t length;
  // The bytes from one row to the next, or 0. Those between rows are left alone.
  size_t stride;
  // Blue comes first, as most windows want it.
  bool bgra;
  // The pixels have straight alpha, as image files hold it.
  bool straight_alpha;
} CrankieTarget;

// A view, and how its pixels lie in the host's own space.
typedef struct {
  // a, b, c, d, e and f: the view's pixel x, y goes to `a*x + c*y + e` and `b*x + d*y + f`.
  double transform[6];
  // The view's pixels to one of the host's units.
  double scale;
  // The camera's angle, in degrees.
  double angle;
  // In pixels, for `crankie_set_view`. It is 0 if there is nothing to see.
  uint32_t width;
  // Likewise.
  uint32_t height;
  // Whether each of the view's pixels is one of the target's.
  bool aligned;
} CrankieFit;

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
  // Wider lines are wrapped at words, and then at letters. In scene units; 0 means no limit.
  double max_width;
  // How far a line around the letters reaches out from them, in scene units; 0 means none.
  double outline_width;
  // The lines from the top, with a newline between each two.
  const char *lines;
  // Font files or families, the preferred one first, with a newline between each two.
  const char *fonts;
  // How the lines line up.
  CrankieAlign align;
  // RGBA, with straight alpha.
  uint8_t color[4];
  // The same for the outline, which lies under the letters and has round joins.
  uint8_t outline_color[4];
  // From 1 to 1000, or 0 for that of the font as it is named.
  uint32_t weight;
} CrankieText;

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
  // The camera's angle, in degrees.
  double camera_angle;
  // The view's pixels to a scene unit, at zoom 1.
  double pixels_per_unit;
  // The scene point in the middle of the view while the camera is at 0.
  CrankiePoint center;
} CrankieState;

// The value of a parameter.
typedef struct {
  // Its value, if it is a number.
  double number;
  // RGBA with straight alpha, if it is a colour.
  uint8_t color[4];
  // Which of the two it is.
  bool is_color;
} CrankieParam;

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

// What a host can do. Start from all zeros, which describes a usual GPU and always will.
typedef struct {
  // The longest side of a texture, at least 64. 0 means 4096.
  uint32_t max_texture_size;
  // No batch crosses a multiple of this many quads, at most 16384. 0 means 8192.
  uint32_t max_batch_quads;
  // The bits `1 << CrankieBlendMode` of the modes that it cannot draw.
  uint32_t missing_blends;
  // It draws `rectangles`, and not triangles.
  bool rectangles;
  // It wants pixels and colours with straight alpha, not premultiplied.
  bool straight_alpha;
  // It can fade a quad but not tint it, so tints and haze go into the textures.
  bool cannot_tint;
  // It ignores `added`, so haze goes into the textures.
  bool cannot_add_color;
  // It turns blending off for opaque batches, so solid parts are worth batches of their own.
  bool splits_solid;
  // It builds textures from their `passes`, as it must if its images are external.
  bool makes_textures;
} CrankieCapabilities;

// Textures to destroy. The list lasts until the next call on its `CrankieTessellator`.
typedef struct {
  // Their ids, which later textures may take.
  const uint32_t *ids;
  // How many there are.
  uint32_t count;
} CrankieDropped;

// A clear canvas, and what to draw on it.
typedef struct {
  // The width and height, in texels.
  uint32_t size[2];
  // The index of its first blit among the texture's.
  uint32_t first_blit;
  // How many blits it has. They do not overlap.
  uint32_t blit_count;
} CrankiePass;

// One copy onto a pass: a call of `drawImage` or `fillRect`.
typedef struct {
  // What kind of thing is copied.
  CrankieBlitSource source;
  // Which image or pass.
  uint32_t index;
  // x, y, width and height in the source, as it lies there. Only a pass is read at fractions.
  float from[4];
  // x, y, width and height on the pass.
  uint32_t to[4];
  // RGBA with straight alpha, if the source is a colour.
  uint8_t color[4];
  // Whether the x and the y of `to` each run backwards through the source.
  bool flip[2];
  // Whether the x of `to` runs along the source's y, and its y along the source's x.
  bool transposed;
  // Whether the source is sampled bilinearly, and not at the nearest texel.
  bool smooth;
} CrankieBlit;

// An image that crankie holds.
typedef struct {
  // In texels.
  uint32_t width;
  // In texels.
  uint32_t height;
  // Premultiplied RGBA, in rows from the top.
  const uint8_t *rgba;
} CrankiePixels;

// A texture to create, with no mipmaps and no wrapping.
typedef struct {
  // How batches name it. Ids are small and dense, so they can index an array.
  uint32_t id;
  // In texels.
  uint32_t width;
  // In texels.
  uint32_t height;
  // Whether it is sampled bilinearly, and not at the nearest texel.
  bool smooth;
  // RGB to multiply the last pass by. `pixels` have it already.
  uint8_t tint[3];
  // RGB that is then added to it, with straight alpha. `pixels` have it already.
  uint8_t added[3];
  // RGBA in rows from the top, with the host's kind of alpha; null if the host `makes_textures`.
  const uint8_t *pixels;
  // The passes that such a host makes in order. The last is the texture.
  const CrankiePass *passes;
  // How many there are.
  uint32_t pass_count;
  // The blits of all passes.
  const CrankieBlit *blits;
  // What blits from `CRANKIE_BLIT_SOURCE_IMAGE` read, by their `index`.
  const CrankiePixels *images;
} CrankieTexture;

// The name of a texture. They count up from 0, and a dropped one is used again.
typedef uint32_t CrankieTextureId;
// The scratch canvas of a host of rectangles, which it clears after each batch that reads it.
#define CrankieTextureId_SCRATCH 2147483647

// One draw call: neighbouring quads with one texture and blend mode.
typedef struct {
  // The texture of them all.
  CrankieTextureId texture;
  // The index of its first quad.
  uint32_t first;
  // How many quads it has: at least one.
  uint32_t count;
  // How they go over what lies behind them.
  CrankieBlendMode blend;
  // The same as factors of the source and the destination, for premultiplied alpha.
  CrankieBlendFactor factors[2];
  // The haze of them all, for a host whose vertices have no room for it. With premultiplied
  // alpha, a vertex's `added` is this times the alpha of its `color`.
  uint8_t added[4];
  // Whether they are drawn on the scratch canvas, and not on the view. Only rectangles are.
  bool on_scratch;
  // Whether the texture is sampled bilinearly, and not at the nearest texel.
  bool smooth;
  // Whether every `color` in it is opaque white and nothing is added, so a pixel is the texel.
  bool plain;
} CrankieBatch;

// A corner of a quad. A pixel is `texel * color + added * texel.alpha`.
typedef struct {
  // In pixels from the view's top-left, with y down. It lies within the view.
  float position[2];
  // From 0 to 1, from the texture's top-left. It needs the precision of a 32-bit float.
  float uv[2];
  // RGBA that the texture is multiplied by, with the host's kind of alpha.
  uint8_t color[4];
  // The red, green and blue that haze adds, with the host's kind of alpha, and then 0.
  uint8_t added[4];
} CrankieVertex;

// A rectangle of a texture, stretched over a rectangle of the view: a call of `drawImage`.
typedef struct {
  // x, y, width and height in texels from the texture's top-left. It has an area, lies within
  // the texture, and must not be rounded: it holds the motion between pixels.
  float source[4];
  // x, y, width and height in pixels from the view's top-left, before `transform`. Unless that
  // turns it, it is whole pixels within the view.
  float dest[4];
  // a, b, c, d, e and f: x and y of `dest` go to `a*x + c*y + e` and `b*x + d*y + f`. It may
  // mirror the rectangle where it stands, and turn it. A turned one may overhang the view.
  float transform[6];
  // RGBA that the texture is multiplied by, with the host's kind of alpha.
  uint8_t color[4];
  // The red, green and blue that haze adds, with the host's kind of alpha, and then 0.
  uint8_t added[4];
  // Whether `transform` changes anything.
  bool transformed;
} CrankieRectangle;

// One draw. Everything in it lasts until the next call on its `CrankieTessellator`.
typedef struct {
  // Textures to create first. Each is listed once, and never changes.
  const CrankieTexture *textures;
  // How many there are: none in a steady frame.
  uint32_t texture_count;
  // The draw calls, back to front.
  const CrankieBatch *batches;
  // How many there are.
  uint32_t batch_count;
  // Four for each quad, clockwise, unless the host draws `rectangles`.
  const CrankieVertex *vertices;
  // One for each quad, if the host draws `rectangles`.
  const CrankieRectangle *rectangles;
  // How many quads there are.
  uint32_t quad_count;
  // 0, 1, 2, 0, 2, 3, then 4, 5, 6, 4, 6, 7 and so on: the triangles of any batch, counted from
  // its first vertex. They are the same in every draw.
  const uint16_t *indices;
  // How many there are: six for each of `max_batch_quads`, or none with `rectangles`.
  uint32_t index_count;
  // The pixels that the scratch canvas must have, or zeros if no batch uses it.
  uint32_t scratch_size[2];
} CrankieDrawData;

// Every mode, in the order of their values.
#define CrankieBlendMode_ALL { CrankieBlendMode_Normal, CrankieBlendMode_Add, CrankieBlendMode_Screen, CrankieBlendMode_Multiply, CrankieBlendMode_Opaque, }

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// A second backdrop in the same state, which shares the art and goes its own way.
CrankieBackdrop *crankie_clone(const CrankieBackdrop *backdrop);

// The warning at `index`, or null past the last. Each says what will look different from what the
// loaded files ask for, such as a font that was replaced. It lasts as long as the backdrop.
const char *crankie_warning(const CrankieBackdrop *backdrop, uint32_t index);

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

// Replaces what `target` holds with the whole frame.
bool crankie_render(CrankieBackdrop *backdrop, const CrankieTarget *target);

// Draws the layers from `start` up to, but without, `end` over what `target` holds.
bool crankie_draw(CrankieBackdrop *backdrop,
                  uint32_t start,
                  uint32_t end,
                  const CrankieTarget *target);

// Draws `frame` of the sprite called `name` over what `target` holds, with its top left at the
// world point `x`, `y`. Frames count from 0, and wrap round.
bool crankie_draw_sprite(CrankieBackdrop *backdrop,
                         const char *name,
                         double x,
                         double y,
                         uint32_t frame,
                         const CrankieTarget *target);

// Prepares some more of `next`, as it would show in `target` after a cut, and writes whether all
// is `ready`. Call it in each frame until it is: the cut then stalls no frame.
bool crankie_preload(CrankieBackdrop *backdrop,
                     const CrankieBackdrop *next,
                     const CrankieTarget *target,
                     bool *ready);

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

// Cross-fades over `seconds` to a copy of `next`, which the caller may then free. Layer names
// mean those of `next` from now on. The view, a pause, and a camera or parameters that were set
// stay.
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

// Takes apart an engine's camera, whose viewport of `width` by `height` pixels shows a step of one
// unit along x as `a`, `b` and one along y as `c`, `d`, with y down in both. The fit's `transform`
// leads to those units, counted from the point in the middle of the viewport.
bool crankie_fit_camera(double width,
                        double height,
                        double a,
                        double b,
                        double c,
                        double d,
                        CrankieFit *fit);

// Fits a view to the rectangle `x`, `y`, `width`, `height`, which a canvas draws under the
// transform `a` to `f`. The fit's `transform` leads to the canvas's pixels, and its angle is 0.
bool crankie_fit_canvas(double a,
                        double b,
                        double c,
                        double d,
                        double e,
                        double f,
                        double x,
                        double y,
                        double width,
                        double height,
                        CrankieFit *fit);

// Why the last call on this thread that failed did so, or "" if none has. The text lasts until
// the next failure on this thread.
const char *crankie_last_error(void);

// An image from a copy of `width * height * 4` bytes of RGBA, in rows from the top.
CrankieImage *crankie_image_new(uint32_t width,
                                uint32_t height,
                                const uint8_t *rgba,
                                bool premultiplied);

// An image whose pixels stay with the host, which finds them again by `id` in a `CrankieBlit`.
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

// Answers a request for an animated image with the `count` frames that the host has decoded, each
// the whole picture, and the `seconds` of each. It takes the frames over.
bool crankie_loader_provide_frames(CrankieLoader *loader,
                                   const char *path,
                                   CrankieImage **frames,
                                   const double *seconds,
                                   uint32_t count);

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

// The same for an image that has this many more texels on each side, for an outline or a slant.
bool crankie_loader_provide_text_with_margin(CrankieLoader *loader,
                                             uint32_t index,
                                             CrankieImage *image,
                                             double density,
                                             uint32_t margin_x,
                                             uint32_t margin_y);

// Reads the time, the camera and the rest of a `CrankieState`.
bool crankie_state(const CrankieBackdrop *backdrop, CrankieState *state);

// Reads the value that the parameter called `name` has now.
bool crankie_param(const CrankieBackdrop *backdrop, const char *name, CrankieParam *value);

// The name of the parameter at `index`, or null past the last. It lasts until the backdrop is
// freed, faded or reloaded.
const char *crankie_param_name(const CrankieBackdrop *backdrop, uint32_t index);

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

// Reads the upright rectangle that holds what the view shows of `layer`, or with null of the world.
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

// Replaces the written value of `key`, going evenly from the one that shows over `ramp` seconds.
// With a `count` of 0 it restores what is written, track or not.
//
// | `key` | `name` | `values` |
// |---|---|---|
// | "camera" | null | x and y |
// | "zoom", "camera_angle" | null | a number |
// | "params" | a parameter | a number or a colour |
// | "opacity" | a layer | a number |
// | "tint", "haze" | a layer | a colour: red, green, blue and straight alpha, from 0 to 255 |
// | "offset" | a layer | x and y |
// | "visible", "seed" | a layer | a number. These change at once |
bool crankie_set(CrankieBackdrop *backdrop,
                 const char *key,
                 const char *name,
                 const double *values,
                 uint32_t count,
                 double ramp);

// Like `crankie_set`, with a CSS colour such as "#ffd0a0" for its values.
bool crankie_set_color(CrankieBackdrop *backdrop,
                       const char *key,
                       const char *name,
                       const char *color,
                       double ramp);

// Moves the camera, in scene units.
bool crankie_set_camera(CrankieBackdrop *backdrop, double x, double y);

// Shifts the camera from wherever the scene or the game has it, as for a shake.
bool crankie_set_camera_offset(CrankieBackdrop *backdrop, double x, double y);

// Zooms about the middle of the view. 2 is twice as large.
bool crankie_set_zoom(CrankieBackdrop *backdrop, double zoom);

// Turns the camera clockwise, and so the picture the other way, about the middle of the view.
bool crankie_set_camera_angle(CrankieBackdrop *backdrop, double degrees);

// Sets one of the scene's `params` to a number.
bool crankie_set_param(CrankieBackdrop *backdrop, const char *name, double number);

// Replaces a layer's `opacity`, from 0 to 1.
bool crankie_set_opacity(CrankieBackdrop *backdrop, const char *layer, double opacity);

// Replaces a layer's `tint` with a CSS colour, such as "#ffd0a0".
bool crankie_set_tint(CrankieBackdrop *backdrop, const char *layer, const char *color);

// Replaces a layer's `haze` with a CSS colour, whose alpha says how far the art is mixed toward it.
bool crankie_set_haze(CrankieBackdrop *backdrop, const char *layer, const char *color);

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

// A tessellator for a host with these `capabilities`, or with null for a usual GPU.
CrankieTessellator *crankie_tessellator_new(const CrankieCapabilities *capabilities);

// Frees a tessellator. The host destroys the textures that it still has. Null is ignored.
void crankie_tessellator_free(CrankieTessellator *tessellator);

// Fails if the scene uses a blend mode that the host lacks, as listing it would.
bool crankie_tessellator_check(const CrankieTessellator *tessellator,
                               const CrankieBackdrop *backdrop);

// Sets whether what solid parts hide is left out, as it is at first. Turn it off while the host
// fades a whole draw by its own means.
bool crankie_tessellator_set_occlusion(CrankieTessellator *tessellator, bool occlusion);

// Multiplies every layer of later draws by a colour in straight alpha.
bool crankie_tessellator_set_color(CrankieTessellator *tessellator,
                                   uint8_t red,
                                   uint8_t green,
                                   uint8_t blue,
                                   uint8_t alpha);

// Starts a frame, and reads the textures to destroy. Call it once before a frame's draws. No
// texture that the previous frame drew is dropped.
bool crankie_tessellator_begin_frame(CrankieTessellator *tessellator, CrankieDropped *dropped);

// Lists the layers from `start` up to, but without, `end` in the backdrop's view. The scene's
// `background`, and any scene that a cross-fade is covering, go with layer 0.
bool crankie_tessellator_list(CrankieTessellator *tessellator,
                              const CrankieBackdrop *backdrop,
                              uint32_t start,
                              uint32_t end,
                              CrankieDrawData *data);

// Lists `frame` of the sprite called `name`, with its top left at the world point `x`, `y`. Frames
// count from 0, and wrap round.
bool crankie_tessellator_sprite(CrankieTessellator *tessellator,
                                const CrankieBackdrop *backdrop,
                                const char *name,
                                double x,
                                double y,
                                uint32_t frame,
                                CrankieDrawData *data);

// Lists some of the textures that `backdrop` will need in its view, as a draw with no batches. Call
// it in each frame before a cut to that scene, until it lists none: the cut then stalls no frame.
bool crankie_tessellator_preload(CrankieTessellator *tessellator,
                                 const CrankieBackdrop *backdrop,
                                 CrankieDrawData *data);

// Takes back the last draw, for a host that could not make its textures. The host frees those that
// it did make, and they are all listed again when they are next needed.
bool crankie_tessellator_cancel(CrankieTessellator *tessellator);

// The fragment shader for batches, in GLSL ES 1.00 with no `#version`. It reads the sampler `art`
// and the varyings `v_uv`, `v_color` and `v_added`, at full precision. With `PLAIN` defined, it
// is the shorter one for a `plain` batch.
const char *crankie_glsl_fragment(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CRANKIE_H */
