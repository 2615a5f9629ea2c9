// The controller alone, beside Rapier's. Each gets the same starts, input and settings, and gives back every position.
import RAPIER from '@dimforge/rapier3d-compat';
import { Crowd, World, getSettings } from 'traceur';
import { TURNS, WARM_UP_TURNS, median, timeTurn } from './timing.js';

const SECONDS = 1 / 60;
/** Metres: the gap that Rapier's guide keeps round the capsule; and the fall after which a runner is put back. */
const OFFSET = 0.01;
const FALL = 8;

function traceurRunners(scene, starts) {
  const world = new World(scene, { charactersCollide: false });
  const crowd = new Crowd(world, starts.map((position) => world.spawn({ position })), 0);
  return {
    steer: (i, move) => crowd.setInput(i, { move }),
    step() {
      crowd.send();
      world.step();
      crowd.read();
    },
    feet: (i) => crowd.view(i).position,
    putBack: (i) => crowd.characters[i].teleport(starts[i]),
  };
}

// Rapier pays for no step of its world: the one capsule is moved to each runner in turn, so they pass through each other.
function rapierRunners({ vertices, indices }, starts) {
  const preset = Object.fromEntries(getSettings().map(({ key, preset }) => [key.replace('controller.', ''), preset]));
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.trimesh(Float32Array.from(vertices), indices));
  const capsule = world.createCollider(RAPIER.ColliderDesc.capsule(preset.height / 2 - preset.radius, preset.radius));
  const controller = world.createCharacterController(OFFSET);
  controller.enableAutostep(preset.step_height, 0.1, false);
  controller.enableSnapToGround(preset.step_height);
  controller.setMaxSlopeClimbAngle(preset.max_slope * Math.PI / 180);
  controller.setMinSlopeSlideAngle(preset.max_slope * Math.PI / 180);
  world.step();
  const centreOf = ({ x, y, z }) => ({ x, y: y + preset.height / 2 + 2 * OFFSET, z });
  const runners = starts.map((start) => ({ centre: centreOf(start), wanted: { x: 0, y: 0, z: 0 } }));
  return {
    steer: (i, { x, z }) => Object.assign(runners[i].wanted, { x: x * preset.run_speed * SECONDS, z: z * preset.run_speed * SECONDS }),
    step() {
      for (const { centre, wanted } of runners) {
        wanted.y -= preset.gravity * SECONDS * SECONDS;
        capsule.setTranslation(centre);
        controller.computeColliderMovement(capsule, wanted);
        const { x, y, z } = controller.computedMovement();
        centre.x += x;
        centre.y += y;
        centre.z += z;
        if (controller.computedGrounded()) wanted.y = 0;
      }
    },
    feet: (i) => runners[i].centre,
    putBack: (i) => (runners[i].centre = centreOf(starts[i])),
  };
}

export async function raceRapier(scene, triangles, starts) {
  await RAPIER.init();
  const rows = [traceurRunners(scene, starts), rapierRunners(triangles, starts)].map((runners) => (
    { runners, turns: [], metres: 0, last: starts.map(({ x, z }) => ({ x, z })) }));
  const play = (row, tick) => {
    for (let i = 0; i < starts.length; i++) {
      // Every 1 to 3 s.
      const heading = 2.4 * i + 0.7 * tick;
      if (tick % (60 + (i % 120)) === 0) row.runners.steer(i, { x: Math.sin(heading), z: Math.cos(heading) });
    }
    row.runners.step();
    for (let i = 0; i < starts.length; i++) {
      const last = row.last[i];
      const feet = row.runners.feet(i);
      const fell = feet.y < starts[i].y - FALL;
      if (fell) row.runners.putBack(i);
      else row.metres += Math.sqrt((feet.x - last.x) ** 2 + (feet.z - last.z) ** 2) / starts.length;
      last.x = (fell ? starts[i] : feet).x;
      last.z = (fell ? starts[i] : feet).z;
    }
  };
  for (let turn = 0; turn < WARM_UP_TURNS + TURNS; turn++) {
    for (const row of rows) row.turns.push(timeTurn(turn, (tick) => play(row, tick)));
  }
  const [ours, theirs] = rows.map(({ turns }) => median(turns, starts.length));
  console.log(`controller: ${ours.toFixed(1)} µs, Rapier ${RAPIER.version()} ${theirs.toFixed(1)} µs: ${(theirs / ours).toFixed(1)} times as fast`);
  console.log(`metres covered: ${rows.map(({ metres }) => metres.toFixed(1)).join(' and ')}`);
}
