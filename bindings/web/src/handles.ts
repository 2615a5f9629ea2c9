// The objects that stand for the library's ids. One id is always one object, so they compare with ===.
import { forgetCallbacks } from './calls.js';
import { m } from './memory.js';

type Class<Instance> = { prototype: Instance; name: string; [Symbol.hasInstance](value: unknown): boolean };

/** By the low half of their ids. */
const resources = new Map<number, Resource[]>();

export class Handle {
  /** @internal */ bits = 0n;
  /** @internal */ readonly reused: Record<string, unknown> = {};
}

/** Something that holds memory in the library until dispose(). */
export abstract class Resource extends Handle {
  /** @internal */ low = 0;
  /** @internal */ high = 0;
  /** @internal */ readonly callbacks: number[] = [];
  /** @internal */ readonly parts = new Map<object, PartTable>();
  #disposed = false;

  protected abstract destroy(): void;

  /** @internal Takes the id at `address`. */
  own(address: number): this {
    this.bits = m.getBigUint64(address, true);
    this.low = m.getInt32(address, true);
    this.high = m.getInt32(address + 4, true);
    resources.set(this.low, [...(resources.get(this.low) ?? []), this]);
    return this;
  }

  /** Frees it. A second call does nothing, and any other use then throws. */
  dispose(): void {
    if (this.#disposed) return;
    this.destroy();
    this.#disposed = true;
    const others = resources.get(this.low)!.filter((each) => each !== this);
    if (others.length > 0) resources.set(this.low, others);
    else resources.delete(this.low);
    this.parts.clear();
    forgetCallbacks(this.callbacks);
  }
}

/** A body of a scene; or a character, a path or a volume of a world. */
export class Part {
  /** @internal */ readonly reused: Record<string, unknown> = {};

  /** @internal */
  constructor(/** @internal */ readonly owner: Resource, index: number, generation: number) {
    this.index = index;
    this.generation = generation;
  }

  /** It is small, and a snapshot keeps it. Once this is removed, another may take it with a later `generation`. */
  readonly index: number;
  readonly generation: number;
}

/** Parts whose slots were taken again are held weakly, since loading a snapshot may bring them back. */
class PartTable {
  readonly #current = new Map<number, Part>();
  readonly #replaced = new Map<string, WeakRef<Part>>();
  readonly #cleanup = new FinalizationRegistry<string>((key) => {
    if (!this.#replaced.get(key)?.deref()) this.#replaced.delete(key);
  });

  find(Type: typeof Part, owner: Resource, index: number, generation: number): Part {
    const known = this.#current.get(index);
    if (known?.generation === generation) return known;
    if (known && !this.#replaced.has(`${index} ${known.generation}`)) {
      this.#replaced.set(`${index} ${known.generation}`, new WeakRef(known));
      this.#cleanup.register(known, `${index} ${known.generation}`);
    }
    const part = this.#replaced.get(`${index} ${generation}`)?.deref() ?? new Type(owner, index, generation);
    this.#current.set(index, part);
    return part;
  }
}

/** An instance with no id, made without its class's own constructor. */
export function adopt<Instance extends Handle>(Type: Class<Instance>): Instance {
  const Base = Type.prototype instanceof Resource ? Resource : Handle;
  return Reflect.construct(Base, [], Type as unknown as new () => Instance) as Instance;
}

export function partOf<Kind extends Part>(owner: Resource, Type: Class<Kind>, index: number, generation: number): Kind {
  let table = owner.parts.get(Type);
  if (!table) owner.parts.set(Type, (table = new PartTable()));
  return table.find(Type as unknown as typeof Part, owner, index, generation) as Kind;
}

export function readHandle<Instance extends Resource>(address: number, Type?: Class<Instance>): Instance | null {
  const found = resources.get(m.getInt32(address, true));
  for (let i = 0; found && i < found.length; i++) {
    if (found[i].high === m.getInt32(address + 4, true) && (!Type || found[i] instanceof Type)) return found[i] as Instance;
  }
  return null;
}

export function readPart<Kind extends Part>(address: number, Type: Class<Kind>): Kind | null {
  const generation = m.getUint32(address + 12, true);
  const owner = generation === 0 ? null : readHandle(address);
  return owner && partOf(owner, Type, m.getUint32(address + 8, true), generation);
}

function expectInstance(value: unknown, Type: Class<unknown>): void {
  if (!(value instanceof Type)) throw new TypeError(`expected a ${Type.name} of Traceur's`);
}

export function bitsIn<Instance extends Handle>(handle: Instance | null, Type: Class<Instance>): bigint {
  if (handle === null) return 0n;
  expectInstance(handle, Type);
  return handle.bits;
}

export function writeHandle<Instance extends Handle>(address: number, handle: Instance | null, Type: Class<Instance>): void {
  m.setBigUint64(address, bitsIn(handle, Type), true);
}

export function writePart<Kind extends Part>(address: number, part: Kind | null, Type: Class<Kind>): void {
  if (part !== null) expectInstance(part, Type);
  m.setInt32(address, part?.owner.low ?? 0, true);
  m.setInt32(address + 4, part?.owner.high ?? 0, true);
  m.setUint32(address + 8, part?.index ?? 0, true);
  m.setUint32(address + 12, part?.generation ?? 0, true);
}
