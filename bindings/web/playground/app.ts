// Joins the game to the page: the frame loop, the menu, and changing the level or the character.
import type { Object3D } from 'three';
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js';
import { type CharacterModel, DebugLines, Mannequin, Model, guessClips } from 'traceur/three';
import { type Action, Controls } from './controls.js';
import { makeCourse } from './course.js';
import { element, reasonOf, setText, tell } from './dom.js';
import { type Role, listenForFiles, readModel, roleOf, unload } from './files.js';
import { Definitions, Game, TICK_RATE } from './game.js';
import { INTERVAL } from './history.js';
import { Hud } from './hud.js';
import type { Level } from './level.js';
import { Player } from './player.js';
import { Settings } from './settings.js';
import { View } from './view.js';

const SLOW_MOTION = 0.25;
/** Seconds. */
const LONGEST_FRAME = 0.1;
const REWIND_STEP = 2;

interface Hero {
  name: string;
  model: CharacterModel;
  source?: Object3D;
}

export class App {
  readonly #view: View;
  readonly #definitions = new Definitions();
  readonly #course = makeCourse();
  readonly #mannequin: Hero = { name: 'Mannequin', model: new Mannequin() };
  readonly #controls = new Controls((action) => this.#press(action));
  readonly #settings = new Settings(() => this.#applySettings());
  readonly #hud = new Hud();
  readonly #lines = new DebugLines();
  #hero = this.#mannequin;
  #player: Player;
  #paused = false;
  #slow = false;
  /** Ticks of rewinding that are owed. */
  #rewound = 0;
  /** Milliseconds; or null on the first frame after the tab was hidden. */
  #lastFrame: number | null = null;
  /** Files are opened in the order in which they came. */
  #opening = Promise.resolve();

  constructor(context: WebGL2RenderingContext, readonly fail: (error: unknown) => void) {
    this.#view = new View(context);
    this.#view.scene.add(this.#lines);
    this.#player = this.#begin(new Game(this.#course, this.#hero.model, this.#definitions), 0);
  }

  start(): void {
    this.#settings.restore();
    this.#listenToMenu();
    listenForFiles((file, role) => {
      this.#opening = this.#opening.then(() => this.#open(file, role));
    });
    document.addEventListener('visibilitychange', () => (this.#lastFrame = null));
    tell('Run at the box, and hold parkour. The menu takes a GLB of your own.');
    requestAnimationFrame(this.#onFrame);
  }

  readonly #onFrame = (now: number): void => {
    try {
      this.#frame(Math.min(Math.max(now - (this.#lastFrame ?? now), 0) / 1000, LONGEST_FRAME));
      this.#lastFrame = now;
      requestAnimationFrame(this.#onFrame);
    } catch (error) {
      this.fail(error);
      throw error;
    }
  };

  #frame(seconds: number): void {
    this.#controls.poll(seconds);
    const { game, camera } = this.#player;
    const { yaw, pitch, zoom } = this.#controls.frame;
    const { look_speed: speed, invert_look: inverted } = this.#settings.values;
    camera.orbit(yaw * speed, pitch * speed * (inverted ? -1 : 1));
    camera.zoom(zoom);
    const rewinding = this.#controls.isHeld('rewind');
    if (rewinding && (this.#rewound += 2 * seconds * TICK_RATE) >= INTERVAL) {
      this.#rewind(this.#rewound);
      this.#rewound = 0;
    }
    game.advance(this.#paused || rewinding ? 0 : seconds * (this.#slow ? SLOW_MOTION : 1));
    camera.follow(seconds);
    const { overlays } = this.#hud;
    if (overlays.length > 0) {
      game.hero.character.draw(overlays);
      for (const { avatar } of game.enemies) avatar.character.draw(overlays);
    }
    this.#lines.update(game.world);
    this.#hud.update(this.#player, seconds);
    setText(element('time-state'), rewinding ? 'Rewinding' : this.#paused ? 'Paused' : this.#slow ? 'Slow motion' : '');
    this.#view.render(game.hero.object.position);
  }

  #rewind(ticks: number): void {
    this.#player.game.rewind(ticks);
    // A snapshot has the settings of its own time.
    this.#player.game.hero.character.setSettings(this.#settings.tuning);
  }

  #press(action: Action): void {
    const { game } = this.#player;
    if (action === 'previous' || action === 'next') game.goTo(game.station + (action === 'next' ? 1 : -1));
    else if (action === 'restart') game.goTo(game.station);
    else if (action === 'overlays') this.#hud.toggleOverlays();
    else if (action === 'pause') element('pause').setAttribute('aria-pressed', String((this.#paused = !this.#paused)));
    else if (!this.#paused) this.#player.press(action);
  }

  #applySettings(): void {
    this.#player.game.hero.character.setSettings(this.#settings.tuning);
    this.#view.configure(this.#settings.values.shadows > 0, this.#settings.values.resolution);
  }

  #listenToMenu(): void {
    const on = (id: string, type: string, listener: () => void): void => element(id).addEventListener(type, listener);
    const showMenu = (shown: boolean): void => {
      element('panel').hidden = !shown;
      element('menu').setAttribute('aria-expanded', String(shown));
    };
    for (const action of ['previous', 'next', 'pause'] as const) on(action, 'click', () => this.#press(action));
    for (const button of document.querySelectorAll<HTMLElement>('[data-weapon]')) {
      button.addEventListener('click', () => this.#press(button.dataset.weapon as Action));
    }
    on('menu', 'click', () => showMenu(Boolean(element('panel').hidden)));
    on('slow', 'click', () => element('slow').setAttribute('aria-pressed', String((this.#slow = !this.#slow))));
    on('rewind', 'click', () => this.#rewind(REWIND_STEP * TICK_RATE));
    on('built-in', 'click', () => this.#change(this.#course, this.#mannequin));
    on('crowd', 'input', () => this.#player.game.setRunnerCount(element<HTMLInputElement>('crowd').valueAsNumber));
    // After a click the keys go back to the game. One who came by Tab keeps the focus until Escape.
    let byPointer = false;
    on('station', 'change', () => {
      this.#player.game.goTo(element<HTMLSelectElement>('station').selectedIndex);
      if (byPointer) element('canvas').focus();
    });
    addEventListener('pointerdown', () => (byPointer = true));
    addEventListener('click', ({ target }) => {
      if (byPointer && target instanceof Element && target.closest('button, input')) element('canvas').focus();
    });
    addEventListener('keydown', ({ code }) => {
      byPointer = false;
      if (code !== 'Escape') return;
      showMenu(false);
      element('canvas').focus();
    });
  }

  #begin(game: Game, station: number): Player {
    const player = new Player(game, this.#controls, this.#view.camera);
    const select = element<HTMLSelectElement>('station');
    select.replaceChildren(...game.stations.map(({ name }) => new Option(name)));
    game.beforeStep = () => player.giveInput();
    game.afterStep = () => this.#hud.readEvents(player);
    game.onRestart = ({ yaw }) => {
      player.camera.cut(yaw);
      select.selectedIndex = game.station;
    };
    game.goTo(station);
    game.setRunnerCount(element<HTMLInputElement>('crowd').valueAsNumber);
    this.#view.scene.add(game.object.add(game.level.object));
    setText(element('level-name'), game.level.name);
    setText(element('character-name'), this.#hero.name);
    return player;
  }

  /** If it throws, the old game goes on. */
  #change(level: Level, hero: Hero): void {
    const game = new Game(level, hero.model, this.#definitions);
    const { game: old, camera } = this.#player;
    const oldHero = this.#hero;
    this.#hero = hero;
    this.#player = this.#begin(game, level === old.level ? old.station : 0);
    this.#applySettings();
    camera.dispose();
    old.dispose();
    if (old.level !== level && old.level !== this.#course) unload(old.level.object);
    if (oldHero !== hero && oldHero.source) {
      oldHero.model.dispose();
      unload(oldHero.source);
    }
  }

  async #open(file: File, role?: Role): Promise<void> {
    const { name } = file;
    tell(`Opening ${name}…`);
    try {
      const gltf = await readModel(file);
      if ((role ?? roleOf(gltf)) === 'character') {
        this.#wear(name, gltf);
      } else {
        this.#change({ name, solid: gltf.scene, object: gltf.scene, stations: [], paths: [], volumes: [], platforms: [], enemies: [] }, this.#hero);
        tell(`Playing on ${name}.`);
      }
    } catch (error) {
      tell(`Could not open ${name}: ${reasonOf(error)}`, true);
    }
  }

  #wear(name: string, { scene, animations }: GLTF): void {
    const clips = guessClips(animations);
    let note = Object.keys(clips).length > 0 ? `its own clips for ${Object.keys(clips).join(', ')}` : 'the built-in clips';
    let model: Model;
    try {
      model = new Model(scene, { clips });
    } catch (error) {
      model = new Model(scene);
      note = `the built-in clips, since its own were refused: ${reasonOf(error)}`;
    }
    try {
      this.#change(this.#player.game.level, { name, model, source: scene });
    } catch (error) {
      model.dispose();
      throw error;
    }
    tell(`Playing as ${name}, with ${note}.`);
  }
}
