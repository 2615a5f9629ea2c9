// The user's own models: choosing, dropping, reading and freeing them. Nothing is fetched for a file, or sent.
import { type Light, LoadingManager, type Mesh, type MeshStandardMaterial, type Object3D, Texture } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader, DRACO_GLTF_CONFIG } from 'three/addons/loaders/DRACOLoader.js';
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { element } from './dom.js';

export type Role = 'level' | 'character';

const MOST_BYTES = 512e6;
const draco = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG);

/** A dropped file has no role: its content decides. */
export function listenForFiles(open: (file: File, role?: Role) => void): void {
  const picker = element<HTMLInputElement>('file');
  let chosen: Role = 'level';
  for (const role of ['level', 'character'] as const) {
    element(`choose-${role}`).addEventListener('click', () => {
      chosen = role;
      picker.click();
    });
  }
  picker.addEventListener('change', () => {
    if (picker.files?.[0]) open(picker.files[0], chosen);
    picker.value = '';
  });
  const zone = element('drop-zone');
  addEventListener('dragover', (event) => {
    event.preventDefault();
    zone.hidden = !event.dataTransfer?.types.includes('Files');
  });
  addEventListener('dragleave', ({ relatedTarget }) => {
    if (!relatedTarget) zone.hidden = true;
  });
  addEventListener('drop', (event) => {
    event.preventDefault();
    zone.hidden = true;
    for (const file of event.dataTransfer?.files ?? []) open(file);
  });
}

export async function readModel(file: File): Promise<GLTF> {
  if (file.size > MOST_BYTES) throw new Error(`it is over ${MOST_BYTES / 1e6} MB`);
  const bytes = await file.arrayBuffer();
  const start = new TextDecoder().decode(bytes.slice(0, 64));
  if (!/^(glTF|\s*\{)/.test(start)) throw new Error('it is not a GLB or a glTF');
  if (start.startsWith('glTF') && (bytes.byteLength < 20 || new DataView(bytes).getUint32(8, true) > bytes.byteLength)) {
    throw new Error('it is cut short');
  }
  const gltf = await new GLTFLoader(new LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    throw new Error(`it needs another file, "${url.slice(0, 80)}". Export it as one GLB`);
  })).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder).parseAsync(bytes, '');
  if (!gltf.scene) throw new Error('it has no scene');
  gltf.scene.traverse((node) => {
    if ((node as Light).isLight) node.visible = false;
    node.castShadow = node.receiveShadow = true;
    // With nothing to reflect, metal would be black.
    for (const material of materialsOf(node)) material.metalness = Math.min(material.metalness ?? 0, 0.2);
  });
  return gltf;
}

/** A level may have a few skinned things in it, so it is a character only if most of it is skinned. */
export function roleOf({ scene }: GLTF): Role {
  let balance = 0;
  scene.traverse((node) => {
    if (!(node as Mesh).isMesh) return;
    let onBone = 'isSkinnedMesh' in node;
    node.traverseAncestors((ancestor) => (onBone ||= 'isBone' in ancestor));
    balance += (onBone ? 1 : -1) * ((node as Mesh).geometry.attributes.position?.count ?? 0);
  });
  return balance > 0 ? 'character' : 'level';
}

function materialsOf(node: Object3D): MeshStandardMaterial[] {
  return [(node as Mesh).material ?? []].flat() as MeshStandardMaterial[];
}

/** Frees what the graphics card holds of it. */
export function unload(object: Object3D): void {
  object.traverse((node) => {
    (node as Partial<Mesh>).geometry?.dispose();
    for (const material of materialsOf(node)) {
      for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
      material.dispose();
    }
  });
}
