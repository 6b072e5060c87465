/** WeChat's calls for files and images, as promises. */

import { MissingFile, shown, type Drawable, type Meter } from "../platform.js";

/** Whether `path` is on the network, and not in the package or on the phone. */
export const isRemote = (path: string) => path.startsWith("https://");

/** The bytes at a URL. WeChat hands them over whole, so only a stated length can stop them early. */
export function request(url: string, meter: Meter): Promise<Uint8Array> {
  return new Promise((resolve, reject) => {
    const task = wx.request<ArrayBuffer>({
      url,
      dataType: "其他",
      responseType: "arraybuffer",
      success({ statusCode, data }) {
        const Failure = statusCode === 404 ? MissingFile : Error;
        if (statusCode === 200) resolve(new Uint8Array(data));
        else reject(new Failure(`${url}: HTTP ${statusCode}`));
      },
      fail: ({ errMsg }) => reject(new Error(`${url}: ${errMsg}`)),
    });
    task.onHeadersReceived(({ header }) => {
      const stated = Object.keys(header).find((name) => /^content-length$/i.test(name));
      try {
        if (stated) meter(Number(header[stated]));
      } catch (refusal) {
        reject(refusal instanceof Error ? refusal : new Error(url));
        task.abort();
      }
    });
  });
}

/** The bytes of a file in the package or on the phone. */
export function readFile(filePath: string): Promise<Uint8Array> {
  const advice = /\.toml$/i.test(filePath)
    ? "; WeChat does not upload .toml files, so run `crankie pack`"
    : "";
  return new Promise((resolve, reject) => {
    wx.getFileSystemManager().readFile({
      filePath,
      success: ({ data }) => resolve(new Uint8Array(data as ArrayBuffer)),
      fail: ({ errMsg }) => reject(new MissingFile(`${filePath}: ${errMsg}${advice}`)),
    });
  });
}

/** WeChat does not say whether an image that fails is missing or damaged. */
export function decodeImage(path: string): Promise<Drawable> {
  return new Promise((resolve, reject) => {
    const image = wx.createImage();
    image.onload = () => resolve(image);
    image.onerror = () => reject(new MissingFile(`${shown(path)}: it did not load`));
    image.src = path;
  });
}
