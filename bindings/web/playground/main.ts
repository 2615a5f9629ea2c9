// Shows progress while the rest loads, and says why if it cannot run.
import { init } from 'traceur';
import { element, reasonOf, setText } from './dom.js';

const text = element('loading-text');
const progress = element<HTMLProgressElement>('progress');

async function start(): Promise<void> {
  const context = element<HTMLCanvasElement>('canvas').getContext('webgl2', { antialias: true, alpha: false });
  if (!context) throw new Error('It needs WebGL 2, which this browser lacks or has switched off.');
  const [{ App }] = await Promise.all([import('./app.js'), init({
    onProgress(loaded, total) {
      setText(text, `Loading… ${(loaded / 1e6).toFixed(1)} MB`);
      if (total > 0) progress.value = loaded / total;
    },
  })]);
  new App(context, fail).start();
  element('game').inert = false;
  element('loading').hidden = true;
  element('canvas').focus();
}

function fail(error: unknown): void {
  setText(text, `The playground cannot run. ${reasonOf(error)}`);
  progress.hidden = element('game').inert = true;
  element('loading').hidden = false;
}

start().catch(fail);
