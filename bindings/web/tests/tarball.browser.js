// Installs what `npm pack` makes in a fresh project outside the checkout, and runs it in each way that a user might.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, readFile, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import test, { after } from 'node:test';
import { fileURLToPath } from 'node:url';
import * as vite from 'vite';
import { withPage } from './chromium.js';
import { makeLevel, toGlb } from './support.js';

const source = fileURLToPath(new URL('..', import.meta.url));
const project = mkdtempSync(join(tmpdir(), 'traceur-'));
after(() => rmSync(project, { recursive: true }));
const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: 'utf8' }).trim();
const write = (name, content) => writeFileSync(join(project, name), content);
const locked = (name) => `${name}@${JSON.parse(readFileSync(join(source, 'package-lock.json'))).packages[`node_modules/${name}`].version}`;

write('package.json', '{ "type": "module" }');
run('npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', `./${run('npm', 'pack', '--silent', source)}`, locked('three'), locked('@types/three'));
const level = await toGlb(makeLevel().translateY(-50));
const head = '<!doctype html><link rel="icon" href="data:,"><canvas></canvas>';
const script = '<script type="module" src="./vault.js"></script>';
copyFileSync(join(source, 'example/vault.js'), join(project, 'vault.js'));
write('level.glb', level);
write('index.html', head + script);
write('plain.html', `${head}<script type="importmap">${JSON.stringify({ imports: {
  'three': './node_modules/three/build/three.module.js',
  'three/addons/': './node_modules/three/examples/jsm/',
  'traceur': './node_modules/traceur/dist/index.js',
  'traceur/three': './node_modules/traceur/dist/three/index.js',
} })}</script>${script}`);
write('falls.ts', `
  import { Scene, type State, World, init } from 'traceur';
  import type { Avatar } from 'traceur/three';
  await init();
  const world = new World(new Scene());
  const hero: Avatar['character'] = world.spawn();
  for (let tick = 0; tick < 20; tick++) world.step();
  const state: State = hero.view.state;
  // @ts-expect-error
  export const wrong = () => hero.setInput({ gait: 'fly' });
  (globalThis.postMessage ?? console.log)(state);`);

const vaults = (page) => page.waitForFunction(() => document.title === 'vault');

test('its types pass a strict compiler, and it runs in Node', () => {
  run(join(source, 'node_modules/.bin/tsc'), '--strict', '--target', 'es2022', '--module', 'nodenext', 'falls.ts');
  assert.equal(run(process.execPath, 'falls.js'), 'fall');
});

test('the example runs from a plain script on a plain server, and the core in a web worker', async (t) => {
  const types = { '.html': 'text/html', '.js': 'text/javascript' };
  const server = createServer((request, response) => readFile(join(project, new URL(request.url, 'file:').pathname), (error, bytes) => {
    response.writeHead(error ? 404 : 200, { 'content-type': types[extname(request.url)] ?? 'application/octet-stream' }).end(bytes);
  })).listen(0, '127.0.0.1');
  t.after(() => server.close());
  await once(server, 'listening');
  // A worker has no import map.
  write('worker.js', readFileSync(join(project, 'falls.js'), 'utf8').replace("'traceur'", "'./node_modules/traceur/dist/index.js'"));
  await withPage(`http://127.0.0.1:${server.address().port}/plain.html`, {}, async (page) => {
    await vaults(page);
    assert.equal(await page.evaluate(() => new Promise((resolve, reject) => {
      Object.assign(new Worker('worker.js', { type: 'module' }), { onmessage: ({ data }) => resolve(data), onerror: reject });
    })), 'fall');
  });
});

test('the example runs under Vite, in development and built', async (t) => {
  const address = { host: '127.0.0.1', port: 0 };
  const options = { root: project, logLevel: 'error', server: address, preview: address };
  await vite.build(options);
  write('dist/level.glb', level);
  const servers = [await vite.preview(options), await (await vite.createServer(options)).listen()];
  t.after(() => Promise.all(servers.map((server) => server.close())));
  for (const server of servers) await withPage(server.resolvedUrls.local[0], {}, vaults);
});
