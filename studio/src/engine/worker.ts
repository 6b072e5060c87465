/** A worker: the module, and the files that it reads. */

import { expose, transfer } from "comlink";
import { Module } from "./module";
import type { Calls, OnProgress, Outline, Reply, VideoFormat } from "./protocol";

let module: Module;
let scene = "";
let files = new Map<string, Blob>();
const stock = new Map<string, Uint8Array>();

function read(path: string): Uint8Array | undefined {
  const blob = files.get(path);
  if (blob) return new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
  const name = STOCK.find((name) => path === `${scene.replace(/[^/]*$/, "")}stock/${name}`);
  return name === undefined ? undefined : readStock(name);
}

/** The module cannot wait for a promise, and which font it needs shows only as it draws. */
function readStock(name: string): Uint8Array {
  if (!stock.has(name)) {
    const request = new XMLHttpRequest();
    request.open("GET", `stock/${name}`, false);
    request.responseType = "arraybuffer";
    request.send();
    if (request.status !== 200) throw new Error(`stock/${name}: HTTP ${request.status}`);
    stock.set(name, new Uint8Array(request.response as ArrayBuffer));
  }
  return stock.get(name)!;
}

function describeProject(hasChanged: boolean): void {
  module.call("project", { scene, paths: [...files.keys()], hasChanged });
}

const api = {
  start(compiled: WebAssembly.Module): void {
    module = new Module(compiled, read);
  },

  listen(onProgress: OnProgress): void {
    module.onProgress = onProgress;
  },

  setFiles(scenePath: string, all: Map<string, Blob>, hasChanged: boolean): void {
    [scene, files] = [scenePath, all];
    describeProject(hasChanged);
  },

  call(name: keyof Calls, args: object): Reply<unknown> {
    if (!module.isRunning) describeProject(true);
    const reply = module.call(name, args);
    const buffers = [...reply.outputs.values()].flat().map((piece) => piece.buffer);
    return transfer(reply, buffers);
  },

  /** Encodes the film that the `export` call has planned. */
  async encodeVideo(format: VideoFormat, outline: Outline): Promise<Blob> {
    const { encode } = await import("./video");
    return encode(format, outline, (number) => {
      module.onProgress?.(true, number / outline.frames);
      return module.call("videoFrame", { number }).outputs.get("frame")![0]!;
    });
  },
};

export type Api = typeof api;
expose(api);
