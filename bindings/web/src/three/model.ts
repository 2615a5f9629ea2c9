// A skinned model as a rig, which any number of avatars may share.
import { type AnimationClip, Matrix4, type Object3D, Quaternion, Sphere, Vector3 } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { type Animations, type Pose, Rig, type Transform, findBones } from '../index.js';
import { type ClipSet, bakeClips, guessClips } from './clips.js';
import { copySkeleton, isSkinned, nodesOf } from './skeleton.js';

/** One avatar's own copy of a model. */
export interface ModelInstance {
  root: Object3D;
  joints: Object3D[];
  /** Takes each joint's node to the library's joint. */
  offsets: readonly Matrix4[];
  show?(pose: Pose): void;
}

export interface CharacterModel {
  /** Null for the mannequin with its built-in clips. */
  readonly rig: Rig | null;
  /** Give it to World.spawn() too, so that moves last and travel as their clips do. */
  readonly animations: Animations | null;
  instantiate(): ModelInstance;
  dispose(): void;
}

export interface ModelOptions {
  /** In place of built-in motions. A plain list is matched to the slots by name. */
  clips?: ClipSet | readonly AnimationClip[];
  /** True keeps the meshes that are fixed to a hand or to no bone, which are usually the model's own weapons. */
  keepProps?: boolean;
}

/** Metres from the feet, within which any pose of a body up to 3 m tall stays. It saves skinning the mesh to cull it. */
export const CULLING_RADIUS = 4;

export function matrixOf({ position, rotation: q }: Transform): Matrix4 {
  return new Matrix4().makeRotationFromQuaternion(new Quaternion(q.x, q.y, q.z, q.w)).setPosition(new Vector3().copy(position));
}

/** Any humanoid with a SkinnedMesh, in any unit and with any axes. It is copied, and shares geometry and materials. */
export class Model implements CharacterModel {
  readonly rig: Rig;
  readonly animations: Animations | null;
  readonly #root: Object3D;
  readonly #places: number[];
  readonly #offsets: Matrix4[];

  constructor(model: Object3D, { clips = {}, keepProps = false }: ModelOptions = {}) {
    if (!nodesOf(model).some(isSkinned)) throw new Error('the model has no skinned mesh');
    const { root, joints, binds, options } = copySkeleton(model);
    const { bones, space } = findBones(options);
    const set = Array.isArray(clips) ? guessClips(clips) : clips as ClipSet;
    this.animations = Object.keys(set).length > 0 ? bakeClips(model, set) : null;
    try {
      this.rig = new Rig({ ...options, animations: this.animations });
    } catch (error) {
      this.animations?.dispose();
      throw error;
    }
    const toRig = matrixOf({ position: new Vector3(), rotation: space.rotation }).scale(new Vector3().setScalar(space.scale));
    this.#offsets = this.rig.getJoints().map(({ bind }, i) => matrixOf(bind).invert().multiply(toRig).multiply(binds[i]));
    const nodes = nodesOf(root);
    this.#root = root;
    this.#places = joints.map((joint) => nodes.indexOf(joint));
    for (const node of nodes) {
      if (isSkinned(node)) {
        node.bindMode = 'attached';
        node.boundingSphere = new Sphere(new Vector3(), CULLING_RADIUS).applyMatrix4(node.matrixWorld.clone().invert());
      } else if ('isMesh' in node && !keepProps) {
        let holder = node.parent;
        while (holder && !bones[joints.indexOf(holder)]) holder = holder.parent;
        if (!holder || bones[joints.indexOf(holder)]!.startsWith('hand')) node.visible = false;
      }
    }
  }

  instantiate(): ModelInstance {
    const root = clone(this.#root);
    const nodes = nodesOf(root);
    return { root, joints: this.#places.map((place) => nodes[place]), offsets: this.#offsets };
  }

  /** The geometry and the materials stay yours. */
  dispose(): void {
    this.rig.dispose();
    this.animations?.dispose();
  }
}
