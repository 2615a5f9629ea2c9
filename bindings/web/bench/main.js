// Measures the package: ./run web bench LEVEL.glb [CHARACTERS]
import { readFileSync, readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { Box3 } from 'three';
import { Scene, init } from 'traceur';
import { trianglesOf } from 'traceur/three';
import { loadGlb } from '../tests/support.js';
import { raceRapier } from './controller.js';
import { measureGarbage } from './garbage.js';
import { raceNative } from './whole.js';

const [program, file, wanted = '500'] = process.argv.slice(2);
const count = Number(wanted);
if (!file || !Number.isInteger(count) || count < 1) {
  console.error('usage: ./run web bench LEVEL.glb [CHARACTERS]');
  process.exit(2);
}

/** Spread evenly over whatever level floor can be seen from above. */
function findStarts(scene, { min, max }) {
  const starts = [];
  for (let i = 0; starts.length < count; i++) {
    if (i > 100 * count) throw new Error('the level has too little floor');
    const [x, z] = [min.x + (max.x - min.x) * ((i * 0.7548777) % 1), min.z + (max.z - min.z) * ((i * 0.5698403) % 1)];
    const { hit, normal, point: { y } } = scene.castRay({ x, y: max.y + 1, z }, { x, y: min.y - 1, z });
    const isOpen = hit && !scene.overlap({ a: { x, y: y + 0.6, z }, b: { x, y: y + 1.5, z }, radius: 0.5 }).hit;
    if (isOpen && normal.y > 0.9) starts.push({ x, y, z });
  }
  return starts;
}

const dist = new URL('../dist/', import.meta.url);
const gzipped = (suffix) => Math.round(gzipSync(Buffer.concat(readdirSync(dist, { recursive: true })
  .filter((name) => name.endsWith(suffix)).map((name) => readFileSync(new URL(name, dist)))), { level: 9 }).length / 1000);
console.log(`with gzip: ${gzipped('.wasm')} kB of WebAssembly, and ${gzipped('.js')} kB of JavaScript`);

await init();
const level = (await loadGlb(file)).scene;
const { vertices, indices } = trianglesOf(level);
const scene = new Scene();
scene.addBody({ vertices, indices });
const starts = findStarts(scene, new Box3().setFromObject(level));
console.log(`${indices.length / 3} triangles, ${count} characters, Node ${process.versions.node}`);
measureGarbage(scene, starts[0]);
await raceNative(program, scene, { vertices, indices }, starts);
await raceRapier(scene, { vertices, indices }, starts);
