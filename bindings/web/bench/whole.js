// Whole characters, in the package and in the native library. The two must end each turn in the same places.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Crowd, Tree, World } from 'traceur';
import { TURNS, WARM_UP_TURNS, median, timeTurn } from './timing.js';

const GOAL_TICKS = 300;

export async function raceNative(program, scene, { vertices, indices }, starts) {
  const arrays = [Uint32Array.of(vertices.length / 3, indices.length / 3, starts.length), vertices, indices,
    Float64Array.from(starts.flatMap(({ x, y, z }) => [x, y, z]))];
  writeFileSync(`${program}.level`, Buffer.concat(arrays.map(({ buffer }) => Buffer.from(buffer))));
  const native = spawn(program, [`${program}.level`], { stdio: ['pipe', 'pipe', 'inherit'] });
  const answers = createInterface(native.stdout)[Symbol.asyncIterator]();

  const world = new World(scene);
  const trees = ['melee', 'ranged'].map((builtIn) => new Tree({ builtIn }));
  const characters = starts.map((position, i) => {
    const character = world.spawn({ position, team: i % 20 < 10 ? 'red' : 'blue' });
    character.setPosing(true);
    if (i % 10 < 5) character.setBehavior({ tree: trees[Number(i % 10 === 4)] });
    return character;
  });
  characters[0].buildNavigation();
  const crowd = new Crowd(world, characters);
  let sum;
  const play = (tick) => {
    for (let i = 0; i < characters.length; i++) {
      if (i % 10 >= 5 && (tick + i) % GOAL_TICKS === 0) characters[i].goTo({ place: starts[(i + tick + 1) % starts.length] });
    }
    world.step();
    crowd.read();
    sum = 0;
    for (let i = 0; i < characters.length; i++) {
      const { position, state } = crowd.view(i);
      sum += position.x;
      if (state === 'dead') characters[i].teleport(starts[i]);
    }
  };
  const times = { package: [], native: [] };
  for (let turn = 0; turn < WARM_UP_TURNS + TURNS; turn++) {
    times.package.push(timeTurn(turn, play));
    native.stdin.write('\n');
    const [microseconds, nativeSum] = (await answers.next()).value.split(' ').map(Number);
    assert.equal(sum, nativeSum);
    times.native.push(microseconds);
  }
  native.stdin.end();
  const [ours, theirs] = [times.package, times.native].map((turns) => median(turns, starts.length));
  console.log(`whole character: ${ours.toFixed(1)} µs, native ${theirs.toFixed(1)} µs: ${(ours / theirs).toFixed(2)} times the cost`);
}
