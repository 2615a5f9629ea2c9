import { c, m, malloc } from './memory.js';

/** Joints in the library's own memory, which it fills and you read with no copy. */
export class Transforms {
  /** Floats for each: the position's x, y and z, and then the rotation's x, y, z and w. */
  static readonly STRIDE = 7;

  #address = 0;
  #capacity = 0;
  #count = 0;
  #data = new Float32Array(0);

  get count(): number {
    return this.#count;
  }

  /** Get it afresh after any other call of the library: an array that is kept becomes empty when memory grows. */
  get data(): Float32Array {
    const length = this.#count * Transforms.STRIDE;
    if (this.#data.length !== length || (length > 0 && this.#data.byteOffset !== this.#address)) {
      this.#data = new Float32Array(m.buffer, this.#address, length);
    }
    return this.#data;
  }

  /** @internal The address of room for so many. */
  reserve(capacity: number): number {
    if (capacity > this.#capacity) {
      this.dispose();
      this.#address = malloc(capacity * Transforms.STRIDE * Float32Array.BYTES_PER_ELEMENT);
      this.#capacity = capacity;
    }
    return this.#address;
  }

  /** @internal */
  filled(count: number): this {
    this.#count = count;
    return this;
  }

  /** Frees the memory, and leaves it empty. */
  dispose(): void {
    if (this.#address !== 0) c.free(this.#address);
    this.#address = this.#capacity = this.#count = 0;
  }
}
