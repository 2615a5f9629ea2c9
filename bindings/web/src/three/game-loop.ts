import { Clock, type World } from '../index.js';
import type { Avatar } from './avatar.js';

/** Seconds. The rest of a longer frame is dropped, so that a stall or a hidden tab makes no jump. */
const LONGEST_FRAME = 0.1;

/** Steps a world at its fixed rate, and draws its avatars between the ticks. */
export class GameLoop {
  /** Take an avatar out before you remove its character. */
  readonly avatars: Avatar[] = [];
  /** Give inputs and move bodies here; and read events in the other. */
  beforeStep?: () => void;
  afterStep?: () => void;
  readonly #clock: Clock;
  readonly #frame = { ticks: 0, blend: 1 };

  /** `tickRate` is the world's. */
  constructor(readonly world: World, tickRate = 60) {
    this.#clock = new Clock(1 / tickRate, Math.max(LONGEST_FRAME, 1 / tickRate));
  }

  /** How far the last advance() drew from the tick before, 0, to the last, 1. */
  get blend(): number {
    return this.#frame.blend;
  }

  add(avatar: Avatar): Avatar {
    this.avatars.push(avatar);
    return avatar;
  }

  /** Also disposes it. */
  remove(avatar: Avatar): void {
    if (this.avatars.includes(avatar)) this.avatars.splice(this.avatars.indexOf(avatar), 1);
    avatar.dispose();
  }

  /** One tick, whatever the clock says. */
  step(): void {
    this.beforeStep?.();
    this.world.step();
    for (let i = 0; i < this.avatars.length; i++) this.avatars[i].afterStep();
    this.afterStep?.();
  }

  /** Call it on each frame, with the seconds since the last. */
  advance(seconds: number): void {
    const { ticks, blend } = this.#clock.advance(seconds, this.#frame);
    for (let tick = 0; tick < ticks; tick++) this.step();
    for (let i = 0; i < this.avatars.length; i++) this.avatars[i].update(blend);
  }

  /** With its avatars. */
  dispose(): void {
    for (const avatar of this.avatars.splice(0)) avatar.dispose();
    this.#clock.dispose();
  }
}
