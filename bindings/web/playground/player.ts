// Turns the controls into the hero's input and the camera's motion.
import { type PerspectiveCamera, Vector3 } from 'three';
import type { InputOptions } from 'traceur';
import { FollowCamera } from 'traceur/three';
import type { Action, Controls } from './controls.js';
import { type Game, TICK_RATE } from './game.js';
import { WEAPONS } from './props.js';

/** Metres: how far the sight reaches, the miss that it forgives, and within which a sword turns to an enemy. */
const AIM_RANGE = 60;
const AIM_RADIUS = 0.2;
const SWORD_RANGE = 3;
const FOLLOWING = { distance: 4.6, pitch: 13 };
const AIMING = { ...FOLLOWING, shoulder: 0.7 };
const NOT_FRIENDS = { exceptTeam: 'player' };

export class Player {
  readonly camera: FollowCamera;
  isAiming = false;
  isOnTarget = false;
  readonly #input = {
    gait: 'run' as InputOptions['gait'], move: { x: 0, z: 0 }, face: { x: 0, z: 0 }, aim: new Vector3(), hasAim: false, equip: '',
    crouch: false, traverse: false, jump: false, cutJump: false, drop: false, attack: false, backstep: false, draw: false,
  };
  readonly #sight = { a: new Vector3(), b: new Vector3(), radius: AIM_RADIUS };
  readonly #ahead = new Vector3();
  /** A tap may begin and end between two ticks. */
  #tapped = false;
  /** A click has no length, so it draws a bow for this many ticks. */
  #drawTicks = 0;

  constructor(readonly game: Game, readonly controls: Controls, readonly lens: PerspectiveCamera) {
    this.camera = new FollowCamera(lens, game.scene, game.hero, FOLLOWING);
  }

  press(action: Action): void {
    if (action === 'traverse') this.#tapped = true;
    if (action === 'attack' && !this.controls.isHeld('attack')) this.#drawTicks = TICK_RATE;
    if (action === 'jump' || action === 'drop' || action === 'attack' || action === 'backstep') this.#input[action] = true;
    if (action in WEAPONS) this.#input.equip = action;
    if (action === 'nextWeapon') {
      const names = Object.keys(WEAPONS);
      this.#input.equip = names[names.indexOf(this.game.hero.character.view.weapon) + 1] ?? 'none';
    }
  }

  /** Before each tick. */
  giveInput(): void {
    const { controls } = this;
    const input = this.#input;
    const { weapon, action, position } = this.game.hero.character.view;
    const length = Math.max(1, Math.hypot(controls.frame.right, controls.frame.ahead));
    this.camera.toWorld(controls.frame.right / length, controls.frame.ahead / length, input.move);
    input.gait = controls.isHeld('sprint') ? 'sprint' : controls.isHeld('walk') ? 'walk' : 'run';
    input.crouch = controls.isHeld('crouch');
    input.traverse = this.#tapped || controls.isHeld('traverse');
    this.#tapped = false;
    input.cutJump = !input.jump && !controls.isHeld('jump');
    input.draw = (this.#drawTicks-- > 0 || controls.isHeld('attack')) && weapon === 'bow';

    const isAiming = weapon === 'bow' || weapon === 'warp';
    if (isAiming !== this.isAiming) this.camera.configure(isAiming ? AIMING : FOLLOWING);
    input.hasAim = this.isAiming = isAiming;
    if (isAiming) this.#aim();
    input.face.x = input.face.z = 0;
    if (input.attack || action === 'attack') {
      const target = isAiming ? input.aim : this.#nearestEnemy();
      const distance = target ? Math.hypot(target.x - position.x, target.z - position.z) : 0;
      if (target && distance > 0) {
        input.face.x = (target.x - position.x) / distance;
        input.face.z = (target.z - position.z) / distance;
      }
    }
    this.game.hero.character.setInput(input);
    input.jump = input.drop = input.attack = input.backstep = false;
    input.equip = '';
  }

  /** At what lies in the middle of the picture. */
  #aim(): void {
    const { a, b } = this.#sight;
    const { aim } = this.#input;
    a.copy(b.copy(this.lens.position));
    aim.copy(a).add(this.lens.getWorldDirection(this.#ahead).multiplyScalar(AIM_RANGE));
    const wall = this.game.scene.castRay(a, aim);
    if (wall.hit) aim.copy(wall.point);
    const enemy = this.game.world.sweepCharacters(this.#sight, this.#ahead.subVectors(aim, a), NOT_FRIENDS);
    if (enemy.hit) aim.copy(enemy.point);
    this.isOnTarget = enemy.hit;
  }

  #nearestEnemy(): Vector3 | undefined {
    const feet = this.game.hero.object.position;
    return this.game.enemies.filter(({ avatar }) => avatar.character.view.health > 0).map(({ avatar }) => avatar.object.position)
      .filter((place) => place.distanceTo(feet) < SWORD_RANGE).sort((a, b) => a.distanceTo(feet) - b.distanceTo(feet))[0];
  }
}
