import { check } from './calls.js';
import { writePart } from './handles.js';
import { bytes, c, malloc } from './memory.js';
import {
  Character, type CharacterView, type InputOptions, type Pose, type World,
  enums, initInput, newCharacterView, newPose, readCharacterView, readPose, sizes, writeInput,
} from './native.g.js';
import { Transforms } from './transforms.js';
import { whole } from './values.js';

const NO_INPUT = {};

/** Gives many characters their inputs in one call, and reads them all in another. */
export class Crowd {
  readonly characters: readonly Character[];
  /** After read(), the joints of character `i` start at transform `i * jointStride`. */
  readonly joints = new Transforms();
  readonly #view = newCharacterView();
  readonly #pose = newPose();
  readonly #ids: number;
  readonly #inputs: number;
  readonly #views: number;
  readonly #poses: number;
  #disposed = false;

  /** `jointStride` is the most joints that any has, or 0 to read none. */
  constructor(readonly world: World, characters: readonly Character[], readonly jointStride: number = enums.bone.length) {
    this.characters = [...characters];
    const count = characters.length;
    const size = count * (sizes.characterId + sizes.input + sizes.characterView + sizes.pose);
    whole(jointStride, 0, 0xffff, 'jointStride');
    this.#ids = malloc(size);
    this.#inputs = this.#ids + count * sizes.characterId;
    this.#views = this.#inputs + count * sizes.input;
    this.#poses = this.#views + count * sizes.characterView;
    try {
      const joints = this.joints.reserve(count * jointStride);
      bytes.fill(0, joints, joints + count * jointStride * sizes.transform).fill(0, this.#ids, this.#ids + size);
      this.joints.filled(count * jointStride);
      characters.forEach((character, i) => {
        writePart(this.#ids + i * sizes.characterId, character, Character);
        this.setInput(i, NO_INPUT);
      });
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Every send() gives it again, presses too, until it is replaced. */
  setInput(index: number, input: InputOptions): void {
    const address = this.#inputs + this.#checked(index) * sizes.input;
    initInput(address, input);
    writeInput(address, input, 'input');
  }

  /** Call it before a step. If one input is refused, none is set. */
  send(): void {
    check(c.traceur_world_set_inputs(this.world.bits, this.#ids, this.#inputs, this.#count()));
  }

  /** Call it after a step. */
  read(): void {
    const count = this.#count();
    const joints = this.joints.reserve(count * this.jointStride);
    check(c.traceur_world_get_characters(this.world.bits, this.#ids, count, this.#views, sizes.characterView,
      this.#poses, sizes.pose, joints, this.jointStride));
  }

  /** As read() found it. Without `out`, this and pose() each overwrite one object. */
  view(index: number, out: CharacterView = this.#view): CharacterView {
    return readCharacterView(this.#views + this.#checked(index) * sizes.characterView, out);
  }

  pose(index: number, out: Pose = this.#pose): Pose {
    return readPose(this.#poses + this.#checked(index) * sizes.pose, out);
  }

  /** The characters stay in their world. */
  dispose(): void {
    if (!this.#disposed) c.free(this.#ids);
    this.#disposed = true;
    this.joints.dispose();
  }

  #count(): number {
    if (this.#disposed) throw new Error('the crowd was disposed');
    return this.characters.length;
  }

  #checked(index: number): number {
    return whole(index, 0, this.#count() - 1, 'index');
  }
}
