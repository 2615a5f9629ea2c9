// Traceur for JavaScript. docs/guides/web.md is the guide.
import { check } from './calls.js';
import { adopt, partOf } from './handles.js';
import { allocate, c, m, release, scratchTop } from './memory.js';
import {
  type Bone, Character, type Joint, type ModelSpace, type MoveRow, MoveTable, Rig, type RigOptions, type World,
  enums, newModelSpace, putRigDef, readModelSpace, sizes,
} from './native.g.js';

export * from './api.g.js';
export { TraceurError } from './calls.js';
export { Crowd } from './crowd.js';
export { type InitOptions, init } from './load.js';
export { Transforms } from './transforms.js';

/** The built-in skeleton, in the order of `enums.bone`. */
export function mannequinJoints(): Joint[] {
  return adopt(Rig).getJoints();
}

/** The rows of the built-in move table, to start your own from. */
export function builtInMoveRows(): MoveRow[] {
  return adopt(MoveTable).getRows();
}

/** The character of a snapshot that `world` has loaded, from the two numbers that it had where it was saved. */
export function findCharacter(world: World, id: { index: number; generation: number }): Character {
  const character = partOf(world, Character, id.index, id.generation);
  character.get();
  return character;
}

/** The bone that each joint plays, and what takes the model to the space of Rig.getJoints(). */
export function findBones(rig: RigOptions): { bones: (Bone | null)[]; space: ModelSpace } {
  const mark = scratchTop();
  try {
    const def = putRigDef(rig, 'rig');
    const length = rig.joints?.length ?? 0;
    const bones = allocate(4 * length);
    const space = allocate(sizes.modelSpace);
    check(c.traceur_find_bones(def, bones, space));
    return {
      bones: Array.from({ length }, (_, i) => enums.bone[m.getInt32(bones + 4 * i, true)] ?? null),
      space: readModelSpace(space, newModelSpace()),
    };
  } finally {
    release(mark);
  }
}
