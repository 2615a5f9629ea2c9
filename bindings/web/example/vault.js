import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Scene, World, init } from 'traceur';
import { Avatar, FollowCamera, GameLoop, Mannequin, addMeshes } from 'traceur/three';

const [gltf] = await Promise.all([new GLTFLoader().loadAsync('level.glb'), init()]);
const level = new Scene();
addMeshes(level, gltf.scene);
const loop = new GameLoop(new World(level));
const hero = loop.world.spawn({ position: { x: 0, y: 0, z: 0 } });
hero.setInput({ move: { x: 0, z: 1 }, traverse: true });
loop.afterStep = () => (document.title = hero.view.state);

const avatar = loop.add(new Avatar(hero, new Mannequin()));
const scene = new THREE.Scene().add(gltf.scene, avatar.object, new THREE.HemisphereLight('white', 'grey', 3));
const follow = new FollowCamera(new THREE.PerspectiveCamera(55, 2), level, avatar);
const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector('canvas') });
const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  loop.advance(timer.update().getDelta());
  follow.follow(timer.getDelta());
  renderer.render(scene, follow.camera);
});
