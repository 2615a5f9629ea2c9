// Draws one character between its last two ticks.
import { Group, Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import { type Appearance, type Character, Interpolator, type Pose, Transforms } from '../index.js';
import type { CharacterModel, ModelInstance } from './model.js';
import { isSkinned } from './skeleton.js';

const position = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();
const matrix = new Matrix4();

export class Avatar {
  /** Add it to your scene. It stands at the character's feet, and does not turn: the bones do. */
  readonly object = new Group();
  /** As the last update() drew it. Each is overwritten in place. */
  readonly appearance: Appearance;
  pose: Pose | undefined;
  /** Counts its teleports and loads, at each of which a camera should cut. */
  jumps = 0;
  readonly #instance: ModelInstance;
  readonly #interpolator: Interpolator;
  readonly #joints = new Transforms();
  readonly #grips = new Transforms();
  readonly #weapons = new Map<string, Object3D>();
  readonly #carried: (Object3D | undefined)[] = [];
  #posed = false;

  /** It has the character posed from the next step on, and is hidden until then. */
  constructor(readonly character: Character, model: CharacterModel) {
    character.setPosing(true, model.rig);
    this.#interpolator = new Interpolator(character);
    this.appearance = this.#interpolator.get(1);
    this.#instance = model.instantiate();
    for (const joint of this.#instance.joints) joint.matrixAutoUpdate = joint.matrixWorldAutoUpdate = false;
    this.#instance.root.visible = false;
    this.object.add(this.#instance.root);
  }

  /** Shows `mesh` wherever the weapon of that name is: its origin at the grip, and +Y along the blade. */
  setWeapon(name: string, mesh: Object3D): void {
    this.#weapons.get(name)?.removeFromParent();
    this.#weapons.set(name, mesh);
    mesh.visible = false;
    this.object.add(mesh);
  }

  /** Call it after each step, as a GameLoop does. */
  afterStep(): void {
    if (this.#interpolator.take()) this.jumps++;
    this.#posed = this.#instance.root.visible = true;
    if (this.#weapons.size === 0) return;
    const { weapons } = this.character;
    for (let i = 0; i < Math.max(weapons.length, this.#carried.length); i++) {
      const before = this.#carried[i];
      if (before) before.visible = false;
      this.#carried[i] = i < weapons.length ? this.#weapons.get(weapons[i].name) : undefined;
    }
  }

  /** `blend` goes from 0, the tick before, to 1, the last. */
  update(blend: number): void {
    this.#interpolator.get(blend, this.appearance);
    if (!this.#posed) return;
    const pose = (this.pose = this.#interpolator.getPose(blend, this.pose));
    this.object.position.copy(pose.origin);
    this.object.updateWorldMatrix(true, false);
    scale.setScalar(pose.scale);

    const { joints, offsets } = this.#instance;
    const { data } = this.#interpolator.getJoints(blend, this.#joints);
    for (let i = 0; i < joints.length; i++) {
      matrix.compose(position.fromArray(data, Transforms.STRIDE * i), rotation.fromArray(data, Transforms.STRIDE * i + 3), scale);
      joints[i].matrixWorld.multiplyMatrices(this.object.matrixWorld, matrix.multiply(offsets[i]));
    }
    this.#instance.show?.(pose);
    if (this.#carried.length > 0) this.#placeWeapons(blend);
  }

  /** The character stays in its world, and is still posed. */
  dispose(): void {
    this.object.removeFromParent();
    this.#instance.root.traverse((node) => {
      if (isSkinned(node)) node.skeleton.dispose();
    });
    this.#interpolator.dispose();
    this.#joints.dispose();
    this.#grips.dispose();
  }

  #placeWeapons(blend: number): void {
    const { data, count } = this.#interpolator.getWeapons(blend, this.#grips);
    for (let i = 0; i < count; i++) {
      const mesh = this.#carried[i];
      if (!mesh) continue;
      mesh.visible = true;
      mesh.position.fromArray(data, Transforms.STRIDE * i);
      mesh.quaternion.fromArray(data, Transforms.STRIDE * i + 3);
    }
  }
}
