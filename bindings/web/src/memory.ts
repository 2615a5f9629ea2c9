// The WebAssembly instance's memory, and the scratch space in which arguments are passed.

export type Exports = Record<string, (...values: (number | bigint)[]) => number>;

/** The library's functions. */
export let c: Exports = new Proxy({}, {
  get() {
    throw new Error('Traceur is not loaded: call `await init()` first');
  },
});
/** All of memory. Both are replaced when it grows, so neither may be kept across a call. */
export let m = new DataView(new ArrayBuffer(0));
export let bytes = new Uint8Array(0);
export const noBytes = new DataView(new ArrayBuffer(0));

/** Bytes. Whatever does not fit, such as a level's mesh, goes on the heap for the length of the call. */
const SCRATCH_SIZE = 256 * 1024;
/** Each block on the heap takes this much scratch space, which keeps the two in order. */
const ALIGNMENT = 8;
const MOST_CACHED_VIEWS = 16384;

let memory: WebAssembly.Memory;
let top = 0;
let end = 0;
const spilled: { mark: number; address: number }[] = [];
const views = new Map<number, DataView>();

export function attach(exports: WebAssembly.Exports): void {
  c = { ...exports } as Exports;
  memory = exports.memory as WebAssembly.Memory;
  renewViews();
  c._initialize();
  top = malloc(SCRATCH_SIZE);
  end = top + SCRATCH_SIZE;
}

export function renewViews(): void {
  m = new DataView(memory.buffer);
  bytes = new Uint8Array(memory.buffer);
  views.clear();
}

export function malloc(size: number): number {
  const address = size < 2 ** 31 ? c.malloc(Math.max(size, 1)) : 0;
  if (address === 0) throw new RangeError(`Traceur has no memory for ${size} more bytes`);
  return address;
}

export function scratchTop(): number {
  return top;
}

/** Space that lasts until release(). */
export function reserve(size: number): number {
  const mark = top;
  if (size < end - top) {
    top += (size + ALIGNMENT) & -ALIGNMENT;
    return mark;
  }
  const address = malloc(size);
  spilled.push({ mark, address });
  top += ALIGNMENT;
  return address;
}

/** As reserve(), filled with zeros. */
export function allocate(size: number): number {
  const address = reserve(size);
  bytes.fill(0, address, address + size);
  return address;
}

/** Frees all that was reserved since scratchTop() gave `mark`. */
export function release(mark: number): void {
  top = mark;
  while (spilled.length > 0 && spilled[spilled.length - 1].mark >= mark) c.free(spilled.pop()!.address);
}

/** For a value whose making may grow the memory. */
export function setU32(address: number, value: number): void {
  m.setUint32(address, value, true);
}

export function copyBytes(address: number, length: number): Uint8Array {
  return bytes.slice(address, address + length);
}

/** A callback's window on a character's bytes. They are cached, since the same ones are wanted on each tick. */
export function bytesAt(address: number, length: number): DataView {
  if (address === 0) return noBytes;
  let view = views.get(address);
  if (view?.byteLength !== length) {
    if (views.size >= MOST_CACHED_VIEWS) views.clear();
    views.set(address, (view = new DataView(m.buffer, address, length)));
  }
  return view;
}
