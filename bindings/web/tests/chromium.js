// Debian's Chromium, or the browser that TRACEUR_CHROMIUM names, drawing in software.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { after } from 'node:test';
import { chromium } from 'playwright-core';

const browser = await chromium.launch({
  executablePath: process.env.TRACEUR_CHROMIUM ?? execSync('command -v chromium', { encoding: 'utf8' }).trim(),
  args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
});
after(() => browser.close());

/** Runs `use` on a new page, and fails on any console error, or any request to another origin. */
export async function withPage(url, options, use) {
  const { before, ...context } = options;
  const page = await (await browser.newContext({ viewport: { width: 480, height: 360 }, ...context })).newPage();
  page.setDefaultTimeout(60000);
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.stack));
  page.on('request', (request) => new URL(request.url()).origin !== new URL(url).origin && errors.push(request.url()));
  try {
    if (before) await page.addInitScript(before);
    await page.goto(url);
    await use(page);
  } finally {
    await page.context().close();
    assert.deepEqual(errors, []);
  }
}
