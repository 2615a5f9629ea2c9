// Meshes for the weapons, the arrows and the enemies' health. Lengths are in metres.
import {
  BoxGeometry, type BufferGeometry, CylinderGeometry, Group, InstancedMesh, Mesh, MeshLambertMaterial, Object3D,
  OctahedronGeometry, QuadraticBezierCurve3, Sprite, SpriteMaterial, TubeGeometry, Vector3,
} from 'three';
import type { World } from 'traceur';

const MOST_ARROWS = 128;
const ARROW_LENGTH = 0.75;
const UP = new Vector3(0, 1, 0);

function part(geometry: BufferGeometry, color: number, emissive = 0): Mesh {
  return Object.assign(new Mesh(geometry, new MeshLambertMaterial({ color, emissive })), { castShadow: true });
}

const limbs = new QuadraticBezierCurve3(new Vector3(0, -0.62, -0.17), new Vector3(0, 0, 0.17), new Vector3(0, 0.62, -0.17));

/** By their names. Each has its grip at the origin. */
export const WEAPONS = {
  sword: new Group().add(
    part(new BoxGeometry(0.012, 0.76, 0.05).translate(0, 0.48, 0), 0xdfe6ec),
    part(new BoxGeometry(0.03, 0.025, 0.18).translate(0, 0.09, 0), 0xb8923c),
    part(new CylinderGeometry(0.016, 0.016, 0.18, 6), 0x3b2a1e)),
  bow: new Group().add(
    part(new TubeGeometry(limbs, 10, 0.015, 5), 0x7a4d26),
    part(new CylinderGeometry(0.003, 0.003, 1.24, 3).translate(0, 0, -0.17), 0xf0ead8)),
  warp: new Group().add(
    part(new CylinderGeometry(0.016, 0.02, 0.26, 6).translate(0, 0.04, 0), 0x2c3440),
    part(new OctahedronGeometry(0.05).translate(0, 0.21, 0), 0x66e0ff, 0x1fa0d0)),
};

const arrow = part(new CylinderGeometry(0.004, 0.014, ARROW_LENGTH, 4).translate(0, -ARROW_LENGTH / 2, 0), 0x4a3320);
const placed = new Object3D();
const direction = new Vector3();

export class Arrows extends InstancedMesh {
  constructor() {
    super(arrow.geometry, arrow.material, MOST_ARROWS);
    this.frustumCulled = false;
  }

  /** `lag` is the seconds by which the picture is behind the last tick. */
  update({ arrows }: World, lag: number): void {
    this.count = Math.min(arrows.length, MOST_ARROWS);
    for (let i = 0; i < this.count; i++) {
      placed.position.copy(arrows[i].position).addScaledVector(direction.copy(arrows[i].velocity), arrows[i].stuck ? 0 : -lag);
      placed.quaternion.setFromUnitVectors(UP, direction.copy(arrows[i].direction));
      placed.updateMatrix();
      this.setMatrixAt(i, placed.matrix);
    }
    this.instanceMatrix.needsUpdate = true;
  }
}

const healthMaterial = new SpriteMaterial({ color: 0xff4b3e, toneMapped: false });

export class HealthBar extends Sprite {
  constructor() {
    super(healthMaterial);
    this.position.y = 2.05;
  }

  show(share: number): void {
    this.visible = share > 0;
    this.scale.set(0.7 * share, 0.05, 1);
  }
}
