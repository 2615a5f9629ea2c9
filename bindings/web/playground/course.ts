// Lays the stations out in rows, and makes their meshes. Lengths are in metres.
import {
  Box3, BoxGeometry, CanvasTexture, Color, Group, InstancedMesh, Matrix4, Mesh, MeshLambertMaterial, SRGBColorSpace, Sprite,
  SpriteMaterial, Vector3,
} from 'three';
import type { Level } from './level.js';
import { HALF_WIDTH, type Lane, STATIONS, type Triple } from './stations.js';

const LANE_SPACING = 4;
/** Of a row's three stations: the middle, the left and the right. */
const COLUMNS = [0, 15, -15];
const ROW_SPACING = 24;
const RUN_UP = 6;
const PAVING = new Color(0xaaaca9);
const RUNG_SPACING = 0.3;
const unitBox = new BoxGeometry();

/** With a line at each metre, by which to judge size and speed. */
function gridMaterial(colour = 0xffffff): MeshLambertMaterial {
  const material = new MeshLambertMaterial({ color: colour });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `varying vec3 place;\n${shader.vertexShader}`.replace('#include <project_vertex>', `$&
      #ifdef USE_INSTANCING
        place = (instanceMatrix * vec4(position, 1.0)).xyz;
      #else
        place = position;
      #endif`);
    shader.fragmentShader = `varying vec3 place;\n${shader.fragmentShader}`.replace('#include <color_fragment>', `$&
      vec3 pixel = fwidth(place);
      vec3 line = (1.0 - smoothstep(vec3(0.01), 0.01 + pixel, abs(fract(place - 0.5) - 0.5))) * step(1e-4, pixel);
      line *= 0.02 / (0.02 + pixel);
      diffuseColor.rgb *= 1.0 - 0.3 * max(line.x, max(line.y, line.z));`);
  };
  return material;
}

function sign(text: string, colour: Color): Sprite {
  const canvas = Object.assign(document.createElement('canvas'), { width: 512, height: 112 });
  const pen = canvas.getContext('2d')!;
  pen.font = '600 60px system-ui, sans-serif';
  const width = Math.min(pen.measureText(text).width + 70, 500);
  pen.fillStyle = '#18212c';
  pen.strokeStyle = colour.getStyle();
  pen.lineWidth = 8;
  pen.roundRect(256 - width / 2, 6, width, 100, 24);
  pen.fill();
  pen.stroke();
  pen.fillStyle = '#fff';
  pen.textAlign = 'center';
  pen.fillText(text, 256, 77, 460);
  const map = new CanvasTexture(canvas);
  map.colorSpace = SRGBColorSpace;
  const sprite = new Sprite(new SpriteMaterial({ map, toneMapped: false, depthWrite: false }));
  sprite.scale.set(2.4, 2.4 * 112 / 512, 1);
  // It would fill the picture as the camera passed it.
  sprite.onBeforeRender = (_renderer, _scene, camera) => {
    sprite.material.opacity = Math.min(1, camera.position.distanceTo(sprite.position) - 3.5);
  };
  return sprite;
}

class Boxes {
  readonly #items: [Box3, Color][] = [];

  add(origin: Vector3, low: Triple, high: Triple, colour: Color): void {
    this.#items.push([new Box3().setFromPoints([new Vector3(...low), new Vector3(...high)]).translate(origin), colour]);
  }

  mesh(): InstancedMesh {
    const mesh = new InstancedMesh(unitBox, gridMaterial(), this.#items.length);
    this.#items.forEach(([box, colour], i) => {
      mesh.setMatrixAt(i, new Matrix4().scale(box.getSize(new Vector3())).setPosition(box.getCenter(new Vector3())));
      mesh.setColorAt(i, colour);
    });
    mesh.castShadow = mesh.receiveShadow = true;
    return mesh;
  }
}

function laneAt(origin: Vector3, colour: Color, level: Level, solid: Boxes, trim: Boxes): Lane {
  const at = (point: Triple): Vector3 => new Vector3(...point).add(origin);
  const steel = new Color(0x39424c);
  return {
    box: (low, high) => solid.add(origin, low, high, colour),
    block: (start, depth, bottom, top, half = HALF_WIDTH) => (
      solid.add(origin, [-half, bottom, start], [half, top, start + depth], colour)),
    water(low, high) {
      const box = new Box3(at(low), at(high));
      const [centre, size] = [box.getCenter(new Vector3()), box.getSize(new Vector3())];
      level.volumes.push({ type: 'swim', centre, sides: size });
      const mesh = new Mesh(unitBox, new MeshLambertMaterial({ color: 0x2f8fd0, transparent: true, opacity: 0.5 }));
      mesh.position.copy(centre);
      mesh.scale.copy(size);
      level.object.add(mesh);
    },
    path: (kind, from, to) => level.paths.push({ kind, points: [at(from), at(to)] }),
    ladder(x, z, height, facing) {
      level.paths.push({ kind: 'ladder', points: [at([x, 0, z]), at([x, height, z])], facing: { x: 0, z: facing }, rungSpacing: RUNG_SPACING });
      const front = z - 0.07 * facing;
      for (const side of [-0.3, 0.3]) trim.add(origin, [x + side - 0.025, 0, z], [x + side + 0.025, height, front], steel);
      for (let y = RUNG_SPACING; y < height; y += RUNG_SPACING) {
        trim.add(origin, [x - 0.3, y - 0.03, z - 0.02 * facing], [x + 0.3, y, front], steel);
      }
    },
    platform(size, move) {
      const mesh = new Mesh(new BoxGeometry(...size), gridMaterial(colour.getHex()));
      mesh.castShadow = mesh.receiveShadow = true;
      level.object.add(mesh);
      level.platforms.push({ mesh, place(seconds) {
        move(mesh, seconds);
        mesh.position.add(origin);
      } });
    },
    enemy: (tree, yaw, ...patrol) => (
      level.enemies.push({ tree, yaw, position: at(patrol[0]), patrol: patrol.length > 1 ? patrol.map(at) : [] })),
  };
}

function addSurroundings(solid: Boxes, length: number): void {
  const origin = new Vector3();
  solid.add(origin, [-48, -2, -30], [48, -0.02, length + 12], PAVING);
  const tower = (x: number, z: number, i: number): void => {
    const shade = new Color(i % 3 === 0 ? 0xb9c3ce : i % 3 === 1 ? 0xd6cfc2 : 0x93a1b1);
    solid.add(origin.set(x, 0, z), [-5.5, -1, -5.5], [5.5, 7 + ((i * 37) % 13), 5.5], shade);
  };
  for (let z = -24, i = 0; z < length + 6; z += 11) for (const x of [-42, 42]) tower(x, z, i++);
  for (let x = -33, i = 0; x <= 33; x += 11) for (const z of [-24, length + 6]) tower(x, z, i++);
}

export function makeCourse(): Level {
  const level: Level = { name: 'Course', solid: new Group(), object: new Group(), stations: [], paths: [], volumes: [], platforms: [], enemies: [] };
  const solid = new Boxes();
  const trim = new Boxes();
  let column = 0;
  let z = 0;
  for (const { name, colour: hex, lanes, length = 13, halfWidth = lanes.length * LANE_SPACING / 2 } of STATIONS) {
    const colour = new Color(hex);
    const origin = new Vector3(COLUMNS[column], 0, z);
    const isWide = halfWidth > 7;
    solid.add(origin, [-halfWidth, -0.1, -RUN_UP], [halfWidth, 0, length], PAVING.clone().lerp(colour, 0.2));
    lanes.forEach((build, i) => build(laneAt(
      origin.clone().setX(origin.x + LANE_SPACING * ((lanes.length - 1) / 2 - i)), colour, level, solid, trim)));
    level.stations.push({ name, start: origin.clone().setZ(z - RUN_UP + 1.5), yaw: 0 });
    const label = sign(name, colour);
    label.position.set(origin.x + (isWide ? 0 : 2), 2.75, z - 0.7);
    level.object.add(label);
    // A wide station has a row to itself.
    column = isWide ? 0 : (column + 1) % COLUMNS.length;
    if (column === 0) z += isWide ? length + 12 : ROW_SPACING;
  }
  addSurroundings(solid, z);
  level.object.add(level.solid.add(solid.mesh()), trim.mesh());
  return level;
}
