/** MP4 and WebM, from the browser's own encoders. */

import {
  BufferTarget,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
  type VideoCodec,
} from "mediabunny";
import type { Bytes, Outline, VideoFormat } from "./protocol";

/** Only what every player has, the best first. */
const CODECS: Record<VideoFormat, VideoCodec[]> = { mp4: ["avc"], webm: ["vp9", "vp8"] };
const BITS_PER_PIXEL = 0.15;
const MIN_BITRATE = 1e6;

function bitrate({ size: [width, height], fps }: Outline): number {
  return Math.round(Math.max(MIN_BITRATE, width * height * fps * BITS_PER_PIXEL));
}

/** Whether this browser has an encoder that does such a video justice. */
export async function hasEncoder(format: VideoFormat, outline: Outline): Promise<boolean> {
  return (await codecFor(format, outline)) !== null && (format === "mp4" || (await keepsDetail()));
}

/** WebKitGTK 2.50 ignores the bitrate of VP8 and VP9, and smears any picture into a few bytes. */
async function keepsDetail(): Promise<boolean> {
  const [SIDE, MIN_BYTES] = [128, 1500];
  const grain = (_: number, at: number) => (at % 4 === 3 ? 255 : 80 + 60 * Math.random());
  const outline: Outline = { size: [SIDE, SIDE], fps: 1, frames: 1, notes: [] };
  const video = await encode("webm", outline, () => new Uint8Array(SIDE * SIDE * 4).map(grain));
  return video.size >= MIN_BYTES;
}

function codecFor(format: VideoFormat, outline: Outline): Promise<VideoCodec | null> {
  const [width, height] = outline.size;
  return getFirstEncodableVideoCodec(CODECS[format], { width, height, bitrate: bitrate(outline) });
}

/** `draw` gives a frame's pixels, with straight alpha. */
export async function encode(
  format: VideoFormat,
  outline: Outline,
  draw: (number: number) => Bytes,
  hasAlpha = false,
): Promise<Blob> {
  const { size, fps, frames } = outline;
  const codec = await codecFor(format, outline);
  if (!codec) throw new Error(`this browser has no encoder for ${format} at ${size.join("×")}`);
  const container = format === "mp4" ? new Mp4OutputFormat() : new WebMOutputFormat();
  const output = new Output({ format: container, target: new BufferTarget() });
  const alpha = hasAlpha ? "keep" : "discard";
  const source = new VideoSampleSource({ codec, bitrate: bitrate(outline), alpha });
  output.addVideoTrack(source, { frameRate: fps });
  await output.start();
  for (let number = 0; number < frames; number++) {
    const pixels = draw(number);
    // Alpha takes a second encoder, so it starts again with that only once a frame needs it.
    if (format === "webm" && !hasAlpha && isTranslucent(pixels)) {
      await output.cancel();
      return encode(format, outline, draw, true);
    }
    const sample = new VideoSample(pixels, {
      format: hasAlpha ? "RGBA" : "RGBX",
      codedWidth: size[0],
      codedHeight: size[1],
      timestamp: number / fps,
      duration: 1 / fps,
    });
    await source.add(sample);
    sample.close();
  }
  await output.finalize();
  return new Blob([output.target.buffer!], { type: container.mimeType });
}

function isTranslucent(pixels: Bytes): boolean {
  for (let at = 3; at < pixels.length; at += 4) if (pixels[at] !== 255) return true;
  return false;
}
