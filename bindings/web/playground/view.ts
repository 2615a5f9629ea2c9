// The renderer, the sky and the sun. Lengths are in metres.
import {
  CanvasTexture, DirectionalLight, EquirectangularReflectionMapping, Fog, HemisphereLight, NeutralToneMapping, PerspectiveCamera,
  SRGBColorSpace, Scene, Vector3, WebGLRenderer,
} from 'three';

const HORIZON = '#d9e6f0';
const SHADOW_REACH = 26;
const SHADOW_TEXELS = 2048;
const TO_SUN = new Vector3(26, 48, -30);
/** Degrees, down the picture and across it. A phone that is held upright needs the second. */
const FIELD_OF_VIEW = 55;
const LEAST_WIDTH_OF_VIEW = 46;

function sky(): CanvasTexture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 256, height: 128 });
  const pen = canvas.getContext('2d')!;
  const gradient = pen.createLinearGradient(0, 0, 0, 64);
  gradient.addColorStop(0, '#3f7fd0');
  gradient.addColorStop(0.7, '#8dbbea');
  gradient.addColorStop(1, HORIZON);
  pen.fillStyle = gradient;
  pen.fillRect(0, 0, 256, 128);
  return Object.assign(new CanvasTexture(canvas), { mapping: EquirectangularReflectionMapping, colorSpace: SRGBColorSpace });
}

export class View {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 0.1, 600);
  readonly #renderer: WebGLRenderer;
  readonly #sun = new DirectionalLight(0xfff1dc, 2.9);
  #resolution = 1;

  constructor(context: WebGL2RenderingContext) {
    this.#renderer = new WebGLRenderer({ canvas: context.canvas, context });
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.toneMapping = NeutralToneMapping;
    const { shadow } = this.#sun;
    shadow.mapSize.setScalar(SHADOW_TEXELS);
    shadow.normalBias = 0.04;
    shadow.radius = 1.5;
    Object.assign(shadow.camera, { left: -SHADOW_REACH, right: SHADOW_REACH, top: SHADOW_REACH, bottom: -SHADOW_REACH, far: 130 });
    this.#sun.position.copy(TO_SUN);
    shadow.camera.position.copy(TO_SUN);
    shadow.camera.lookAt(0, 0, 0);
    this.scene.background = sky();
    this.scene.fog = new Fog(HORIZON, 35, 220);
    this.scene.add(this.#sun, this.#sun.target, new HemisphereLight(0xe4eeff, 0xa69d8c, 1.9));
    addEventListener('resize', () => this.#resize());
  }

  /** `resolution` is a share of the screen's pixels along each side. */
  configure(shadows: boolean, resolution: number): void {
    this.#sun.castShadow = shadows;
    this.#resolution = resolution;
    this.#resize();
  }

  /** Shadows are cast round `centre`. */
  render(centre: Vector3): void {
    // Moving by whole texels keeps their edges still.
    const { quaternion } = this.#sun.shadow.camera;
    const texel = 2 * SHADOW_REACH / SHADOW_TEXELS;
    const { position } = this.#sun.target;
    position.copy(centre).applyQuaternion(quaternion.conjugate()).divideScalar(texel).round().multiplyScalar(texel);
    position.applyQuaternion(quaternion.conjugate());
    this.#sun.position.addVectors(position, TO_SUN);
    this.#renderer.render(this.scene, this.camera);
  }

  #resize(): void {
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2) * this.#resolution);
    this.#renderer.setSize(innerWidth, innerHeight, false);
    this.camera.aspect = innerWidth / innerHeight;
    const upright = 2 * Math.atan(Math.tan(LEAST_WIDTH_OF_VIEW * Math.PI / 360) / this.camera.aspect) * 180 / Math.PI;
    this.camera.fov = Math.max(FIELD_OF_VIEW, upright);
    this.camera.updateProjectionMatrix();
  }
}
