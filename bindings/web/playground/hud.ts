// Shows the state of the game on the page.
import { type Drawing, type Preview, enums, refusalDescribe } from 'traceur';
import { element, setText, showFor, spaced } from './dom.js';
import type { Player } from './player.js';

/** Seconds between two updates of the numbers, which could not be read if they changed on each frame. */
const READOUT_INTERVAL = 0.1;
const USUAL_OVERLAYS = ['capsule', 'probe', 'path', 'holds', 'refusal'];

export class Hud {
  overlays: Drawing[] = [];
  readonly #weaponButtons = document.querySelectorAll<HTMLElement>('[data-weapon]');
  readonly #boxes = enums.drawing.filter((name) => name !== 'all').map((name) => {
    const box = Object.assign(document.createElement('input'), { type: 'checkbox', value: name });
    const label = Object.assign(document.createElement('label'), { className: 'switch' });
    label.append(box, Object.assign(document.createElement('span'), { textContent: name === 'ik' ? 'IK' : spaced(name) }));
    element('overlays').append(label);
    return box;
  });
  #preview: Preview | undefined;
  #sinceReadout = Infinity;

  constructor() {
    element('overlays').addEventListener('change', () => this.#readOverlays());
  }

  toggleOverlays(): void {
    for (const box of this.#boxes) box.checked = this.overlays.length === 0 && USUAL_OVERLAYS.includes(box.value);
    this.#readOverlays();
  }

  /** After each tick. */
  readEvents({ game }: Player): void {
    for (const { character, kind, name, refusal } of game.world.events) {
      if (character !== game.hero.character) continue;
      if (kind === 'move_start') {
        setText(element('last-move'), spaced(name));
        setText(element('refusal-toast'), '');
      }
      if (kind === 'death') showFor(element('refusal-toast'), 'You died. Back to the station…', 2.5);
      if (kind === 'warp_refused') this.#showRefusal(`no warp: ${spaced(name)}`);
      if (kind === 'refusal') {
        // Anyone who runs with the button held is told that there is nothing ahead, or nothing in reach.
        const isRoutine = refusal.check === 'obstacle' || refusal.check === 'distance' || refusal.check === 'far_side';
        if (!isRoutine) this.#showRefusal(refusalDescribe(refusal));
      }
    }
  }

  update({ game, isAiming, isOnTarget }: Player, seconds: number): void {
    if ((this.#sinceReadout += seconds) < READOUT_INTERVAL) return;
    this.#sinceReadout = 0;
    const { character } = game.hero;
    const { hasMove, move } = (this.#preview = character.preview(this.#preview));
    element('prompt').hidden = !hasMove;
    if (hasMove) setText(element('prompt-move'), spaced(move));
    element('sight').hidden = !isAiming;
    element('sight').classList.toggle('on-target', isOnTarget);
    const { state, position: { x, y, z }, health, fullHealth, weapon } = character.view;
    element<HTMLMeterElement>('health').value = health / fullHealth;
    for (const button of this.#weaponButtons) button.setAttribute('aria-pressed', String(button.dataset.weapon === weapon));
    setText(element('state'), spaced(state));
    setText(element('position'), [x, y, z].map((each) => (Math.round(each * 100) / 100).toFixed(2)).join(', '));
    setText(element('crowd-size'), String(game.runnerCount));
    setText(element('cost'), `${game.tickCost.toFixed(2)} ms for ${game.loop.avatars.length} posed`);
  }

  #showRefusal(text: string): void {
    setText(element('refusal'), text);
    showFor(element('refusal-toast'), text, 3);
  }

  #readOverlays(): void {
    this.overlays = this.#boxes.filter((box) => box.checked).map((box) => box.value as Drawing);
  }
}
