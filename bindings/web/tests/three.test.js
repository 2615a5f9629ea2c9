import assert from 'node:assert/strict';
import test from 'node:test';
import * as THREE from 'three';
import { Scene, World, init } from 'traceur';
import { Avatar, DebugLines, FollowCamera, GameLoop, Mannequin, Model, addMeshes, guessClips, moveBody, trianglesOf } from 'traceur/three';
import { AHEAD, box, cuboid, dataFile, loadGlb, makeCharacter, makeLevel, namesOf, needsData, play, setUp, toGlb } from './support.js';

await init();

const near = (value, expected, within) => assert.ok(Math.abs(value - expected) < within, `${value} is not ${expected}`);

/** Negative if it is wound inside out. */
function volumeOf({ vertices, indices }) {
  let volume = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => new THREE.Vector3().fromArray(vertices, 3 * indices[i + corner]));
    volume += a.dot(b.cross(c)) / 6;
  }
  return volume;
}

function show(model, shapes = []) {
  const { scene, world, hero } = setUp(shapes, { position: { x: 3, y: 0, z: -5 }, animations: model.animations });
  const loop = new GameLoop(world);
  const avatar = loop.add(new Avatar(hero, model));
  const run = (seconds) => {
    for (let frame = 0; frame < seconds * 50; frame++) loop.advance(1 / 50);
    avatar.object.updateMatrixWorld();
  };
  const skin = () => {
    const bounds = new THREE.Box3();
    avatar.object.traverse((node) => node.isSkinnedMesh && bounds.expandByObject(node, true));
    return bounds;
  };
  return { scene, world, hero, loop, avatar, run, skin };
}

function assertStands({ skin, hero }, shortest = 1.7) {
  const { min, max } = skin();
  near(min.y, 0, 0.06);
  assert.ok(max.y > shortest && max.y < 1.9, `${max.y} m tall`);
  near((min.z + max.z) / 2, hero.view.position.z, 0.3);
}

test('mirrored, instanced, batched and unindexed meshes are all wound outward', () => {
  const mirrored = cuboid(1, 1, 1);
  mirrored.scale.x = -2;
  const instanced = new THREE.InstancedMesh(new THREE.BoxGeometry().toNonIndexed(), undefined, 3);
  [1, -3, 0].forEach((scale, i) => instanced.setMatrixAt(i, new THREE.Matrix4().makeScale(scale, scale && 1, scale && 1).setPosition(9, 0, 0)));
  const batched = new THREE.BatchedMesh(3, 100, 100);
  const geometry = batched.addGeometry(new THREE.BoxGeometry(2, 2, 2));
  const ids = [0, 1, 2].map(() => batched.addInstance(geometry));
  batched.deleteInstance(ids[0]);
  const all = new THREE.Group().add(mirrored, instanced, batched, new THREE.Sprite());
  all.scale.y = -1;
  near(volumeOf(trianglesOf(all)), 2 + 4 + 16, 1e-6);
  near(volumeOf(trianglesOf(all, (node) => node !== batched)), 6, 1e-6);
  assert.throws(() => addMeshes(new Scene(), new THREE.Group()), /no triangles/);
});

test('a movable mesh keeps its scale and its surface, and follows its object', () => {
  const scene = new Scene();
  const deck = cuboid(1, 1, 1, 5, 0, 0);
  deck.scale.set(-4, 2, 1);
  deck.userData.surface = 7;
  const body = addMeshes(scene, deck, { movable: true });
  deck.position.y = 3;
  deck.rotation.y = Math.PI / 2;
  moveBody(body, deck);
  const hit = scene.castRay({ x: 5, y: 9, z: 1.8 }, { x: 5, y: 0, z: 1.8 });
  near(hit.point.y, 4, 1e-4);
  assert.deepEqual([hit.body, hit.surface], [body, 7]);
});

test('a loaded glTF is vaulted', async () => {
  const scene = new Scene();
  addMeshes(scene, (await loadGlb(await toGlb(makeLevel()))).scene);
  const world = new World(scene);
  world.spawn({ position: { x: 0, y: 50, z: 0 } }).setInput(AHEAD);
  assert.deepEqual(namesOf(play(world, 150), 'move_start'), ['vault']);
});

test('the mannequin stands on the floor, and goes with its character', () => {
  const shown = show(new Mannequin());
  shown.hero.setInput(AHEAD);
  shown.run(1);
  shown.hero.setInput({});
  shown.run(1);
  assert.ok(shown.hero.view.position.z > -2);
  assertStands(shown);
});

test('a skinned model in other units and axes stands upright, and plays its own clip', async () => {
  const made = makeCharacter();
  const { scene, animations } = await loadGlb(await toGlb(made.scene, made.animations));
  const handHeight = (shown) => new THREE.Vector3().setFromMatrixPosition(shown.avatar.object.getObjectByName('hand_l').matrixWorld).y;
  // It was saved with a bent back.
  scene.getObjectByName('spine').rotation.x = 1;
  const plain = show(new Model(scene));
  plain.run(1);
  assertStands(plain);
  assert.ok(handHeight(plain) < 1.1);
  scene.getObjectByName('spine').rotation.x = 0;
  const animated = show(new Model(scene, { clips: animations }));
  animated.run(1);
  assert.ok(handHeight(animated) > 1.7);
});

test('what is not a humanoid, and a missing clip, are refused', () => {
  assert.throws(() => new Model(makeLevel()), /no skinned mesh/);
  assert.throws(() => new Model(makeCharacter().scene, { clips: { run: undefined } }), /"run" is missing/);
});

test('clips are matched to slots by name', () => {
  const clips = ['Walking_Backwards', 'Run_Shoot', 'mixamo|Running', 'Walk_Loop'].map((name) => new THREE.AnimationClip(name, 1, []));
  assert.deepEqual(guessClips(clips), { walk_back: clips[0], run: clips[2], walk: clips[3] });
});

test('the camera keeps out of a wall, lines are drawn, and a long frame is cut short', () => {
  const { scene, world, hero, loop, avatar, run } = show(new Mannequin(), [box(4, -7, 30, 8, 1)]);
  const camera = new FollowCamera(new THREE.PerspectiveCamera(), scene, avatar);
  run(0.2);
  camera.follow(0.02);
  assert.ok(camera.camera.position.z > -6.5 && camera.camera.position.z < -5.5);
  const lines = new DebugLines();
  hero.draw(['capsule']);
  lines.update(world);
  assert.ok(lines.geometry.drawRange.count > 20);
  near(lines.geometry.attributes.position.getX(0), 3, 0.5);
  assert.equal(world.lines.length, 0);
  const { tick } = world;
  loop.advance(3600);
  near(world.tick - tick, 6, 1.5);
});

for (const name of ['kaykit_knight.glb', 'quaternius_mannequin.glb']) {
  test(`${name} stands, with whatever clips it has`, needsData, async () => {
    const { scene, animations } = await loadGlb(dataFile(`characters/${name}`));
    const shown = show(new Model(scene, { clips: animations }));
    shown.run(1);
    assertStands(shown, 1.4);
  });
}
