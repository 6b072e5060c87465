/** These two come from scripts/build.js. */
declare const GALLERY: { name: string; files: string[] }[];
declare const STOCK: string[];

/** Only a worker has it. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

/** The npm package, of which the exported page needs no more than this. */
declare module "crankie" {
  export function mount(canvas: HTMLCanvasElement, scene: string): Promise<unknown>;
}
