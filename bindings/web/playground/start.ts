// Finds places to stand on a level that has no markup. Lengths are in metres.
import { type Box3, Triangle, Vector3 } from 'three';
import type { Point, Scene } from 'traceur';
import type { Triangles } from 'traceur/three';

const GRID = 32;
const MOST_FLOORS = 12;
/** The cosine of the steepest floor. */
const LEVEL_ENOUGH = 0.9;
const STOREY = 1.5;
const UNDERSIDE = 1;

/** A raycast does not say which side of a triangle it met, so the surface tag is made to. */
export function tagUndersides(triangles: Triangles): Triangles {
  const { vertices, indices, surfaces } = triangles;
  const triangle = new Triangle();
  const normal = new Vector3();
  for (let i = 0; i < surfaces.length; i++) {
    [triangle.a, triangle.b, triangle.c].forEach((corner, k) => corner.fromArray(vertices, 3 * indices[3 * i + k]));
    surfaces[i] = triangle.getNormal(normal).y < 0 ? UNDERSIDE : 0;
  }
  return triangles;
}

function hasRoom(scene: Scene, { x, y, z }: Point, radius: number): boolean {
  return !scene.overlap({ a: { x, y: y + radius + 0.2, z }, b: { x, y: y + Math.max(1.5, radius + 0.2), z }, radius }).hit;
}

/** Those that a vertical line passes through, from the top down, but for those inside a solid. */
export function floorsAt(scene: Scene, x: number, z: number, top: number, bottom: number): Point[] {
  const floors: Point[] = [];
  for (let i = 0, y = top, outside = true; i < MOST_FLOORS && y > bottom; i++) {
    const { hit, point, normal, surface } = scene.castRay({ x, y, z }, { x, y: bottom, z });
    if (!hit) break;
    if (outside && normal.y > LEVEL_ENOUGH && hasRoom(scene, point, 0.35)) floors.push(point);
    outside = surface === UNDERSIDE;
    y = point.y - 0.001;
  }
  return floors;
}

/** In the open near the middle of the largest floor. Of two of about one size it takes the lower, and so not a roof. */
export function findStart(scene: Scene, { min, max }: Box3): Point {
  const storeys = new Map<number, Point[]>();
  for (let i = 0; i < GRID * GRID; i++) {
    const x = min.x + (max.x - min.x) * ((i % GRID) + 0.5) / GRID;
    const z = min.z + (max.z - min.z) * (Math.floor(i / GRID) + 0.5) / GRID;
    for (const floor of floorsAt(scene, x, z, max.y + 1, min.y - 1)) {
      const storey = Math.round(floor.y / STOREY);
      storeys.set(storey, [...(storeys.get(storey) ?? []), floor]);
    }
  }
  if (storeys.size === 0) throw new Error('it has no level floor with room to stand. Is it in metres, with +Y up?');
  const most = Math.max(...[...storeys.values()].map((floors) => floors.length));
  const [[, floors]] = [...storeys].filter(([, each]) => each.length > 0.8 * most).sort(([a], [b]) => a - b);
  const mean = (axis: 'x' | 'z'): number => floors.reduce((sum, floor) => sum + floor[axis], 0) / floors.length;
  const [x, z] = [mean('x'), mean('z')];
  floors.sort((a, b) => Math.hypot(a.x - x, a.z - z) - Math.hypot(b.x - x, b.z - z));
  return floors.find((floor) => hasRoom(scene, floor, 2)) ?? floors.find((floor) => hasRoom(scene, floor, 1)) ?? floors[0];
}

/** The yaw in which most lies open, before and behind, so that both the runner and the camera have room. */
export function findHeading(scene: Scene, { x, y, z }: Point): number {
  const free = (yaw: number, reach: number): number => {
    const to = { x: x + reach * Math.sin(yaw * Math.PI / 180), y: y + 1.6, z: z + reach * Math.cos(yaw * Math.PI / 180) };
    const { hit, fraction } = scene.castRay({ x, y: y + 1.6, z }, to);
    return hit ? fraction : 1;
  };
  const score = (yaw: number): number => free(yaw, 10) + free(yaw + 180, 5);
  return [0, 90, 180, -90, 45, 135, -135, -45].reduce((best, yaw) => (score(yaw) > score(best) ? yaw : best));
}
