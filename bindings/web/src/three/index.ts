// Traceur for three.js. docs/guides/web.md is the guide.
export { Avatar } from './avatar.js';
export { type ClipSet, bakeClips, guessClips } from './clips.js';
export { DebugLines } from './debug-lines.js';
export { FollowCamera } from './follow-camera.js';
export { GameLoop } from './game-loop.js';
export { type MeshFilter, type Triangles, addMeshes, moveBody, trianglesOf } from './level.js';
export { Mannequin } from './mannequin.js';
export { type CharacterModel, Model, type ModelOptions } from './model.js';
