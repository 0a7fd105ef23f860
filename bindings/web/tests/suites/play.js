import assert from "node:assert/strict";
import { Replay } from "surefoot";
import { nativeVerdict, scratchFile } from "../../../wasm/tests/native.js";
import { advance, downloadFile, readField, readVector, testPage } from "../harness.js";

/** The keys to hold at each mode's station, and for how many seconds. */
const ROUTES = {
  swim: [[1.2, ["KeyW"]]],
  climb: [[1, ["KeyW"]]],
  mantle: [
    [0.6, ["KeyW"]],
    [0.4, ["KeyW", "Space"]],
  ],
  wall_run: [
    [0.4, ["KeyW"]],
    [0.5, ["KeyW", "KeyD", "Space"]],
  ],
  crouch_slide: [
    [0.6, ["KeyW", "ShiftLeft"]],
    [0.2, ["KeyW", "KeyC"]],
  ],
  custom: [[1, ["KeyW", "KeyG"]]],
  fly: [[0.2, ["KeyF"]]],
};

testPage(
  "each movement mode is reached from its station, in a replay that the CLI accepts",
  { virtualTime: true },
  async (page) => {
    assert.deepEqual(
      await page.$$eval("#modes button", (buttons) => buttons.filter((button) => !button.disabled).length),
      8,
    );
    for (const [mode, route] of Object.entries(ROUTES)) {
      await page.click(`#modes [data-mode="${mode}"]`);
      await advance(page, 0.2);
      for (const [seconds, keys] of route) await advance(page, seconds, keys);
      assert.deepEqual(
        [await readField(page, "mode"), await page.getAttribute("#modes .active", "data-mode")],
        [mode, mode],
      );
    }
    const bytes = await downloadFile(page, "#download");
    const { status, final_hash: finalHash } = nativeVerdict(scratchFile("modes.replay", bytes));
    assert.deepEqual([status, finalHash.slice(0, 16)], ["ok", await readField(page, "hash")]);
    assert.equal(new Replay(bytes).lastTick, Number(await readField(page, "tick")));

    await page.selectOption("#preset", "default");
    assert.match(await page.textContent("#modes"), /off: set mantle_height/);
  },
);

testPage("speed and height are plotted, and the last jump is measured", { virtualTime: true }, async (page) => {
  const readPlots = () => page.$$eval("#plot canvas", (canvases) => canvases.map((canvas) => canvas.toDataURL()));
  await advance(page, 6);
  const idlePlots = await readPlots();
  await advance(page, 0.5, ["KeyW"]);
  assert.equal(await page.textContent("#speed-value"), "6.00 m/s");
  await advance(page, 0.3, ["Space"]);
  assert.equal(await page.textContent("#height-value"), `${(await readVector(page, "position"))[1].toFixed(2)} m`);
  await advance(page, 0.6);
  // The apex is jump_speed² / (2 × gravity).
  assert.match(await page.textContent("#jump-value"), /^1\.225 m, 0\.7\d s$/);
  for (const [index, plot] of (await readPlots()).entries()) assert.notEqual(plot, idlePlots[index]);
});

testPage("keys work after a click on a slider, a list, a field or a button", { virtualTime: true }, async (page) => {
  const readExport = () => page.textContent("#export");
  for (const selector of [
    '[data-setting="air_wish_speed"] [type="range"]',
    "#setting-air_model",
    "#setting-gravity",
    "#modes button",
  ]) {
    await page.click("#restart");
    await page.click(selector);
    if (selector === "#setting-air_model") await page.keyboard.press("Escape");
    await advance(page, 0.2);
    const [settings, [x, , z]] = [await readExport(), await readVector(page, "position")];
    await advance(page, 0.2, ["Space", "ArrowDown"]);
    const [newX, newY, newZ] = await readVector(page, "position");
    assert.ok(newY > 0.5 && Math.hypot(newX - x, newZ - z) > 0.05, selector);
    assert.equal(await readExport(), settings, selector);
  }

  // A control that was reached with Tab keeps its keys.
  await page.click("#setting-max_speed");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.inputValue("#setting-max_speed"), "6.1");
});

testPage(
  "dragging turns the camera, and the player moves the way that it looks",
  { virtualTime: true },
  async (page) => {
    await page.mouse.move(600, 300);
    await page.mouse.down();
    await page.mouse.move(900, 300, { steps: 3 });
    await page.mouse.up();
    await advance(page, 0.4, ["KeyW"]);
    const [x, , z] = await readVector(page, "velocity");
    assert.ok(x > 3 && z < -3, `${x}, ${z}`);
  },
);
