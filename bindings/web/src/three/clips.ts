// Samples three.js clips, for the library to retarget and bake.
import { type AnimationClip, AnimationMixer, LoopOnce, type Object3D } from 'three';
import { Animations, type ClipOptions, Transforms, getSlots } from '../index.js';
import { type SkeletonCopy, copySkeleton, transformOf } from './skeleton.js';

type Baking = Omit<ClipOptions, 'name' | 'rig' | 'frames' | 'frameRate' | 'inModelSpace'>;

/** By the slot that each replaces, such as "run" or "vault". `model` is the one that the clip was made for. */
export type ClipSet = Record<string, AnimationClip | (Baking & { clip: AnimationClip; model?: Object3D })>;

/** Frames a second. */
const FRAME_RATE = 60;
/** Seconds: a shorter clip is a pose, and the library takes no more than the longer in all. */
const SHORTEST = 0.07;
const LONGEST = 1200;
const PLAIN_WORDS = /^(loop|cycle|fwd|forward|rm|anim|a|standard|default|mixamo|com|)$/;
const SYNONYMS = new Map(Object.entries({
  walking: 'walk', running: 'run', jog: 'run', sprinting: 'sprint', falling: 'fall', rolling: 'roll',
  backward: 'back', backwards: 'back', bwd: 'back', crouching: 'crouch', death: 'dead',
}));

function wordsOf(name: string): string {
  const words = name.replace(/.*\|/, '').replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase().split(/[^a-z0-9]+/);
  return words.filter((word) => !PLAIN_WORDS.test(word)).map((word) => SYNONYMS.get(word) ?? word).sort().join();
}

/** Gives each slot the first clip that is named like it, as "Armature|Running_A" is like "run". */
export function guessClips(clips: readonly AnimationClip[]): Record<string, AnimationClip> {
  return Object.fromEntries(getSlots().flatMap((slot) => {
    const clip = clips.find((each) => each.duration >= SHORTEST && wordsOf(each.name) === wordsOf(slot));
    return clip ? [[slot, clip]] : [];
  }));
}

function sample({ root, joints }: SkeletonCopy, clip: AnimationClip): Pick<ClipOptions, 'frames' | 'frameRate'> {
  if (!(clip.duration > 0 && clip.duration <= LONGEST)) {
    throw new RangeError(`the clip "${clip.name}" must last from 0 to ${LONGEST} s, and lasts ${clip.duration}`);
  }
  const intervals = Math.max(1, Math.round(clip.duration * FRAME_RATE));
  const frames = new Float32Array((intervals + 1) * joints.length * Transforms.STRIDE);
  const mixer = new AnimationMixer(root);
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
  action.paused = true;
  for (let frame = 0, at = 0; frame <= intervals; frame++) {
    action.time = clip.duration * frame / intervals;
    mixer.update(0);
    root.updateMatrixWorld(true);
    for (const joint of joints) {
      const { position: p, rotation: q } = transformOf(joint.matrixWorld);
      frames.set([p.x, p.y, p.z, q.x, q.y, q.z, q.w], at);
      at += Transforms.STRIDE;
    }
  }
  // This puts the nodes back as they were.
  mixer.stopAllAction();
  return { frames, frameRate: intervals / clip.duration };
}

/** Retargets the clips of `model`. The result plays on any rig. */
export function bakeClips(model: Object3D, clips: ClipSet): Animations {
  const skeletons = new Map<Object3D, SkeletonCopy>();
  return new Animations(Object.entries(clips).map(([name, entry]) => {
    if (!entry) throw new TypeError(`the clip for "${name}" is missing`);
    const { clip, model: source = model, ...baking } = 'clip' in entry ? entry : { clip: entry };
    if (!skeletons.has(source)) skeletons.set(source, copySkeleton(source));
    const skeleton = skeletons.get(source)!;
    return { ...baking, ...sample(skeleton, clip), name, rig: skeleton.options, inModelSpace: true };
  }));
}
