// Bytes that JavaScript allocates for a frame of a character who runs in a circle, with its avatar and its camera.
import { PerspectiveCamera } from 'three';
import { World } from 'traceur';
import { Avatar, FollowCamera, GameLoop, Mannequin } from 'traceur/three';

const WARM_UP_FRAMES = 20000;
/** Few enough that no collection runs meanwhile. */
const FRAMES = 200;

export function measureGarbage(scene, position) {
  const loop = new GameLoop(new World(scene));
  const hero = loop.world.spawn({ position });
  const camera = new FollowCamera(new PerspectiveCamera(), scene, loop.add(new Avatar(hero, new Mannequin())));
  const input = { move: { x: 0, z: 0 }, traverse: true };

  loop.afterStep = () => loop.world.events.length + Number(hero.view.grounded);
  const play = (frames) => {
    const before = process.memoryUsage().heapUsed;
    for (let frame = 0; frame < frames; frame++) {
      camera.orbit(3, 0);
      camera.toWorld(0, 1, input.move);
      hero.setInput(input);
      loop.advance(1 / 60);
      camera.follow(1 / 60);
    }
    return (process.memoryUsage().heapUsed - before) / frames;
  };
  for (let frame = 0; frame < WARM_UP_FRAMES; frame += FRAMES) play(FRAMES);
  const samples = Array.from({ length: 21 }, () => play(FRAMES)).sort((a, b) => a - b);
  console.log(`garbage: ${samples[10].toFixed(0)} bytes a frame`);
}
