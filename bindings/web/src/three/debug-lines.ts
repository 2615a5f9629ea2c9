import { BufferAttribute, BufferGeometry, Color, DynamicDrawUsage, LineBasicMaterial, LineSegments } from 'three';
import type { World } from '../index.js';

const colour = new Color();

/** Shows what Character.draw() and drawNavigation() have collected in a world. */
export class DebugLines extends LineSegments<BufferGeometry, LineBasicMaterial> {
  constructor() {
    super(new BufferGeometry(), new LineBasicMaterial({ vertexColors: true, depthTest: false, toneMapped: false, fog: false }));
    this.frustumCulled = false;
    this.renderOrder = 1;
    this.#reserve(256);
  }

  /** Takes the lines, and clears the world's drawing. */
  update(world: World): void {
    const { lines } = world;
    world.clearDrawing();
    if (2 * lines.length > this.geometry.attributes.position.count) this.#reserve(2 * lines.length);
    const { position, color } = this.geometry.attributes;
    for (let i = 0; i < lines.length; i++) {
      const { from, to } = lines[i];
      const { r, g, b } = colour.setHex(lines[i].colour);
      position.setXYZ(2 * i, from.x, from.y, from.z).setXYZ(2 * i + 1, to.x, to.y, to.z);
      color.setXYZ(2 * i, r, g, b).setXYZ(2 * i + 1, r, g, b);
    }
    position.needsUpdate = color.needsUpdate = true;
    this.geometry.setDrawRange(0, 2 * lines.length);
    this.visible = lines.length > 0;
  }

  override dispose(): void {
    super.dispose();
    this.geometry.dispose();
    this.material.dispose();
  }

  #reserve(lines: number): void {
    this.geometry.dispose();
    for (const name of ['position', 'color']) {
      this.geometry.setAttribute(name, new BufferAttribute(new Float32Array(6 * lines), 3).setUsage(DynamicDrawUsage));
    }
    this.geometry.setDrawRange(0, 0);
  }
}
