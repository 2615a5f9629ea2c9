// Errors from the library, and its calls back into JavaScript.
import { c } from './memory.js';
import { readText } from './values.js';

const CODES = [
  'ok', 'invalid', 'stale', 'refused', 'too_small', 'busy', 'unsupported', 'out_of_memory', 'broken',
] as const;
const TOO_SMALL = CODES.indexOf('too_small');

/** A call that the library refused. Unless the code is `out_of_memory` or `broken`, it changed nothing. */
export class TraceurError extends Error {
  override readonly name = 'TraceurError';

  constructor(readonly code: Exclude<(typeof CODES)[number], 'ok'>, message: string) {
    super(message);
  }
}

/** The options that have callbacks, by the number that the library holds as their `user`. */
const registered = new Map<number, object>();
let lastUser = 0;
/** Those of the call under way, which are dropped if it fails. */
const unowned: number[] = [];
const running: { memory?: number }[] = [];
let thrown: { error: unknown } | null = null;

/** Also throws what a callback threw, once the library has finished the call and is sound again. */
export function check(status: number): void {
  if (thrown && running.length === 0) {
    const { error } = thrown;
    thrown = null;
    throw error;
  }
  if (status === 0) return;
  forgetCallbacks(unowned);
  throw new TraceurError(CODES[status] as TraceurError['code'], readText(c.traceur_last_error()));
}

export function isTooSmall(status: number): boolean {
  if (status !== TOO_SMALL) check(status);
  return status === TOO_SMALL;
}

export function callback(index: number, value: unknown, label: string): number {
  if (typeof value !== 'function') throw new TypeError(`${label} must be a function`);
  return c.callback_address(index);
}

/** It is copied, so that a later change to `memory` cannot widen a callback's view of the bytes. */
export function register(options: object): number {
  registered.set(++lastUser, Object.assign(Object.create(options) as object, options));
  unowned.push(lastUser);
  return lastUser;
}

export function keepCallbacks<Owner extends { callbacks: number[] }>(owner: Owner): Owner {
  owner.callbacks.push(...unowned.splice(0));
  return owner;
}

export function forgetCallbacks(users: number[]): void {
  for (const user of users.splice(0)) registered.delete(user);
}

export function enterCallback(user: number): unknown {
  const options = registered.get(user)!;
  running.push(options);
  return options;
}

export function failCallback(error: unknown): void {
  thrown ??= { error };
}

export function leaveCallback(): void {
  running.pop();
}

/** Bytes that the running mode or node keeps for each character. */
export function callbackMemory(): number {
  return running[running.length - 1].memory ?? 0;
}
