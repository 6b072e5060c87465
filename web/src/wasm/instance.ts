/** A running WebAssembly module, and the passing of strings, bytes and errors. */

import type { Common, Pointer } from "./exports.js";
import { decode, encode, WIDEST } from "./utf8.js";

/** Room for the largest struct that a call answers with. */
const ANSWER_BYTES = 256;

/** A module, and the room in it for passing arguments and answers. */
export class Instance<Exports extends Common> {
  /** Views of the memory. Any call may grow it, so they hold only after `check`. */
  bytes!: Uint8Array;
  words!: Uint32Array;
  floats!: Float32Array;
  doubles!: Float64Array;
  /** Where calls write their answers. */
  readonly answer: Pointer;

  private buffer: ArrayBuffer | undefined;
  /** Room for the three strings of a call, kept so that a frame allocates nothing. */
  private readonly slots = [0, 1, 2].map(() => ({ at: 0, length: 0 }));

  constructor(readonly call: Exports) {
    this.answer = this.allocate(ANSWER_BYTES);
  }

  /** Passes the result of a call, or throws its message. */
  check(result: number): number {
    this.refresh();
    if (result) return result;
    throw new Error(this.lastError());
  }

  /** The message of the last call that failed. */
  lastError(): string {
    return this.readString(this.call.crankie_last_error());
  }

  /** Brings the views of the memory up to date. */
  refresh(): void {
    const { buffer } = this.call.memory;
    if (buffer === this.buffer) return;
    this.buffer = buffer;
    this.bytes = new Uint8Array(buffer);
    this.words = new Uint32Array(buffer);
    this.floats = new Float32Array(buffer);
    this.doubles = new Float64Array(buffer);
  }

  /** The 4-byte field of the answer that starts at byte `offset`. */
  word(offset: number): number {
    return this.words[(this.answer + offset) >>> 2]!;
  }

  /** The `bool` of the answer at byte `offset`. */
  flag(offset: number): boolean {
    return this.bytes[this.answer + offset] === 1;
  }

  /** The 8-byte field of the answer that starts at byte `offset`. */
  double(offset: number): number {
    return this.doubles[(this.answer + offset) >>> 3]!;
  }

  /** A C string, or null for none. It lasts until the next string in the same slot. */
  string(text: string | undefined, slot: 0 | 1 | 2 = 0): Pointer {
    if (text === undefined) return 0;
    if (typeof text !== "string") throw new TypeError(`expected a name, not ${String(text)}`);
    const room = this.slots[slot]!;
    const needed = text.length * WIDEST + 1;
    if (needed > room.length) {
      const at = this.allocate(needed);
      this.call.crankie_dealloc(room.at, room.length);
      room.at = at;
      room.length = needed;
    }
    this.refresh();
    this.bytes[encode(text, this.bytes, room.at)] = 0;
    return room.at;
  }

  /** The text of a C string. */
  readString(at: Pointer): string {
    this.refresh();
    // A call gives an address past 2 GB as a negative number.
    return decode(this.bytes.subarray(at >>> 0, this.bytes.indexOf(0, at >>> 0)));
  }

  /** Lends a copy of `bytes` to `use`. */
  lend<Result>(bytes: Uint8Array, use: (at: Pointer) => Result): Result {
    const at = this.allocate(bytes.length);
    try {
      this.bytes.set(bytes, at);
      return use(at);
    } finally {
      this.call.crankie_dealloc(at, bytes.length);
    }
  }

  private allocate(length: number): Pointer {
    const at = this.call.crankie_alloc(length) >>> 0;
    if (!at) throw new Error("crankie has run out of memory");
    this.refresh();
    return at;
  }
}
