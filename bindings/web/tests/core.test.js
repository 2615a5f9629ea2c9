import assert from 'node:assert/strict';
import { once } from 'node:events';
import test from 'node:test';
import { Worker } from 'node:worker_threads';
import {
  Crowd, MoveTable, Montage, Planner, Scene, Transforms, Tree, Weapon, World, builtInMoveRows, findCharacter, getSettings, init,
  refusalDescribe,
} from 'traceur';
import { AHEAD, box, namesOf, play, setUp } from './support.js';

assert.throws(() => new Scene(), /await init/);
await assert.rejects(init({ wasm: new Uint8Array(8) }), WebAssembly.CompileError);
await init();

test('a vault is previewed and made, and its events name the same objects', () => {
  const { world, hero, floor } = setUp();
  hero.setInput({ move: AHEAD.move });
  while (!hero.preview().hasMove && world.tick < 100) world.step();
  assert.equal(hero.preview().move, 'vault');
  hero.setInput(AHEAD);
  const events = play(world, 120);
  assert.deepEqual(namesOf(events, 'move_start'), ['vault']);
  assert.ok(events.every((event) => event.character === hero));
  assert.ok(hero.view.position.z > 5);
  assert.equal(hero.view.ground, floor);
  assert.equal(hero.view, hero.view);
  assert.notEqual(hero.get(), hero.get());
});

test('a refusal has its reason, and a move table of our own changes what is made', () => {
  const { world, hero } = setUp([box(0.5, 4, 6, 1, 0.3), box(2, 4.55, 6, 4, 0.3)]);
  hero.setInput(AHEAD);
  play(world, 90);
  assert.match(refusalDescribe(hero.refusals[0]), /^no vault: the landing has 0\.25 m of room, and needs 0\.60, at \(0\.00, 1\.00, 4\.15\)$/);
  const other = setUp(undefined, { tuning: { moves: new MoveTable({ rows: builtInMoveRows().filter((row) => row.kind === 'slide') }) } });
  other.hero.setInput(AHEAD);
  assert.deepEqual(namesOf(play(other.world, 120), 'move_start'), []);
});

test('the planner works with no world', () => {
  const { scene } = setUp();
  const planner = new Planner();
  const situation = { position: { x: 0, y: 0, z: 2.4 }, velocity: { x: 0, y: 0, z: 4 }, grounded: true };
  assert.equal(planner.plan(scene, situation, AHEAD).move, 'vault');
  assert.ok(planner.waypoints.at(-1).position.z > 4.4);
});

test('bad input throws, says why, and changes nothing', () => {
  const { scene, world, hero } = setUp();
  const before = world.save();
  const triangle = [0, 0, 0, 1, 0, 0, 0, 0, 1];
  for (const [call, expected] of [
    [() => world.spawn({ postion: {} }), /no option "postion"/],
    [() => world.spawn({ position: { x: 1, y: 2 } }), { name: 'TraceurError', code: 'invalid' }],
    [() => world.spawn({ position: null }), /position must be an object/],
    [() => world.spawn({ tuning: { radius: -1 } }), { code: 'refused', message: /radius.*-1/ }],
    [() => world.spawn({ team: 'é'.repeat(16) }), /at most 31 bytes/],
    [() => world.spawn({ weapons: [scene] }), /expected a Weapon/],
    [() => hero.setInput({ gait: 'fly' }), /one of walk, run, sprint/],
    [() => hero.setInput({ jump: 'false' }), /true or false/],
    [() => hero.setSettings({ 'controller.wings': 2 }), /wings/],
    [() => scene.addBody({ vertices: triangle, indices: [0, 1] }), /multiple of 3/],
    [() => scene.addBody({ vertices: triangle, indices: [0, 1, -2] }), /indices\[2\]/],
    [() => scene.addBody({ vertices: triangle, indices: [0, 1, 3] }), { name: 'TraceurError' }],
    [() => scene.addBody({ vertices: triangle, indices: [0, 1, 2], surfaces: [] }), /must have 1 items/],
    [() => scene.addBody({ shapes: [{ kind: 'height_field', columns: 9, rows: 9, heights: [0] }] }), /81 items/],
    [() => world.load(before.slice(0, 40)), { name: 'TraceurError' }],
    [() => scene.dispose(), { code: 'busy' }],
  ]) assert.throws(call, expected);
  assert.deepEqual(world.save(), before);
});

test('what is disposed or removed is stale', () => {
  const { scene, world, hero } = setUp();
  hero.remove();
  assert.notEqual(world.spawn(), hero);
  assert.throws(() => hero.view, { code: 'stale' });
  for (const each of [world, world, scene]) each.dispose();
  assert.throws(() => world.step(), { code: 'stale' });
});

test('text, settings and user data come back as they went in', () => {
  const { hero } = setUp([], { team: 'équipe 🏃' });
  assert.equal(hero.view.team, 'équipe 🏃');
  assert.ok(getSettings().some(({ key, unit }) => key === 'controller.run_speed' && unit === 'm/s'));
  hero.setSettings({ 'controller.run_speed': 3 });
  assert.equal(hero.getSetting('controller.run_speed'), 3);
  hero.setUserData(Uint8Array.of(1, 2, 3));
  assert.deepEqual(hero.getUserData(4), Uint8Array.of(1, 2, 3, 0));
});

test('a moving body and a belt each carry a character', () => {
  const { scene, world, hero } = setUp([]);
  const lift = scene.addBody({ shapes: [box(0, 0, 3, 0.2, 3)], movable: true });
  hero.teleport({ x: 0, y: 0.1, z: 0 });
  for (let tick = 1; tick <= 100; tick++) {
    lift.move({ position: { x: 0, y: tick / 50, z: 0 } });
    world.step();
  }
  assert.ok(Math.abs(hero.view.position.y - 2.1) < 0.05);
  lift.remove();
  hero.teleport({ x: 0, y: 0, z: 0 });
  world.setSurfaces([{ tag: 0, belt: { x: 2, y: 0, z: 0 } }]);
  play(world, 60);
  assert.ok(Math.abs(hero.view.position.x - 2) < 0.1);
});

test('a ladder is climbed, and a volume is entered', () => {
  const { world, hero } = setUp([box(2, 12, 6, 4, 20)]);
  const ladder = world.addPath({ kind: 'ladder', points: [0, 0, 2, 0, 4, 2], facing: { x: 0, z: 1 } });
  const goal = world.addVolume({ type: 'goal', centre: { x: 0, y: 5, z: 4 }, sides: { x: 4, y: 1, z: 1 } });
  hero.setInput({ move: AHEAD.move });
  const events = play(world, 480);
  assert.equal(events.find((event) => event.kind === 'edge_end').path, ladder);
  assert.equal(events.find((event) => event.name === 'goal').volume, goal);
});

test('a montage of our own moves the root, and notifies', () => {
  const { world, hero } = setUp([]);
  hero.playMontage(new Montage({
    name: 'lunge', length: 0.5, notifies: [{ name: 'shout', time: 0.2 }], root: [{ time: 0 }, { time: 0.5, position: { x: 0, y: 0, z: 1 } }],
  }));
  assert.deepEqual(namesOf(play(world, 31), 'notify'), ['shout']);
  assert.ok(Math.abs(hero.view.position.z - 1) < 0.1);
});

test('an agent vaults to its goal', () => {
  const { world, hero } = setUp([box(0.5, 4, 60, 1, 0.8)]);
  hero.goTo({ place: { x: 0, y: 0, z: 9 } });
  const events = play(world, 400);
  assert.deepEqual(namesOf(events, 'move_start'), ['vault']);
  assert.equal(hero.view.goalStatus, 'arrived');
});

test('a saved navmesh gives a route at once, and a damaged one is refused', () => {
  const bytes = setUp([box(0.5, 4, 60, 1, 0.8)]).hero.saveNavigation();
  const { world, hero } = setUp([box(0.5, 4, 60, 1, 0.8)]);
  assert.throws(() => hero.loadNavigation(bytes.subarray(0, 100)), /damaged/);
  hero.loadNavigation(bytes);
  hero.goTo({ place: { x: 0, y: 0, z: 9 } });
  assert.equal(namesOf(play(world, 1), 'route_found').length, 1);
});

test('an enemy attacks, and a hit rule decides the damage', () => {
  const { world, hero } = setUp([], { team: 'blue', weapons: [new Weapon({ kind: 'bow', attacks: [{ damage: 5 }] })] });
  const enemy = world.spawn({ team: 'red', position: { x: 0, y: 0, z: -4 } });
  enemy.setBehavior({ tree: new Tree({ builtIn: 'melee' }) });
  world.setHitRule({ judge(blow) {
    assert.equal(blow.attacker, enemy);
    blow.damage = 1;
    blow.targetData.setUint8(0, blow.targetData.getUint8(0) + 1);
  } });
  const hits = namesOf(play(world, 400), 'hit').length;
  assert.ok(hits > 0);
  assert.equal(hero.view.fullHealth - hero.view.health, hits);
  assert.equal(hero.getUserData(1)[0], hits);
});

test('a task in JavaScript drives a tree, which outlives its handle', () => {
  const { world, hero } = setUp([]);
  const tree = new Tree({ nodes: [{ kind: 'Strafe', attributes: [{ name: 'way', text: '-1' }] }], kinds: [{
    name: 'Strafe', role: 'task', ports: [{ name: 'way', type: 'number' }],
    tick(call) {
      call.setInput({ move: { x: call.getPort(0).number, z: 0 } });
      return 'running';
    },
  }] });
  hero.setBehavior({ tree });
  tree.dispose();
  play(world, 60);
  assert.ok(hero.view.position.x < -2);
});

const jetpack = {
  name: 'jetpack', memory: 4,
  rule(call) {
    if (call.input.jump) call.enter('jetpack');
  },
  enter: (call) => call.view.memory.setUint32(0, 0, true),
  step(call) {
    const { memory, yaw } = call.view;
    memory.setUint32(0, memory.getUint32(0, true) + 1, true);
    call.setMotion({ x: 0, y: 3, z: 0 }, yaw);
    call.moveAndSlide();
    if (memory.getUint32(0, true) === 60) call.leave(false);
  },
  pose: (call) => call.setPose({ clip: 'fall' }),
};

test('a mode in JavaScript is entered by its rule, and a snapshot continues it in another world', () => {
  const { scene, world, hero } = setUp([]);
  world.addMode(jetpack);
  hero.setPosing(true);
  hero.setInput({ jump: true });
  assert.deepEqual(namesOf(play(world, 30), 'mode_start'), ['jetpack']);
  const other = new World(scene);
  other.addMode(jetpack);
  other.load(world.save());
  for (const each of [world, other]) assert.deepEqual(namesOf(play(each, 32), 'mode_end'), ['jetpack']);
  assert.ok(hero.view.position.y > 2.9);
  assert.deepEqual(findCharacter(other, hero).view.position, hero.view.position);
  assert.throws(() => findCharacter(other, { index: 9, generation: 1 }), { code: 'stale' });
});

test("a callback's error comes out of the step, and the world goes on", () => {
  const { world, hero } = setUp([]);
  let kept;
  world.addMode({ name: 'faulty', byName: true, step(call) {
    kept = call;
    call.leave(true);
    world.spawn();
  } });
  hero.enterMode('faulty');
  assert.throws(() => world.step(), { code: 'busy' });
  assert.throws(() => kept.view, { name: 'TraceurError' });
  world.step();
  assert.equal(world.tick, 2);
});

test('a scene may ask JavaScript for its triangles', () => {
  const corner = (x, z) => ({ x, y: 2, z });
  const scene = Scene.createHost({
    bounds: { low: { x: -50, y: 1, z: -50 }, high: { x: 50, y: 3, z: 50 } },
    findTriangles: (_box, _layers, sink) => sink.give([{ a: corner(-50, -50), b: corner(0, 50), c: corner(50, -50), bodyGeneration: 1 }]),
  });
  const world = new World(scene);
  const hero = world.spawn({ position: { x: 0, y: 3, z: 0 } });
  play(world, 60);
  assert.ok(hero.view.grounded && Math.abs(hero.view.position.y - 2) < 0.05);
});

test('a rollback brings back the same object for a character whose slot was taken', () => {
  const { world, hero } = setUp();
  const saved = world.save();
  hero.remove();
  assert.equal(world.spawn().index, hero.index);
  world.load(saved);
  hero.setInput({ jump: true });
  assert.equal(play(world, 2)[0].character, hero);
});

test('joints are read in place, and survive the growth of memory', () => {
  const { world, hero } = setUp();
  hero.setPosing(true);
  world.step();
  const joints = hero.getJoints(null, new Transforms());
  const crowd = new Crowd(world, [hero]);
  crowd.read();
  const kept = joints.data;
  const copy = kept.slice();
  assert.equal(joints.data, kept);
  assert.equal(kept.buffer, crowd.joints.data.buffer);
  assert.throws(() => world.load(new Uint8Array(kept.buffer.byteLength)), { name: 'TraceurError' });
  assert.equal(kept.length, 0);
  assert.deepEqual(joints.data, copy);
  assert.deepEqual(crowd.joints.data, copy);
  assert.throws(() => crowd.view(1), RangeError);
  crowd.dispose();
  assert.throws(() => crowd.read(), /disposed/);
});

test('a worker continues a snapshot to the same bytes', async () => {
  const { world, hero } = setUp();
  hero.setInput(AHEAD);
  play(world, 50);
  const worker = new Worker(new URL('worker.js', import.meta.url), { workerData: world.save() });
  play(world, 100);
  assert.deepEqual(await once(worker, 'message'), [world.save()]);
});
