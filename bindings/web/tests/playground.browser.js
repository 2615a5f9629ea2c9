// Plays the built playground as a user would, and reads only what the page shows.
import assert from 'node:assert/strict';
import test, { after } from 'node:test';
import { fileURLToPath } from 'node:url';
import { init } from 'traceur';
import { preview } from 'vite';
import { withPage } from './chromium.js';
import { cuboid, makeCharacter, makeLevel, toGlb } from './support.js';

await init();
const server = await preview({ root: fileURLToPath(new URL('../playground', import.meta.url)), preview: { port: 0 } });
after(() => server.close());
const [url] = server.resolvedUrls.local;

// Drawing in software is slow.
const lowDetail = () => (localStorage['traceur-playground'] ??= '{"shadows":0,"resolution":0.25}');
const playing = (options, use) => withPage(url, { before: lowDetail, ...options }, async (page) => {
  await shows(page, 'state', /idle/);
  await use(page);
});
const position = async (page) => (await page.textContent('#position')).split(',').map(Number);
const passes = (page, z) => page.waitForFunction((z) => document.getElementById('position').textContent.split(',')[2] > z, z);
const frames = (page, count) => page.evaluate(async (count) => {
  while (count-- > 0) await new Promise(requestAnimationFrame);
}, count);

async function shows(page, id, pattern) {
  await page.waitForFunction(([id, source]) => new RegExp(source).test(document.getElementById(id).textContent), [id, pattern.source])
    .catch(async () => assert.match(await page.textContent(`#${id}`), pattern));
}

async function holding(page, keys, meanwhile) {
  for (const key of keys) await page.keyboard.down(key);
  await meanwhile();
  for (const key of keys) await page.keyboard.up(key);
}

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(([name, base64]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
    return transfer;
  }, [name, Buffer.from(bytes).toString('base64')]);
  await page.dispatchEvent('#canvas', 'drop', { dataTransfer });
}

test('keys vault the first box; rewind, pause and a lost focus work', () => playing({}, async (page) => {
  await holding(page, ['w'], () => page.locator('#prompt').waitFor());
  await holding(page, ['w', 'Space'], () => passes(page, 2));
  await shows(page, 'last-move', /^vault$/);
  await holding(page, ['t'], () => shows(page, 'position', /, -\d\.\d+$/));

  await page.keyboard.press('r');
  await page.keyboard.down('s');
  await shows(page, 'state', /move/);
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await shows(page, 'state', /idle/);
  await page.keyboard.up('s');

  await page.keyboard.press('p');
  await frames(page, 12);
  const paused = await position(page);
  await holding(page, ['w'], () => frames(page, 20));
  assert.deepEqual(await position(page), paused);
}));

test('a refusal is explained, enemies fight, and the crowd and the overlays run', () => playing({}, async (page) => {
  await page.selectOption('#station', 'Refused');
  await page.focus('#canvas');
  await holding(page, ['w', 'Space'], () => shows(page, 'refusal', /^no .*room/));
  await page.selectOption('#station', 'Arena');
  await page.focus('#canvas');
  for (const [key, weapon] of [['3', 'Warp'], ['2', 'Bow'], ['1', 'Sword']]) {
    await shows(page, 'state', /idle/);
    await page.keyboard.press(key);
    await page.getByRole('button', { name: weapon, pressed: true }).waitFor();
  }
  await page.keyboard.press('o');
  const [, , gate] = await position(page);
  await holding(page, ['w', 'Space'], () => passes(page, gate + 8));
  await page.waitForFunction(() => document.getElementById('health').value < 1);
  await page.getByRole('button', { name: 'Menu' }).click();
  await page.getByLabel('Runners').fill('20');
  await shows(page, 'cost', /^\d+\.\d+ ms for 25 posed$/);
}));

test('settings are changed from the keyboard, kept over a reload, and reset', () => playing({}, async (page) => {
  const speed = page.getByLabel('Run speed');
  await page.getByRole('button', { name: 'Menu' }).press('Enter');
  const preset = await speed.inputValue();
  await speed.press('ArrowLeft');
  const changed = await speed.inputValue();
  assert.ok(Number(changed) < Number(preset));
  await page.reload();
  await page.getByRole('button', { name: 'Menu' }).click();
  assert.equal(await speed.inputValue(), changed);
  assert.deepEqual(await page.$$eval('button, input, select, meter', (all) => (
    all.filter((each) => !each.ariaLabel && !each.labels.length && !each.textContent).map((each) => each.outerHTML))), []);
  await page.getByRole('button', { name: 'Reset settings' }).click();
  assert.equal(await speed.inputValue(), preset);
}));

test('two fingers move and vault on a phone', () => playing({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true }, async (page) => {
  const middle = async (selector, id) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    assert.ok(x >= 0 && x + width <= 360);
    return { x: x + width / 2, y: y + height / 2, id };
  };
  const [stick, button] = [await middle('#stick', 0), await middle('[data-action=traverse]', 1)];
  await middle('#menu');
  const screen = await page.context().newCDPSession(page);
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [stick, button] });
  await screen.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ ...stick, y: stick.y - 50 }, button] });
  await passes(page, 2);
  await shows(page, 'last-move', /^vault$/);
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await shows(page, 'state', /idle/);
}));

test('a gamepad vaults', () => playing({}, async (page) => {
  await page.evaluate(() => (navigator.getGamepads = () => [null, { connected: true, axes: [0, -1, 0.1, 0], buttons: [{ pressed: true }] }]));
  await shows(page, 'last-move', /^vault$/);
  assert.ok(await page.getByRole('list', { name: 'Gamepad' }).isVisible());
}));

test('a dropped level and rig are played, and a bad file leaves them in place', () => playing({}, async (page) => {
  const level = await toGlb(makeLevel());
  const name = '<img src=x onerror=alert(1)>.glb';
  await drop(page, name, level);
  await shows(page, 'position', /, 50\.0\d, /);
  const { scene, animations } = makeCharacter();
  await drop(page, 'hero.glb', await toGlb(scene, animations));
  await shows(page, 'message', /Playing as hero.glb, with its own clips for idle/);

  const linked = { asset: { version: '2.0' }, scenes: [{ nodes: [0] }], nodes: [{ mesh: 0 }], meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }], bufferViews: [{ buffer: 0, byteLength: 36 }], buffers: [{ uri: 'mesh.bin', byteLength: 36 }] };
  for (const [file, bytes, reason] of [
    ['notes.txt', 'hello', /notes.txt: it is not a GLB/],
    ['half.glb', level.subarray(0, 900), /half.glb: it is cut short/],
    ['linked.gltf', JSON.stringify(linked), /needs another file, "mesh.bin"/],
    ['steep.glb', await toGlb(cuboid(9, 9, 9).rotateX(Math.PI / 4)), /no level floor/],
  ]) {
    await drop(page, file, bytes);
    await shows(page, 'message', reason);
  }
  await page.getByRole('button', { name: 'Menu' }).click();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByRole('button', { name: 'Character…' }).click()]);
  await chooser.setFiles({ name: 'level.glb', mimeType: 'model/gltf-binary', buffer: level });
  await shows(page, 'message', /no skinned mesh/);
  assert.deepEqual([await page.textContent('#level-name'), await page.textContent('#character-name')], [name, 'hero.glb']);
  assert.equal(await page.locator('img').count(), 0);
  await holding(page, ['w', 'Space'], () => shows(page, 'last-move', /^vault$/));
}));

test('it says so if WebGL 2 is missing', () => withPage(url, { before: () => (HTMLCanvasElement.prototype.getContext = () => null) }, (page) => (
  shows(page, 'loading-text', /needs WebGL 2/))));
