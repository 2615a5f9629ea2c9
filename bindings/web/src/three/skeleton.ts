// Describes a three.js skeleton to the library.
import { Matrix4, type Object3D, Quaternion, type SkinnedMesh, Vector3 } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import type { RigOptions, SkinPointOptions, Transform } from '../index.js';

/** Enough to find the soles and the top of the head. A denser mesh is thinned. */
const MOST_SKIN_POINTS = 60000;

export interface SkeletonCopy {
  /** A copy of the model, on the origin, which may be posed freely. */
  root: Object3D;
  /** The bones and whatever lies between them, parents first. */
  joints: Object3D[];
  /** Of each joint, in the model's space, with its scale. */
  binds: Matrix4[];
  options: RigOptions;
}

export function nodesOf(root: Object3D): Object3D[] {
  const nodes: Object3D[] = [];
  root.traverse((node) => nodes.push(node));
  return nodes;
}

export function isSkinned(node: Object3D): node is SkinnedMesh {
  return 'isSkinnedMesh' in node;
}

export function transformOf(matrix: Matrix4): Transform {
  const transform = { position: new Vector3(), rotation: new Quaternion() };
  matrix.decompose(transform.position, transform.rotation, new Vector3());
  transform.rotation.normalize();
  return transform;
}

/** Rounds its rotation to quarter turns. */
function snapped(matrix: Matrix4): Matrix4 {
  const axes = [new Vector3(), new Vector3(), new Vector3()] as const;
  matrix.extractBasis(...axes);
  for (const axis of axes) {
    const lengths = axis.toArray().map(Math.abs);
    const longest = lengths.indexOf(Math.max(...lengths));
    const length = Math.sign(axis.getComponent(longest)) * axis.length();
    axis.set(0, 0, 0).setComponent(longest, length);
  }
  const rounded = new Matrix4().makeBasis(...axes);
  return rounded.determinant() === 0 ? matrix.setPosition(0, 0, 0) : rounded;
}

/** The pose in which the mesh was bound, whatever the nodes were saved in, turned and placed as the nodes are. */
function bindPoseOf(joints: Object3D[], meshes: SkinnedMesh[]): Matrix4[] {
  const { skeleton } = meshes.reduce((a, b) => (b.skeleton.bones.length > a.skeleton.bones.length ? b : a));
  const bound = new Map<Object3D, Matrix4>(skeleton.bones.map((bone, i) => [bone, skeleton.boneInverses[i].clone().invert()]));
  const top = joints.find((joint) => bound.has(joint))!;
  const toModel = snapped(top.matrixWorld.clone().multiply(bound.get(top)!.clone().invert()));
  const landed = new Vector3().setFromMatrixPosition(bound.get(top)!).applyMatrix4(toModel);
  toModel.setPosition(new Vector3().setFromMatrixPosition(top.matrixWorld).sub(landed));
  const binds = new Map<Object3D | null, Matrix4>();
  for (const joint of joints) {
    binds.set(joint, bound.get(joint)?.premultiply(toModel)
      ?? binds.get(joint.parent)?.clone().multiply(joint.matrix) ?? joint.matrixWorld.clone());
  }
  return [...binds.values()];
}

function skinOf(joints: Object3D[], binds: Matrix4[], meshes: SkinnedMesh[]): SkinPointOptions[] {
  const total = meshes.reduce((sum, mesh) => sum + mesh.geometry.attributes.position.count, 0);
  const skin: SkinPointOptions[] = [];
  for (const { geometry, skeleton, bindMatrix } of meshes) {
    const { position, skinIndex, skinWeight } = geometry.attributes;
    const jointOf = skeleton.bones.map((bone) => joints.indexOf(bone));
    const matrices = jointOf.map((joint, i) => binds[joint].clone().multiply(skeleton.boneInverses[i]).multiply(bindMatrix));
    for (let i = 0; i < position.count; i += Math.ceil(total / MOST_SKIN_POINTS)) {
      const weights = [0, 1, 2, 3].map((k) => skinWeight.getComponent(i, k));
      const bone = skinIndex.getComponent(i, weights.indexOf(Math.max(...weights)));
      if (!matrices[bone]) throw new Error('the skin names a bone that the skeleton lacks');
      skin.push({ position: new Vector3().fromBufferAttribute(position, i).applyMatrix4(matrices[bone]), joint: jointOf[bone] });
    }
  }
  return skin;
}

/** A model with no skin, as a file of clips may be, is taken in the pose of its nodes. */
export function copySkeleton(model: Object3D): SkeletonCopy {
  const root = clone(model);
  root.position.set(0, 0, 0);
  root.quaternion.identity();
  root.updateMatrixWorld(true);
  const nodes = nodesOf(root);
  const meshes = nodes.filter(isSkinned);
  if (meshes.some((mesh) => mesh.skeleton.bones.some((bone) => !bone))) {
    throw new Error('the model must hold its bones: pass the scene of the file, and not only its mesh');
  }
  const bones = new Set<Object3D>(meshes.length > 0 ? meshes.flatMap((mesh) => mesh.skeleton.bones) : nodes);
  const used = new Set(bones);
  for (const bone of bones) bone.traverseAncestors((ancestor) => used.add(ancestor));
  const kept = new Set<Object3D | null>();
  for (const node of nodes) if (bones.has(node) || (used.has(node) && kept.has(node.parent))) kept.add(node);
  const joints = [...kept] as Object3D[];
  const binds = meshes.length > 0 ? bindPoseOf(joints, meshes) : joints.map((joint) => joint.matrixWorld.clone());
  const options = {
    joints: joints.map((joint, i) => ({ parent: joints.indexOf(joint.parent!), bind: transformOf(binds[i]) })),
    // The glTF loader takes the dot out of "thigh.L", and keeps the whole name here.
    names: joints.map((joint) => String(joint.userData.name ?? joint.name)),
    skin: skinOf(joints, binds, meshes),
  };
  return { root, joints, binds, options };
}
