/** A worker with the module in it, as the page sees it. */

import { proxy, wrap } from "comlink";
import type { Files } from "../files/files";
import type { Calls, OnProgress, Outline, Reply, VideoFormat } from "./protocol";
import type { Api } from "./worker";

/** It is compiled once, for all workers. Not every server knows its type, which streaming needs. */
export const compiled: Promise<WebAssembly.Module> = fetch("studio.wasm")
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

export class Engine {
  readonly #worker = new Worker("worker.js", { type: "module" });
  readonly #api = wrap<Api>(this.#worker);
  readonly #ready = new Promise<void>((resolve, reject) => {
    this.#worker.onerror = () => reject(new Error("the studio's worker did not start"));
    compiled.then((module) => this.#api.start(module)).then(resolve, reject);
  });
  #scene = "";
  #files: Files = new Map();

  /** Later calls see these files, and a scene file at `scene`. */
  async setFiles(scene: string, files: Files): Promise<void> {
    if (scene === this.#scene && files === this.#files) return;
    const hasChanged = [...this.#files].some(([path, file]) => files.get(path)?.id !== file.id);
    [this.#scene, this.#files] = [scene, files];
    await this.#ready;
    const blobs = new Map([...files].map(([path, file]) => [path, file.blob]));
    await this.#api.setFiles(scene, blobs, hasChanged);
  }

  async call<Name extends keyof Calls>(
    name: Name,
    args: Calls[Name][0],
  ): Promise<Reply<Calls[Name][1]>> {
    await this.#ready;
    return (await this.#api.call(name, args)) as Reply<Calls[Name][1]>;
  }

  /** A call that writes nothing. */
  async ask<Name extends keyof Calls>(name: Name, args: Calls[Name][0]): Promise<Calls[Name][1]> {
    return (await this.call(name, args)).value;
  }

  async listen(onProgress: OnProgress): Promise<void> {
    await this.#ready;
    await this.#api.listen(proxy(onProgress));
  }

  encodeVideo(format: VideoFormat, outline: Outline): Promise<Blob> {
    return this.#api.encodeVideo(format, outline);
  }

  /** Ends whatever it is doing. Calls that are under way never settle. */
  close(): void {
    this.#worker.terminate();
  }
}
