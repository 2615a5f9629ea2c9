// What the course holds. A character comes along +Z at x = 0, and an exhibit starts at z = 0. Lengths are in metres.
import type { Object3D } from 'three';

export type Triple = [x: number, y: number, z: number];

export const HALF_WIDTH = 1.4;

export interface Lane {
  box(low: Triple, high: Triple): void;
  block(start: number, depth: number, bottom: number, top: number, halfWidth?: number): void;
  water(low: Triple, high: Triple): void;
  path(kind: string, from: Triple, to: Triple): void;
  /** `facing` is 1 or -1: toward the wall, along Z. */
  ladder(x: number, z: number, height: number, facing: number): void;
  platform(size: Triple, move: (mesh: Object3D, seconds: number) => void): void;
  /** It stands at the first point, and patrols if there are more. */
  enemy(tree: 'melee' | 'ranged', yaw: number, ...patrol: Triple[]): void;
}

type Exhibit = (lane: Lane) => void;

function posts(lane: Lane, start: number, depth: number, bottom: number, top: number, opening: number): void {
  for (const side of [-1, 1]) lane.box([side * opening / 2, bottom, start], [side * HALF_WIDTH, top, start + depth]);
}

function bar(lane: Lane, start: number, floor: number, height: number): void {
  posts(lane, start, 0.16, floor, floor + height - 0.2, 2.5);
  lane.block(start, 0.16, floor + height - 0.2, floor + height);
}

function gate(lane: Lane, start: number, floor: number, gap: number): void {
  posts(lane, start, 0.5, floor, floor + gap, 2.4);
  lane.block(start, 0.5, floor + gap, floor + gap + 0.9);
}

/** Eight steps, 2.4 long. */
function stairs(lane: Lane, start: number, height: number, up: boolean): void {
  for (let i = 0; i < 8; i++) lane.block(start + 0.3 * i, 0.3, 0, height * (up ? i + 1 : 8 - i) / 8);
}

const blocks = (depth: number, ...tops: number[]) => tops.map((top): Exhibit => (lane) => lane.block(0, depth, 0, top));

const chasm = (width: number): Exhibit => (lane) => {
  stairs(lane, 0, 1.6, true);
  lane.block(2.4, 3, 0, 1.6);
  lane.block(5.4 + width, 2, 0, 1.6);
  stairs(lane, 7.4 + width, 1.6, false);
};

const holds = (count: number): Exhibit => (lane) => {
  for (let i = 0; i < count; i++) lane.block(0, 0.14, 2.75 + 1.2 * i, 2.9 + 1.2 * i);
  lane.block(count > 0 ? 0.14 : 0, 2.5, 0, 2.9 + 1.2 * count);
};

const ladders = (height: number): Exhibit => (lane) => {
  lane.block(0, 4, 0, height);
  lane.ladder(0, 0, height, 1);
  lane.ladder(0, 4, height, -1);
};

const ledge = (side: number): Exhibit => (lane) => {
  stairs(lane, 0, 1.6, true);
  lane.block(2.4, 1.6, 0, 1.6);
  lane.block(4, 4.5, 1.4, 1.6, 0.2);
  lane.box([side * 0.2, 0, 4], [side * HALF_WIDTH, 4, 8.5]);
  lane.block(8.5, 1.6, 0, 1.6);
  stairs(lane, 10.1, 1.6, false);
  lane.path('ledge', [0, 1.6, 3.7], [0, 1.6, 8.8]);
};

const narrowGap: Exhibit = (lane) => {
  posts(lane, 0, 3, 0, 2.6, 0.5);
  lane.path('wall_cling', [0, 0, -0.3], [0, 0, 3.3]);
};

/** Two decks 1.6 high, with `gap` between them from z = 6.4. */
const crossing = (gap: number, span: Exhibit): Exhibit => (lane) => {
  stairs(lane, 0, 1.6, true);
  lane.block(2.4, 4, 0, 1.6);
  span(lane);
  lane.block(6.4 + gap, 2, 0, 1.6);
};

const house = (eave: number): Exhibit => (lane) => {
  lane.block(eave, 4 - 2 * eave, 0, 2.1);
  lane.block(0, 4, 2.1, 2.2);
};
const beam = (width: number) => crossing(4, (lane) => lane.block(6.4, 4, 1.4, 1.6, width / 2));
const wallRun = (side: number) => crossing(4.4, (lane) => lane.box([side * 0.5, 0, 6], [side * HALF_WIDTH, 6, 11]));
const pool = crossing(4.4, (lane) => {
  posts(lane, 6.4, 4.4, 0, 1.6, 2.5);
  lane.water([-1.25, 0, 6.4], [1.25, 1.5, 10.8]);
});

const moving: Exhibit[] = [
  (lane) => lane.platform([2.8, 0.25, 2.8], (mesh, seconds) => {
    mesh.position.set(0, 0, 2);
    mesh.rotation.y = seconds * Math.PI / 4;
  }),
  (lane) => {
    lane.platform([2.8, 0.25, 2.8], (mesh, seconds) => mesh.position.set(0, 2 - 2 * Math.cos(seconds * 0.7), 2));
    lane.block(3.5, 3, 0, 4.1);
  },
  (lane) => lane.platform([2.8, 1, 0.8], (mesh, seconds) => mesh.position.set(0, 0.5, 3 + 3 * Math.cos(seconds * 0.4))),
];

const refused: Exhibit[] = [
  (lane) => lane.block(0, 0.2, 0, 1, 0.1),
  (lane) => {
    lane.block(0, 0.3, 0, 1);
    lane.block(0.55, 0.3, 0, 3.6);
  },
  (lane) => {
    posts(lane, 0, 3.2, 0, 1, 2.4);
    lane.block(0, 3.2, 1, 3.6);
  },
];

const rooftops: Exhibit = (lane) => {
  lane.block(0, 4, 0, 1.1, 2.2);
  lane.block(4, 15, 0, 3.2, 3.2);
  bar(lane, 8.5, 3.2, 0.6);
  lane.block(14, 0.9, 3.2, 4.2);
  lane.block(19, 15, 0, 4.3, 3.8);
  gate(lane, 23.5, 4.3, 1);
  lane.block(29.5, 0.3, 4.3, 6);
  lane.block(36.5, 6, 0, 4, 3.2);
};

const arena: Exhibit = (lane) => {
  lane.block(26, 0.4, 0, 1.1, 13.4);
  for (const side of [-1, 1]) {
    lane.box([side * 13, 0, 0], [side * 13.4, 1.1, 26]);
    lane.box([side * 2.8, 0, -0.4], [side * 13.4, 1.1, 0]);
    lane.box([side * 2, 0, -0.6], [side * 2.8, 2.6, 0.2]);
    lane.box([side * 8.5, 0, 4], [side * 9.5, 2.9, 5]);
  }
  lane.block(6, 0.6, 0, 1, 6);
  lane.block(12.3, 2.4, 0, 1.1, 1.2);
  lane.block(20, 0.2, 0, 0.6, 4);
  lane.box([7, 0, 13], [13, 2.2, 18]);
  lane.box([7, 0, 20.5], [13, 2.2, 26]);
  lane.box([-13, 0, 10], [-8, 4.2, 15]);
  lane.ladder(-10.5, 10, 4.2, 1);
  lane.enemy('melee', 90, [-4, 0, 10], [4, 0, 10], [4, 0, 17], [-4, 0, 17]);
  lane.enemy('melee', -90, [4, 0, 23], [-5, 0, 23], [-6, 0, 16]);
  lane.enemy('ranged', -120, [8, 2.2, 14]);
  lane.enemy('ranged', 150, [-10.5, 0, 23]);
};

/** Three make a row. The lanes go from left to right. */
export const STATIONS: { name: string; colour: number; lanes: Exhibit[]; length?: number; halfWidth?: number }[] = [
  { name: 'Vault', colour: 0x3f8fd9, lanes: blocks(0.8, 0.7, 1, 1.3) },
  { name: 'Hurdle', colour: 0xe0b23c, lanes: [0.4, 0.6, 0.8].map((top) => (lane) => bar(lane, 0, 0, top)) },
  { name: 'Mantle', colour: 0x4db380, lanes: blocks(3, 0.5, 0.9, 1.2) },
  { name: 'Slide', colour: 0x9a72d6, lanes: [0.8, 1, 1.3].map((gap) => (lane) => gate(lane, 0, 0, gap)) },
  { name: 'Wall vault', colour: 0x38b2c4, lanes: blocks(0.3, 1.4, 1.8, 2.2) },
  { name: 'Climb', colour: 0x86b545, lanes: blocks(3, 1.5, 2, 2.4) },
  { name: 'Leap', colour: 0xd9a441, lanes: [2, 2.7, 3].map(chasm) },
  { name: 'Jump and hang', colour: 0xb56fb0, lanes: [0, 1, 2].map(holds) },
  { name: 'Ladder', colour: 0xb5835a, lanes: [3, 4.5, 7].map(ladders) },
  { name: 'Ledge', colour: 0x6f9fc9, lanes: [ledge(1), narrowGap, ledge(-1)] },
  { name: 'Moving', colour: 0xb8a042, lanes: moving },
  { name: 'Refused', colour: 0xd2524a, lanes: refused },
  { name: 'Houses', colour: 0xc0705a, lanes: [0.15, 0.35, 0.6].map(house) },
  { name: 'Beam', colour: 0xc7a15b, lanes: [0.12, 0.2, 0.35].map(beam) },
  { name: 'Wall run and pool', colour: 0x5b8fc7, lanes: [wallRun(1), pool, wallRun(-1)] },
  { name: 'Rooftop run', colour: 0xc98a62, lanes: [rooftops], length: 50, halfWidth: 8 },
  { name: 'Arena', colour: 0x6c8ea6, lanes: [arena], length: 26, halfWidth: 13 },
];
