/** WeChat's calls for files and images, as promises. */

import { MissingFile, shown, type Drawable, type Transfer } from "../platform.js";

/** Whether `path` lies outside the package. */
export const isAbsolute = (path: string) => /^[a-z][a-z\d+.-]+:/i.test(path);

/** Whether `path` is on the network, and not in the package or on the phone. */
export const isRemote = (path: string) => path.startsWith("https://");

/** Kinds of file that a scene may name, and that WeChat leaves out of the uploaded package. */
const NOT_UPLOADED = /\.(toml|webp|apng|avif|otf|ttc|otc|woff2?|tm[xj]|ts[xj]|t[xj]|ldtkl?)$/i;

/** Refuses a file of the package that the developer tools have, but that a phone would lack. */
export function checkUploaded(path: string): void {
  const [extension] = (!isAbsolute(path) && NOT_UPLOADED.exec(path)) || [];
  if (!extension) return;
  const advice = "run `crankie pack`, which writes only JSON and PNG";
  throw new Error(`${path}: WeChat does not upload ${extension} files to a phone; ${advice}`);
}

/** The bytes at a URL. WeChat hands them over whole, so only a stated length can stop them early. */
export function request(url: string, transfer: Transfer): Promise<Uint8Array> {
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
    transfer.cancelled.catch(() => task.abort());
    task.onHeadersReceived(({ header }) => {
      const stated = Object.keys(header).find((name) => /^content-length$/i.test(name));
      try {
        if (stated) transfer.meter(Number(header[stated]));
      } catch (refusal) {
        reject(refusal instanceof Error ? refusal : new Error(url));
        task.abort();
      }
    });
  });
}

/** The bytes of a file in the package or on the phone. */
export function readFile(filePath: string): Promise<Uint8Array> {
  return new Promise((resolve, reject) => {
    wx.getFileSystemManager().readFile({
      filePath,
      success: ({ data }) => resolve(new Uint8Array(data as ArrayBuffer)),
      fail: ({ errMsg }) => reject(new MissingFile(`${filePath}: ${errMsg}`)),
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
