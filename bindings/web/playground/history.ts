import type { World } from 'traceur';

/** Ticks between snapshots; and how many are kept, which makes 20 s. */
export const INTERVAL = 6;
const LENGTH = 200;
const MOST_BYTES = 64e6;

/** The last stretch of play, for rewinding. */
export class History {
  readonly #snapshots: { tick: number; bytes: Uint8Array }[] = [];

  record(world: World): void {
    const { tick } = world;
    if (tick % INTERVAL !== 0) return;
    const bytes = world.save();
    this.#snapshots.push({ tick, bytes });
    while (this.#snapshots.length > Math.min(LENGTH, MOST_BYTES / bytes.length)) this.#snapshots.shift();
  }

  /** The last snapshot up to that tick, or else the oldest. All that came after it is dropped. */
  backTo(tick: number): { tick: number; bytes: Uint8Array } | undefined {
    while (this.#snapshots.length > 1 && this.#snapshots.at(-1)!.tick > tick) this.#snapshots.pop();
    return this.#snapshots.at(-1);
  }

  clear(): void {
    this.#snapshots.length = 0;
  }
}
