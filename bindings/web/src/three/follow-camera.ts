import type { Object3D } from 'three';
import { Camera, type CameraOptions, type Scene, type Viewpoint } from '../index.js';
import type { Avatar } from './avatar.js';

/** Moves a three.js camera behind an avatar, and keeps it out of the level. */
export class FollowCamera extends Camera {
  /** As the last follow() left it. */
  viewpoint: Viewpoint | undefined;
  #jumps: number;

  constructor(readonly camera: Object3D, readonly level: Scene, public avatar: Avatar, options: CameraOptions = {}) {
    super(options);
    this.#jumps = avatar.jumps;
    this.cut(avatar.appearance.yaw);
  }

  /** Starts afresh, looking along `yaw`. After a teleport it does so by itself, and keeps its heading. */
  override cut(yaw: number): void {
    super.cut(yaw);
    if (this.viewpoint) this.viewpoint.yaw = yaw;
  }

  /** Call it on each frame, after the avatar's update. */
  follow(seconds: number): void {
    if (this.#jumps !== this.avatar.jumps) this.cut(this.viewpoint?.yaw ?? this.avatar.appearance.yaw);
    this.#jumps = this.avatar.jumps;
    const { eye, target } = (this.viewpoint = this.update(this.level, this.avatar.appearance, seconds, this.viewpoint));
    this.camera.position.copy(eye);
    this.camera.lookAt(target.x, target.y, target.z);
  }
}
