// Collision from three.js meshes.
import { type BatchedMesh, type InstancedMesh, Matrix4, type Mesh, type Object3D, Quaternion, Vector3 } from 'three';
import type { Body, BodyOptions, Scene } from '../index.js';

/** False leaves out an object and all under it. */
export type MeshFilter = (object: Object3D) => boolean;

export interface Triangles {
  vertices: Float64Array;
  indices: Uint32Array;
  /** The `userData.surface` of each triangle's mesh, or 0. */
  surfaces: Uint16Array;
}

/** A range of a mesh's corners, drawn with one matrix. */
interface Draw {
  matrix: Matrix4;
  start: number;
  count: number;
}

const UNIT_SCALE = new Vector3(1, 1, 1);
const placement = { position: new Vector3(), rotation: new Quaternion() };
const scale = new Vector3();

function drawsOf(mesh: Mesh): Draw[] {
  if ('isBatchedMesh' in mesh) return batchedDrawsOf(mesh as BatchedMesh);
  const { index, attributes, drawRange } = mesh.geometry;
  const count = Math.min(drawRange.count, (index ?? attributes.position).count - drawRange.start);
  if (!('isInstancedMesh' in mesh)) return [{ matrix: new Matrix4(), start: drawRange.start, count }];
  const instanced = mesh as InstancedMesh;
  return Array.from({ length: instanced.count }, (_, i) => (
    { matrix: new Matrix4().fromArray(instanced.instanceMatrix.array, 16 * i), start: drawRange.start, count }));
}

function batchedDrawsOf(mesh: BatchedMesh): Draw[] {
  const draws: Draw[] = [];
  for (let id = 0; id < mesh.maxInstanceCount && draws.length < mesh.instanceCount; id++) {
    try {
      const { start, count } = mesh.getGeometryRangeAt(mesh.getGeometryIdAt(id));
      draws.push({ matrix: mesh.getMatrixAt(id, new Matrix4()), start, count });
    } catch {
      // Throwing is how three.js says that an instance was deleted.
    }
  }
  return draws;
}

function meshesUnder(object: Object3D, filter?: MeshFilter): Mesh[] {
  if (filter?.(object) === false) return [];
  const own = 'isMesh' in object && (object as Mesh).geometry.hasAttribute('position') ? [object as Mesh] : [];
  return own.concat(object.children.flatMap((child) => meshesUnder(child, filter)));
}

/** Every triangle under `object`, hidden or not, as it is posed now: in the world, and then moved by `toFrame`. */
export function trianglesOf(object: Object3D, filter?: MeshFilter, toFrame = new Matrix4()): Triangles {
  object.updateWorldMatrix(true, false);
  object.updateMatrixWorld(true);
  const vertices: number[] = [];
  const indices: number[] = [];
  const surfaces: number[] = [];
  const point = new Vector3();
  for (const mesh of meshesUnder(object, filter)) {
    const { index } = mesh.geometry;
    // A file's `extras` arrive here too, and may mean something else.
    const tag: unknown = mesh.userData.surface;
    const surface = typeof tag === 'number' && tag === (tag & 0xffff) ? tag : 0;
    for (const { matrix, start, count } of drawsOf(mesh)) {
      matrix.premultiply(mesh.matrixWorld).premultiply(toFrame);
      const determinant = matrix.determinant();
      // A scale of zero is the usual way to hide an instance.
      if (matrix.getMaxScaleOnAxis() === 0) continue;
      const placed = new Map<number, number>();
      const vertexAt = (corner: number): number => {
        const source = index ? index.getX(corner) : corner;
        if (!placed.has(source)) {
          placed.set(source, vertices.length / 3);
          mesh.getVertexPosition(source, point).applyMatrix4(matrix);
          vertices.push(point.x, point.y, point.z);
        }
        return placed.get(source)!;
      };
      // A mirror reverses the winding, which tells a solid from a room.
      const second = determinant < 0 ? 2 : 1;
      for (let corner = start; corner + 3 <= start + count; corner += 3) {
        indices.push(vertexAt(corner), vertexAt(corner + second), vertexAt(corner + 3 - second));
        surfaces.push(surface);
      }
    }
  }
  return { vertices: Float64Array.from(vertices), indices: Uint32Array.from(indices), surfaces: Uint16Array.from(surfaces) };
}

function placementOf(object: Object3D): typeof placement {
  object.updateWorldMatrix(true, false);
  object.matrixWorld.decompose(placement.position, placement.rotation, scale);
  placement.rotation.normalize();
  return placement;
}

/** Makes one body of all the meshes under `object`. A `movable` one then follows it through moveBody(). */
export function addMeshes(
  scene: Scene, object: Object3D,
  { filter, ...options }: Pick<BodyOptions, 'layers' | 'climbable' | 'movable' | 'mass'> & { filter?: MeshFilter } = {},
): Body {
  const { position, rotation } = placementOf(object);
  const toFrame = options.movable ? new Matrix4().compose(position, rotation, UNIT_SCALE).invert() : undefined;
  const triangles = trianglesOf(object, filter, toFrame);
  if (triangles.indices.length === 0) throw new Error('the object has no triangles');
  return scene.addBody({ ...options, ...triangles, ...(options.movable && { placement }) });
}

/** Puts a movable body where `object` is. Its scale stays as it was added. */
export function moveBody(body: Body, object: Object3D): void {
  body.move(placementOf(object));
}
