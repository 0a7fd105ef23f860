import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { nativeRun, scratchFile } from "../../wasm/tests/native.js";
import { launchChromium, serveApp } from "./browser.js";

/** Generous, because the host may be loaded. */
const TIMEOUT_MILLISECONDS = 120_000;
const VIRTUAL_FRAME_MILLISECONDS = 100;

export const FLOOR = '{ name = "floor", shape = "box", size = [200, 1, 200], position = [0, -0.5, 0] }';

let browser, server;
before(async () => ([browser, server] = await Promise.all([launchChromium(), serveApp()])));
after(() => Promise.all([browser.close(), server.close()]));

export function getAppUrl() {
  return server.resolvedUrls.local[0];
}

/** Rasterising in software takes most of a test's time. Shaders are still compiled, and their errors logged. */
function skipDrawCalls() {
  for (const name of ["clear", "drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
    WebGL2RenderingContext.prototype[name] = () => {};
  }
}

/**
 * Runs `body` on a page that has empty storage and shows `tab`, and fails if the page logs an error.
 *
 * With `virtualTime`, frames happen only in {@link advance}. With `draws`, the canvas has a picture. With `manual`,
 * `body` loads the app itself, and may expect errors.
 */
export function testPage(
  name,
  { tab = "play", virtualTime, draws, manual, viewport = { width: 1100, height: 760 } },
  body,
) {
  test(name, async (context) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await browser.newPage({ viewport, deviceScaleFactor: 0.25, permissions });
    context.after(() => page.close());
    const errors = [];
    page.setDefaultTimeout(TIMEOUT_MILLISECONDS);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    if (!draws) await page.addInitScript(skipDrawCalls);
    if (virtualTime) await page.clock.pauseAt(0);
    if (!manual) await loadApp(page, `${getAppUrl()}#mode=${tab}`);
    await body(page, context);
    if (!manual) assert.deepEqual(errors, []);
  });
}

export async function loadApp(page, url = getAppUrl()) {
  // A change of the fragment alone would not load the page again.
  if (page.url() !== "about:blank") await page.goto("about:blank");
  await page.goto(url);
  await page.locator("#startup").waitFor({ state: "hidden" });
}

/** Runs `seconds` of virtual time, with `keys` held. */
export async function advance(page, seconds, keys = []) {
  for (const key of keys) await page.keyboard.down(key);
  for (let elapsed = 0; elapsed < seconds * 1000; elapsed += VIRTUAL_FRAME_MILLISECONDS) {
    await page.clock.fastForward(VIRTUAL_FRAME_MILLISECONDS);
  }
  for (const key of keys) await page.keyboard.up(key);
}

/** Drags files, given as contents by name, from the disk on to the page. */
export async function dropFiles(page, contentsByName) {
  const files = Object.entries(contentsByName).map(([name, contents]) => scratchFile(name, contents));
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 400,
      y: 200,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
  await session.detach();
}

/** Drops files, and waits until the scene that they make is named `sceneName`. */
export async function dropScene(page, contentsByName, sceneName = Object.keys(contentsByName).join(", ")) {
  await dropFiles(page, contentsByName);
  await page.locator("#scene-name").getByText(sceneName, { exact: true }).waitFor();
}

/** Clicks `selector`, and returns the contents of the file that this downloads. */
export async function downloadFile(page, selector) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  return readFileSync(await download.path());
}

/** Clicks `selector`, and returns the text that this copies. */
export async function copyText(page, selector) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await page.click(selector);
  for (let attempt = 0; attempt < 1000; attempt++) {
    const text = await page.evaluate(() => navigator.clipboard.readText());
    if (text) return text;
  }
  throw new Error(`${selector} copied nothing`);
}

/** Replaces the contents of a number field by typing, and commits it. */
export async function typeNumber(page, selector, text) {
  await page.click(selector, { clickCount: 3 });
  await page.keyboard.press("Backspace");
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

/** The text of the field `name` in each state table. */
export function readFields(page, name) {
  return page.locator(`[data-field="${name}"]`).allTextContents();
}

export async function readField(page, name) {
  return (await readFields(page, name))[0];
}

export async function readVector(page, name) {
  return (await readField(page, name)).split(/\s+/).map(Number);
}

/** Waits until the field `name` of some state table is exactly `expected`. */
export function waitForField(page, name, expected) {
  return page.locator(`[data-field="${name}"]`).getByText(String(expected), { exact: true }).first().waitFor();
}

/** The replay that the native binary records for a scenario's text. */
export function recordScenario(text) {
  return readFileSync(nativeRun(scratchFile("recorded.toml", text)).replay);
}

/** An OBJ object that is a horizontal rectangle. */
export function makeRectangle(name, [minX, minZ], [maxX, maxZ], y) {
  const corners = [
    [minX, minZ],
    [minX, maxZ],
    [maxX, maxZ],
    [maxX, minZ],
  ];
  return `o ${name}\n${corners.map(([x, z]) => `v ${x} ${y} ${z}\n`).join("")}f -4 -3 -2 -1\n`;
}
