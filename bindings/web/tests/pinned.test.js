import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { Crowd, Scene, Tree, World, enums, init } from 'traceur';
import { box } from './support.js';

await init();

test('the scripted play of play.c gives the hash of the native library', () => {
  const scene = new Scene();
  scene.addBody({ shapes: [box(-0.5, 20, 40, 1, 80), box(0.5, 4, 6, 1, 0.8), box(1.5, 11, 6, 1, 0.5), box(1, 19, 6, 2, 3)] });
  const world = new World(scene, { seed: 7 });
  const both = [['blue', 0], ['red', 36]].map(([team, z]) => {
    const character = world.spawn({ team, yaw: z > 0 ? 180 : 0, position: { x: 0, y: 0, z } });
    character.setPosing(true);
    return character;
  });
  both[1].setBehavior({ tree: new Tree({ builtIn: 'melee' }), patrol: [{ x: 0, y: 0, z: 36 }] });
  const crowd = new Crowd(world, both);
  let hash = 2166136261;
  const add = ({ buffer, byteOffset, byteLength }) => {
    for (const byte of new Uint8Array(buffer, byteOffset, byteLength)) hash = Math.imul(hash ^ byte, 16777619) >>> 0;
  };
  const seen = new Set();
  for (let tick = 0; tick < 900; tick++) {
    both[0].setInput({ move: { x: 0, z: tick < 550 ? 1 : 0 }, traverse: true, jump: tick === 480 });
    world.step();
    crowd.read();
    for (const i of [0, 1]) {
      const { position: { x, y, z }, yaw, health, state } = crowd.view(i);
      add(Float64Array.of(x, y, z, yaw, health, enums.state.indexOf(state)));
      seen.add(state);
    }
    add(crowd.joints.data);
  }
  for (const state of ['vault', 'slide', 'climb', 'attack', 'damaged']) assert.ok(seen.has(state), `${state} in ${[...seen]}`);
  assert.equal(hash.toString(16).padStart(8, '0'), readFileSync(new URL('pinned.txt', import.meta.url), 'utf8').trim());
});
