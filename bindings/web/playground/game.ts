// One level in play: the hero, the enemies and the crowd. It knows nothing of the page.
import { Box3, Group } from 'three';
import { type Body, type Character, Crowd, Scene, Tree, Weapon, World, enums } from 'traceur';
import { Avatar, type CharacterModel, GameLoop, Mannequin, addMeshes, moveBody, trianglesOf } from 'traceur/three';
import { History } from './history.js';
import type { Level, Station } from './level.js';
import { Arrows, HealthBar, WEAPONS } from './props.js';
import { findHeading, findStart, floorsAt, tagUndersides } from './start.js';

export const TICK_RATE = 60;
/** Ticks from a death to the restart, and for which a runner keeps its heading. */
const RESTART_DELAY = 2.5 * TICK_RATE;
const HEADING_TICKS = 3 * TICK_RATE;
/** Radians. Multiples of it never line up. */
const GOLDEN_ANGLE = 2.399963;
/** Metres from the station, beyond which a runner turns back. */
const CROWD_RANGE = 22;
/** The hero is heard so often, within so many metres, above so many metres a second. */
const NOISE_TICKS = TICK_RATE / 2;
const NOISE_RADIUS = 12;
const QUIET_SPEED = 2.5;

const runnerInput = { move: { x: 0, z: 0 }, traverse: true };

/** Every game shares them. */
export class Definitions {
  readonly weapons = enums.weaponKind.map((kind) => new Weapon({ kind }));
  readonly trees = { melee: new Tree({ builtIn: 'melee' }), ranged: new Tree({ builtIn: 'ranged' }) };
  readonly enemyModel = new Mannequin({ tint: 0xff5f52 });
  readonly runnerModel = new Mannequin({ tint: 0x86c5ff });
}

export class Game {
  readonly object = new Group();
  readonly scene = new Scene();
  readonly world: World;
  readonly loop: GameLoop;
  readonly hero: Avatar;
  readonly stations: Station[];
  enemies: { avatar: Avatar; bar: HealthBar }[] = [];
  station = 0;
  /** Milliseconds that a step takes, smoothed. */
  tickCost = 0;
  /** The hero's input is given in the first, and events are read in the second. The third follows a restart. */
  beforeStep?: () => void;
  afterStep?: () => void;
  onRestart?: (station: Station) => void;
  readonly #bodies: Body[];
  readonly #history = new History();
  readonly #arrows = new Arrows();
  readonly #runners: Avatar[] = [];
  #crowd: Crowd;
  #deadTicks = 0;
  #stepBegan = 0;
  #posingOnly = false;

  /** It throws if the level cannot be played. */
  constructor(readonly level: Level, model: CharacterModel, readonly definitions: Definitions) {
    try {
      const triangles = trianglesOf(level.solid);
      if (triangles.indices.length === 0) throw new Error('it has no triangles');
      this.scene.addBody(tagUndersides(triangles));
      this.stations = level.stations.length > 0 ? level.stations : [this.#findStation()];
      for (const platform of level.platforms) platform.place(0);
      this.#bodies = level.platforms.map(({ mesh }) => addMeshes(this.scene, mesh, { movable: true }));
      this.world = new World(this.scene, { tickRate: TICK_RATE, killDepth: 10 });
    } catch (error) {
      this.scene.dispose();
      throw error;
    }
    this.loop = new GameLoop(this.world, TICK_RATE);
    this.#crowd = new Crowd(this.world, [], 0);
    try {
      for (const path of level.paths) this.world.addPath(path);
      for (const volume of level.volumes) this.world.addVolume(volume);
      const { start, yaw } = this.stations[0];
      const options = { position: start, yaw, team: 'player', weapons: definitions.weapons, animations: model.animations };
      this.hero = this.#show(this.world.spawn(options), model, true);
    } catch (error) {
      this.dispose();
      throw error;
    }
    this.loop.beforeStep = () => this.#beforeStep();
    this.loop.afterStep = () => this.#afterStep();
    this.object.add(this.#arrows);
  }

  get runnerCount(): number {
    return this.#runners.length;
  }

  /** Puts the hero at a station, whole again, and starts the fight afresh. */
  goTo(station: number): void {
    this.station = (station + this.stations.length) % this.stations.length;
    const { start, yaw } = this.stations[this.station];
    this.hero.character.teleport(start, yaw);
    this.hero.character.heal(this.hero.character.view.fullHealth);
    for (const { avatar } of this.enemies) this.#remove(avatar);
    this.enemies = this.level.enemies.map(({ tree, position, yaw: facing, patrol }) => {
      const character = this.world.spawn({ position, yaw: facing, team: 'enemy' });
      character.setBehavior({ tree: this.definitions.trees[tree], patrol, loop: true });
      const enemy = { avatar: this.#show(character, this.definitions.enemyModel, true), bar: new HealthBar() };
      enemy.avatar.object.add(enemy.bar);
      return enemy;
    });
    const runners = this.runnerCount;
    this.setRunnerCount(0);
    this.setRunnerCount(runners);
    this.onRestart?.(this.stations[this.station]);
  }

  /** There are fewer if the level has no room for them. */
  setRunnerCount(count: number): void {
    while (this.#runners.length > count) this.#remove(this.#runners.pop()!);
    const { start } = this.stations[this.station];
    for (let i = this.#runners.length; this.#runners.length < count && i < 8 * count; i++) {
      const radius = 3 + 0.9 * Math.sqrt(i);
      const [x, z] = [start.x + radius * Math.sin(i * GOLDEN_ANGLE), start.z + radius * Math.cos(i * GOLDEN_ANGLE)];
      const [position] = floorsAt(this.scene, x, z, start.y + 4, start.y - 4);
      if (!position) continue;
      this.#runners.push(this.#show(this.world.spawn({ position, team: 'player' }), this.definitions.runnerModel, false));
    }
    this.#crowd.dispose();
    this.#crowd = new Crowd(this.world, this.#runners.map(({ character }) => character), 0);
    // Earlier snapshots have other characters than those that are drawn.
    this.#history.clear();
    this.#posingOnly = true;
    this.loop.step();
    this.#posingOnly = false;
  }

  rewind(ticks: number): void {
    const snapshot = this.#history.backTo(this.world.tick - 1 - ticks);
    if (!snapshot) return;
    this.#placePlatforms(snapshot.tick);
    this.world.load(snapshot.bytes);
    // A snapshot has no poses, so one tick makes them.
    this.#posingOnly = true;
    this.loop.step();
    this.#posingOnly = false;
  }

  advance(seconds: number): void {
    this.loop.advance(seconds);
    const lag = (1 - this.loop.blend) / TICK_RATE;
    this.#arrows.update(this.world, lag);
    for (const platform of this.level.platforms) platform.place(this.world.tick / TICK_RATE - lag);
    for (const { avatar, bar } of this.enemies) {
      const { health, fullHealth } = avatar.character.view;
      bar.show(health / fullHealth);
    }
  }

  dispose(): void {
    this.object.removeFromParent();
    for (const each of [this.#arrows, this.#crowd, this.loop, this.world, this.scene]) each.dispose();
  }

  #findStation(): Station {
    const start = findStart(this.scene, new Box3().setFromObject(this.level.solid));
    return { name: 'Start', start, yaw: findHeading(this.scene, start) };
  }

  #show(character: Character, model: CharacterModel, armed: boolean): Avatar {
    const avatar = this.loop.add(new Avatar(character, model));
    if (armed) for (const [name, mesh] of Object.entries(WEAPONS)) avatar.setWeapon(name, mesh.clone());
    this.object.add(avatar.object);
    return avatar;
  }

  #remove(avatar: Avatar): void {
    this.loop.remove(avatar);
    avatar.character.remove();
  }

  #placePlatforms(tick: number): void {
    for (let i = 0; i < this.#bodies.length; i++) {
      this.level.platforms[i].place(tick / TICK_RATE);
      moveBody(this.#bodies[i], this.level.platforms[i].mesh);
    }
  }

  #beforeStep(): void {
    const { tick } = this.world;
    this.#placePlatforms(tick + 1);
    if (!this.#posingOnly) this.beforeStep?.();
    const { start } = this.stations[this.station];
    for (let i = 0; i < this.#runners.length; i++) {
      const { character, appearance: { position } } = this.#runners[i];
      // They turn on different ticks, and at once when they are stuck.
      if ((tick + 7 * i) % HEADING_TICKS !== 0 && this.#crowd.view(i).state !== 'idle') continue;
      if (character.view.state === 'dead') character.teleport(start);
      const strayed = Math.hypot(position.x - start.x, position.z - start.z) > CROWD_RANGE;
      const heading = strayed ? Math.atan2(start.x - position.x, start.z - position.z) : GOLDEN_ANGLE * (i + (tick >> 5));
      runnerInput.move.x = Math.sin(heading);
      runnerInput.move.z = Math.cos(heading);
      this.#crowd.setInput(i, runnerInput);
    }
    this.#crowd.send();
    this.#stepBegan = performance.now();
  }

  #afterStep(): void {
    this.tickCost += 0.05 * (performance.now() - this.#stepBegan - this.tickCost);
    this.#crowd.read();
    if (this.#posingOnly) return;
    this.afterStep?.();
    this.#history.record(this.world);
    this.#deadTicks = this.hero.character.view.state === 'dead' ? this.#deadTicks + 1 : 0;
    if (this.#deadTicks === RESTART_DELAY) this.goTo(this.station);
    if (this.world.tick % NOISE_TICKS === 0) this.#makeNoise();
  }

  /** Enemies see only a few metres, so they also hear a hero who runs or fights. */
  #makeNoise(): void {
    const { character: source } = this.hero;
    const { position: place, velocity, action } = source.view;
    if (action !== 'attack' && Math.hypot(velocity.x, velocity.z) <= QUIET_SPEED) return;
    this.world.makeNoise({ place, source, radius: NOISE_RADIUS, muffled: 1 });
  }
}
