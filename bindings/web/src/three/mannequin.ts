// The built-in character's mesh.
import {
  Bone, BufferGeometry, Color, type ColorRepresentation, Float32BufferAttribute, Group, Matrix4, MeshStandardMaterial,
  Skeleton, SkinnedMesh, Sphere, Uint16BufferAttribute, Vector3,
} from 'three';
import { type Animations, Rig, enums, mannequinGetIndices, mannequinGetVertices, mannequinJoints } from '../index.js';
import { CULLING_RADIUS, type CharacterModel, type ModelInstance, matrixOf } from './model.js';

function geometryOf(fistL: boolean, fistR: boolean): BufferGeometry {
  const vertices = mannequinGetVertices(fistL, fistR);
  const floats = (size: number, of: (vertex: (typeof vertices)[number]) => number[]) => (
    new Float32BufferAttribute(vertices.flatMap(of), size));
  const bones = vertices.flatMap((v) => [v.bone0, v.bone1, v.bone2, v.bone3].map((bone) => enums.bone.indexOf(bone)));
  return new BufferGeometry()
    .setIndex(mannequinGetIndices(fistL, fistR))
    .setAttribute('position', floats(3, ({ position: p }) => [p.x, p.y, p.z]))
    .setAttribute('normal', floats(3, ({ normal: n }) => [n.x, n.y, n.z]))
    .setAttribute('color', floats(3, ({ colour }) => new Color(colour).toArray()))
    .setAttribute('skinWeight', floats(4, (v) => [v.weight0, v.weight1, v.weight2, v.weight3]))
    .setAttribute('skinIndex', new Uint16BufferAttribute(bones, 4));
}

export class Mannequin implements CharacterModel {
  readonly rig: Rig | null;
  readonly animations: Animations | null;
  readonly material: MeshStandardMaterial;
  /** With each hand open or closed, made when first wanted. */
  readonly #geometries: (BufferGeometry | undefined)[] = [];
  readonly #inverseBinds = mannequinJoints().map(({ bind }) => matrixOf(bind).invert());
  readonly #offsets = this.#inverseBinds.map(() => new Matrix4());

  /** `tint` multiplies its colours. `animations`, from bakeClips(), stay yours to dispose. */
  constructor({ tint = 0xffffff, animations = null }: { tint?: ColorRepresentation; animations?: Animations | null } = {}) {
    this.animations = animations;
    this.rig = animations && new Rig({ animations });
    this.material = new MeshStandardMaterial({ color: tint, vertexColors: true, roughness: 0.6 });
  }

  instantiate(): ModelInstance {
    const joints = enums.bone.map((name) => Object.assign(new Bone(), { name }));
    const mesh = new SkinnedMesh(this.#geometry(false, false), this.material);
    mesh.bind(new Skeleton(joints, this.#inverseBinds), new Matrix4());
    mesh.boundingSphere = new Sphere(new Vector3(), CULLING_RADIUS);
    mesh.castShadow = mesh.receiveShadow = true;
    return {
      root: new Group().add(mesh, ...joints),
      joints,
      offsets: this.#offsets,
      show: (pose) => {
        mesh.geometry = this.#geometry(pose.gripL > 0.5, pose.gripR > 0.5);
      },
    };
  }

  dispose(): void {
    for (const geometry of this.#geometries) geometry?.dispose();
    this.material.dispose();
    this.rig?.dispose();
  }

  #geometry(fistL: boolean, fistR: boolean): BufferGeometry {
    return (this.#geometries[Number(fistL) + 2 * Number(fistR)] ??= geometryOf(fistL, fistR));
  }
}
