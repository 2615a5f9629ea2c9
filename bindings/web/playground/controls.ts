// The keyboard, the mouse, a gamepad and touch, as one set of actions.
import { element } from './dom.js';

const KEYS = {
  KeyW: 'ahead', KeyS: 'back', KeyA: 'left', KeyD: 'right', Space: 'traverse', KeyE: 'jump', KeyQ: 'drop',
  ShiftLeft: 'sprint', ShiftRight: 'sprint', KeyC: 'crouch', KeyZ: 'walk', KeyF: 'attack', KeyX: 'backstep',
  ArrowLeft: 'lookLeft', ArrowRight: 'lookRight', ArrowUp: 'lookUp', ArrowDown: 'lookDown',
  Digit1: 'sword', Digit2: 'bow', Digit3: 'warp', KeyB: 'previous', KeyN: 'next', KeyR: 'restart', KeyT: 'rewind',
  KeyP: 'pause', KeyO: 'overlays',
} as const;

export type Action = (typeof KEYS)[keyof typeof KEYS] | 'nextWeapon';

/** By their places in the standard mapping. */
const BUTTONS: (Action | null)[] = [
  'traverse', 'crouch', 'jump', 'nextWeapon', 'backstep', 'attack', 'drop', 'sprint', 'restart', 'pause', null, 'overlays',
  null, 'rewind', 'previous', 'next',
];
const BUTTON_SOURCES = BUTTONS.map((_, i) => `button ${i}`);
const DEAD_ZONE = 0.2;
/** Degrees for a pixel of drag, and for a second at full tilt. */
const DRAG_RATE = 0.25;
const STICK_RATE = 150;
/** Pixels that a click may travel. */
const CLICK_SLOP = 4;
/** Radii of the touch stick, beyond which it sprints. */
const SPRINT_REACH = 1.6;

function setDevice(device: 'keyboard' | 'gamepad' | 'touch'): void {
  if (document.body.dataset.device !== device) document.body.dataset.device = device;
}

/** What to multiply a stick by, for a round dead zone. */
function gainOf(x: number, y: number): number {
  const length = Math.hypot(x, y);
  return length > DEAD_ZONE ? (Math.min(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / length : 0;
}

export class Controls {
  /** After poll(): the stick, from -1 to 1; degrees to turn the view to the left and down; and the zoom's factor. */
  readonly frame = { right: 0, ahead: 0, yaw: 0, pitch: 0, zoom: 1 };
  /** The action of each key, button and finger that is down. */
  readonly #held = new Map<string, Action>();
  readonly #counts = new Map<Action, number>();
  readonly #gathered = { right: 0, ahead: 0, yaw: 0, pitch: 0, zoom: 1 };

  constructor(readonly onPress: (action: Action) => void) {
    if (matchMedia('(pointer: coarse)').matches) setDevice('touch');
    this.#listenToKeys();
    this.#listenToDrags(element('canvas'));
    this.#listenToStick(element('stick'), element('knob'));
    for (const button of document.querySelectorAll<HTMLElement>('[data-action]')) this.#listenToButton(button);
    addEventListener('pointerdown', ({ pointerType }) => setDevice(pointerType === 'mouse' ? 'keyboard' : 'touch'));
    // A key that is let go elsewhere sends nothing here.
    addEventListener('blur', () => this.#releaseAll());
    document.addEventListener('visibilitychange', () => this.#releaseAll());
  }

  isHeld(action: Action): boolean {
    return (this.#counts.get(action) ?? 0) > 0;
  }

  poll(seconds: number): void {
    const { frame } = this;
    const gathered = this.#gathered;
    frame.right = gathered.right + this.#axis('right', 'left');
    frame.ahead = gathered.ahead + this.#axis('ahead', 'back');
    frame.yaw = gathered.yaw + STICK_RATE * seconds * this.#axis('lookLeft', 'lookRight');
    frame.pitch = gathered.pitch + STICK_RATE * seconds * this.#axis('lookDown', 'lookUp');
    frame.zoom = gathered.zoom;
    gathered.yaw = gathered.pitch = 0;
    gathered.zoom = 1;
    this.#pollGamepad(seconds);
  }

  #axis(positive: Action, negative: Action): number {
    return Number(this.isHeld(positive)) - Number(this.isHeld(negative));
  }

  #set(source: string, action: Action, down: boolean): void {
    if (down === this.#held.has(source)) return;
    if (down) this.#held.set(source, action);
    else this.#held.delete(source);
    this.#counts.set(action, (this.#counts.get(action) ?? 0) + (down ? 1 : -1));
    if (down) this.onPress(action);
  }

  #releaseAll(): void {
    this.#held.clear();
    this.#counts.clear();
    this.#gathered.right = this.#gathered.ahead = 0;
    element('knob').style.translate = '';
    for (const button of document.querySelectorAll('.held')) button.classList.remove('held');
  }

  #listenToKeys(): void {
    const actions: Partial<Record<string, Action>> = KEYS;
    addEventListener('keydown', (event) => {
      // On a Mac no key comes up while Command is down.
      if (event.metaKey) this.#releaseAll();
      const action = actions[event.code];
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      const inWidget = event.target instanceof Element && event.target.matches('button, input, select');
      if (inWidget && (!event.code.startsWith('Key') || event.target instanceof HTMLSelectElement)) return;
      if (inWidget) element('canvas').focus();
      event.preventDefault();
      setDevice('keyboard');
      this.#set(event.code, action, true);
    });
    addEventListener('keyup', ({ code }) => {
      const action = actions[code];
      if (action) this.#set(code, action, false);
    });
  }

  #listenToDrags(canvas: HTMLElement): void {
    const drag = { pointer: -1, x: 0, y: 0, travel: 0 };
    canvas.addEventListener('pointerdown', ({ pointerId, clientX, clientY }) => {
      canvas.setPointerCapture(pointerId);
      Object.assign(drag, { pointer: pointerId, x: clientX, y: clientY, travel: 0 });
    });
    canvas.addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
      if (pointerId !== drag.pointer) return;
      this.#gathered.yaw -= DRAG_RATE * (clientX - drag.x);
      this.#gathered.pitch += DRAG_RATE * (clientY - drag.y);
      Object.assign(drag, { x: clientX, y: clientY, travel: drag.travel + Math.hypot(clientX - drag.x, clientY - drag.y) });
    });
    canvas.addEventListener('lostpointercapture', ({ pointerId, pointerType }) => {
      if (pointerId !== drag.pointer) return;
      drag.pointer = -1;
      if (pointerType === 'mouse' && drag.travel < CLICK_SLOP) this.onPress('attack');
    });
    canvas.addEventListener('wheel', (event) => {
      this.#gathered.zoom *= 1.1 ** Math.sign(event.deltaY);
    }, { passive: true });
    element('game').addEventListener('contextmenu', (event) => {
      if (!element('panel').contains(event.target as Node)) event.preventDefault();
    });
  }

  #listenToStick(stick: HTMLElement, knob: HTMLElement): void {
    const tilt = (x: number, y: number): void => {
      const gain = gainOf(x, y);
      const length = Math.hypot(x, y);
      this.#gathered.right = x * gain;
      this.#gathered.ahead = -y * gain;
      this.#set('stick', 'sprint', length > SPRINT_REACH);
      knob.style.translate = `${80 * x / Math.max(length, 1)}% ${80 * y / Math.max(length, 1)}%`;
    };
    const follow = ({ pointerId, clientX, clientY }: PointerEvent): void => {
      const { left, top, width } = stick.getBoundingClientRect();
      const radius = 0.35 * width;
      if (stick.hasPointerCapture(pointerId)) tilt((clientX - left - width / 2) / radius, (clientY - top - width / 2) / radius);
    };
    stick.addEventListener('pointerdown', (event) => {
      stick.setPointerCapture(event.pointerId);
      follow(event);
    });
    stick.addEventListener('pointermove', follow);
    stick.addEventListener('lostpointercapture', () => tilt(0, 0));
  }

  #listenToButton(button: HTMLElement): void {
    const action = button.dataset.action as Action;
    const set = (down: boolean): void => {
      button.classList.toggle('held', down);
      this.#set(`touch ${action}`, action, down);
    };
    button.addEventListener('pointerdown', ({ pointerId }) => {
      button.setPointerCapture(pointerId);
      set(true);
    });
    button.addEventListener('lostpointercapture', () => set(false));
    // From a keyboard or a screen reader.
    button.addEventListener('click', ({ detail }) => {
      if (detail === 0) this.onPress(action);
    });
  }

  #pollGamepad(seconds: number): void {
    // A page that is not served securely may have no gamepads at all.
    const pad = navigator.getGamepads?.().find((each) => each?.connected && each.axes.length >= 4);
    for (let i = 0; i < BUTTONS.length; i++) {
      const action = BUTTONS[i];
      const down = pad?.buttons[i]?.pressed ?? false;
      if (action) this.#set(BUTTON_SOURCES[i], action, down);
      if (down) setDevice('gamepad');
    }
    if (!pad) return;
    const [x, y, lookX, lookY] = pad.axes;
    this.frame.right += x * gainOf(x, y);
    this.frame.ahead -= y * gainOf(x, y);
    this.frame.yaw -= STICK_RATE * seconds * lookX * gainOf(lookX, lookY);
    this.frame.pitch += STICK_RATE * seconds * lookY * gainOf(lookX, lookY);
    if (gainOf(x, y) > 0) setDevice('gamepad');
  }
}
