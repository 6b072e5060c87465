/** Runs the WebAssembly module. crates/studio/src/abi.rs is the other side. */

import type { Bytes, Calls, OnProgress, Reply } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  call: (length: number) => void;
}

const CRASH = "the engine has stopped, most likely for lack of memory; try smaller pictures";

export class Module {
  onProgress: OnProgress | undefined;

  readonly #compiled: WebAssembly.Module;
  readonly #read: (path: string) => Uint8Array | undefined;
  #exports: Exports | undefined;
  #input: Uint8Array | undefined;
  #outputs = new Map<string, Bytes[]>();
  #output: Bytes[] = [];
  #reply = "";

  constructor(compiled: WebAssembly.Module, read: (path: string) => Uint8Array | undefined) {
    [this.#compiled, this.#read] = [compiled, read];
  }

  /** Whether it has a state. A crash ends that, and the next call starts afresh. */
  get isRunning(): boolean {
    return this.#exports !== undefined;
  }

  call<Name extends keyof Calls>(name: Name, args: Calls[Name][0]): Reply<Calls[Name][1]> {
    this.#exports ??= this.#instantiate();
    const outputs = (this.#outputs = new Map<string, Bytes[]>());
    // Half of a surrogate pair is no text to Rust.
    const wellFormed = (_: string, it: unknown) =>
      typeof it === "string" ? it.toWellFormed() : it;
    this.#input = new TextEncoder().encode(JSON.stringify({ call: name, ...args }, wellFormed));
    try {
      this.#exports.call(this.#input.length);
    } catch (cause) {
      this.#exports = undefined;
      throw cause instanceof WebAssembly.RuntimeError ? new Error(CRASH, { cause }) : cause;
    }
    const { value, error } = JSON.parse(this.#reply) as { value: Calls[Name][1]; error?: string };
    if (error !== undefined) throw new Error(error);
    return { value, outputs };
  }

  #instantiate(): Exports {
    const bytes = (at: number, length: number) =>
      new Uint8Array(exports.memory.buffer, at >>> 0, length >>> 0);
    const text = (at: number, length: number) => new TextDecoder().decode(bytes(at, length));
    const host = {
      open: (at: number, length: number) =>
        (this.#input = this.#read(text(at, length)))?.length ?? -1,
      take: (at: number) => bytes(at, this.#input!.length).set(this.#input!),
      create: (at: number, length: number) =>
        void this.#outputs.set(text(at, length), (this.#output = [])),
      append: (at: number, length: number) => void this.#output.push(bytes(at, length).slice()),
      reply: (at: number, length: number) => void (this.#reply = text(at, length)),
      progress: (isEncoding: number, share: number) => this.onProgress?.(!!isEncoding, share),
    };
    const instance = new WebAssembly.Instance(this.#compiled, { host });
    const exports = instance.exports as unknown as Exports;
    return exports;
  }
}
