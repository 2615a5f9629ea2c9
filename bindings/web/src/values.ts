// Checks and copies of numbers, text and lists. Whatever C would wrap, cut or overrun in silence is an error here.
import { bytes, reserve } from './memory.js';

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const MOST_CACHED_TEXTS = 4096;
const texts = new Map<number, string>();
const pools = new WeakMap<object, unknown[]>();

/** How many items each function's list has needed, so that it is asked only once. */
export const capacities = new Map<string, number>();

export function expectObject(value: unknown, label: string): void {
  if (typeof value !== 'object' || value === null) throw new TypeError(`${label} must be an object`);
}

export function expectKeys(value: object, known: ReadonlySet<string>, label: string): void {
  expectObject(value, label);
  for (const key in value) {
    if (!known.has(key)) throw new TypeError(`${label} has no option "${key}"; it has ${[...known].join(', ')}`);
  }
}

export function expectLength(list: ArrayLike<unknown>, length: number, label: string): void {
  if (list.length !== length) throw new RangeError(`${label} must have ${length} items, and has ${list.length}`);
}

export function flag(value: boolean, label: string): number {
  if (typeof value !== 'boolean') throw new TypeError(`${label} must be true or false`);
  return value ? 1 : 0;
}

export function whole(value: number, low: number, high: number, label: string): number {
  if (Number.isInteger(value) && value >= low && value <= high) return value;
  throw new RangeError(`${label} must be a whole number from ${low} to ${high}, and is ${value}`);
}

export function indexOf(names: readonly string[], name: string, label: string): number {
  const index = names.indexOf(name);
  if (index < 0) throw new RangeError(`${label} must be one of ${names.join(', ')}, and is "${name}"`);
  return index;
}

/** For an enumeration of bits whose last name stands for all of them. */
export function bitsOf(names: readonly string[], chosen: readonly string[], label: string): number {
  let bits = 0;
  for (let i = 0; i < lengthOf(chosen, 1, label); i++) {
    const index = indexOf(names, chosen[i], label);
    bits |= index === names.length - 1 ? (1 << index) - 1 : 1 << index;
  }
  return bits;
}

export function groups(length: number, width: number, label: string): number {
  if (length % width !== 0) throw new RangeError(`the length of ${label}, ${length}, is not a multiple of ${width}`);
  return length / width;
}

export function isFlat(list: ArrayLike<unknown>): list is ArrayLike<number> {
  return typeof list[0] === 'number';
}

/** Of a list of objects, or of a flat one that has `width` numbers for each. */
export function lengthOf(list: ArrayLike<unknown>, width: number, label: string): number {
  if (!Array.isArray(list) && !ArrayBuffer.isView(list)) throw new TypeError(`${label} must be an array`);
  const { length } = list as ArrayLike<unknown>;
  return isFlat(list) ? groups(length, width, label) : length;
}

interface NumberArrayType {
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
  new (buffer: ArrayBuffer, offset: number, length: number): ArrayLike<number> & { set(from: ArrayLike<number>): void };
}

export function putNumbers(Type: NumberArrayType, list: ArrayLike<number>, label: string): number {
  const address = reserve(lengthOf(list, 1, label) * Type.BYTES_PER_ELEMENT);
  const copy = new Type(bytes.buffer, address, list.length);
  copy.set(list);
  if (!Type.name.startsWith('Float') && list.constructor !== Type) {
    for (let i = 0; i < list.length; i++) {
      if (copy[i] !== list[i]) throw new RangeError(`${label}[${i}] is ${list[i]}, which a ${Type.name} cannot hold`);
    }
  }
  return address;
}

export function writeText(address: number, size: number, text: string, label: string): void {
  if (typeof text !== 'string' || text.includes('\0')) throw new TypeError(`${label} must be a string with no NUL`);
  let length = 0;
  for (; length < text.length && length < size && text.charCodeAt(length) < 0x80; length++) {
    bytes[address + length] = text.charCodeAt(length);
  }
  if (length < text.length) {
    const { read, written } = encoder.encodeInto(text, bytes.subarray(address, address + size));
    length = read < text.length ? size : written;
  }
  if (length >= size) throw new RangeError(`${label} must be at most ${size - 1} bytes long, and is "${text}"`);
  bytes[address + length] = 0;
}

export function putText(text: string, label: string): number {
  // UTF-8 takes at most three bytes for each UTF-16 unit.
  const size = typeof text === 'string' ? text.length * 3 + 1 : 1;
  const address = reserve(size);
  writeText(address, size, text, label);
  return address;
}

/** ASCII that has been read before gives the same string, and so no garbage. */
export function readText(address: number): string {
  let length = 0;
  let hash = 0;
  for (; bytes[address + length] !== 0; length++) hash = (Math.imul(hash, 31) + bytes[address + length]) & 0x3fffffff;
  if (length === 0) return '';
  const known = texts.get(hash);
  if (known?.length === length) {
    let same = 0;
    while (same < length && known.charCodeAt(same) === bytes[address + same]) same++;
    if (same === length) return known;
  }
  const text = decoder.decode(bytes.subarray(address, address + length));
  if (texts.size >= MOST_CACHED_TEXTS) texts.clear();
  texts.set(hash, text);
  return text;
}

/** Gives `list` that length, with the objects that it has had before. */
export function resize<Item>(list: Item[], length: number, make: () => Item): void {
  if (list.length === length) return;
  let pool = pools.get(list) as Item[] | undefined;
  if (!pool) pools.set(list, (pool = []));
  for (let i = list.length; i < length; i++) list.push((pool[i] ??= make()));
  while (list.length > length) list.pop();
}
