import { parentPort, workerData } from 'node:worker_threads';
import { init } from 'traceur';
import { play, setUp } from './support.js';

await init();
const { world } = setUp();
world.load(workerData);
play(world, 100);
parentPort.postMessage(world.save());
