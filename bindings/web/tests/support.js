// Small levels and models, which the tests make for themselves.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as THREE from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Scene, World, enums, mannequinJoints } from 'traceur';
import { Mannequin } from 'traceur/three';

export const AHEAD = { move: { x: 0, z: 1 }, traverse: true };
export const needsData = { skip: !process.env.TRACEUR_TEST_DATA && 'TRACEUR_TEST_DATA is not set' };
export const dataFile = (name) => join(process.env.TRACEUR_TEST_DATA, name);

export function box(y, z, width, height, depth) {
  return { kind: 'box', placement: { position: { x: 0, y, z } }, sides: { x: width, y: height, z: depth } };
}

/** A floor, and by default a box to vault at z = 4. */
export function setUp(shapes = [box(0.5, 4, 6, 1, 0.8)], options = {}) {
  const scene = new Scene();
  const floor = scene.addBody({ shapes: [box(-0.5, 0, 60, 1, 60), ...shapes] });
  const world = new World(scene);
  return { scene, floor, world, hero: world.spawn(options) };
}

export function play(world, ticks) {
  return Array.from({ length: ticks }, () => {
    world.step();
    return world.getEvents();
  }).flat();
}

export const namesOf = (events, kind) => events.filter((event) => event.kind === kind).map((event) => event.name);

export function cuboid(width, height, depth, x = 0, y = 0, z = 0) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(width, height, depth), new THREE.MeshStandardMaterial());
  mesh.position.set(x, y, z);
  return mesh;
}

/** A floor 50 m up and thick enough to stand in, with a square of walls to vault round its middle. */
export function makeLevel() {
  const walls = [-5, 5].flatMap((at) => [cuboid(10, 1, 0.6, 0, 50.5, at), cuboid(0.6, 1, 10, at, 50.5, 0)]);
  return new THREE.Group().add(cuboid(40, 4, 40, 0, 48, 0), ...walls);
}

/** The mannequin as an artist might give it: in centimetres, Z up under a turned armature, with a clip that raises an arm. */
export function makeCharacter() {
  const toFile = new THREE.Matrix4().makeRotationX(Math.PI / 2).scale(new THREE.Vector3(100, 100, 100));
  const joints = mannequinJoints();
  const places = joints.map(({ bind }) => new THREE.Vector3().copy(bind.position).applyMatrix4(toFile));
  const bones = enums.bone.map((name) => Object.assign(new THREE.Bone(), { name }));
  const armature = new THREE.Group();
  joints.forEach(({ parent }, i) => {
    bones[i].position.copy(places[i]).sub(places[parent] ?? new THREE.Vector3());
    (bones[parent] ?? armature).add(bones[i]);
  });
  const geometry = new Mannequin().instantiate().root.children[0].geometry.applyMatrix4(toFile);
  const mesh = new THREE.SkinnedMesh(geometry, new THREE.MeshStandardMaterial({ color: 0x33aa55 }));
  armature.add(mesh).updateMatrixWorld(true);
  mesh.bind(new THREE.Skeleton(bones));
  armature.rotation.x = -Math.PI / 2;
  armature.scale.setScalar(0.01);
  const arm = enums.bone.indexOf('upper_arm_l');
  const raised = new THREE.Quaternion().setFromUnitVectors(bones[arm + 1].position.clone().normalize(), new THREE.Vector3(0.3, 0, 1).normalize());
  const track = new THREE.QuaternionKeyframeTrack('upper_arm_l.quaternion', [0, 1], [...raised, ...raised]);
  return { scene: new THREE.Group().add(armature), animations: [new THREE.AnimationClip('Armature|Idle_Loop', 1, [track])] };
}

export async function toGlb(object, animations = []) {
  // The exporter wants it, and Node has none.
  globalThis.FileReader ??= class {
    async readAsArrayBuffer(blob) {
      this.result = await blob.arrayBuffer();
      this.onloadend();
    }
  };
  return Buffer.from(await new GLTFExporter().parseAsync(object, { binary: true, animations }));
}

/** Without its textures, which Node cannot decode. */
export function loadGlb(file) {
  const loader = new GLTFLoader().register(() => ({ name: 'no_textures', loadTexture: () => Promise.resolve(null) }));
  return loader.parseAsync(Uint8Array.from(typeof file === 'string' ? readFileSync(file) : file).buffer, '');
}
