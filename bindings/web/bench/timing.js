/** Ticks in a turn, as in whole.c. The rows take turns, so that other load slows them alike. */
export const TURN = 20;
export const WARM_UP_TURNS = 6;
export const TURNS = 20;

/** The processor's microseconds for one turn of `play(tick)`. */
export function timeTurn(turn, play) {
  const start = process.cpuUsage();
  for (let tick = turn * TURN; tick < (turn + 1) * TURN; tick++) play(tick);
  const { user, system } = process.cpuUsage(start);
  return user + system;
}

/** Microseconds for one character's tick, in the median turn after the warm-up. */
export function median(turns, characters) {
  return turns.slice(WARM_UP_TURNS).sort((a, b) => a - b)[TURNS >> 1] / TURN / characters;
}
