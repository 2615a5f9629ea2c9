import type { Object3D } from 'three';
import type { PathOptions, Point, VolumeOptions } from 'traceur';

export interface Station {
  name: string;
  start: Point;
  yaw: number;
}

export interface Enemy {
  tree: 'melee' | 'ranged';
  position: Point;
  yaw: number;
  patrol: Point[];
}

/** A mesh that moves, and where it is after so many seconds. */
export interface Platform {
  mesh: Object3D;
  place(seconds: number): void;
}

export interface Level {
  name: string;
  /** What collides and stands still. */
  solid: Object3D;
  /** All that is drawn, with `solid` and the platforms. */
  object: Object3D;
  /** With none, the game finds a place to start. */
  stations: Station[];
  paths: PathOptions[];
  volumes: VolumeOptions[];
  platforms: Platform[];
  enemies: Enemy[];
}
