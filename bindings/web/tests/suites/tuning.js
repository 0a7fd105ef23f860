import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Replay, Scenario, defaultSettings, presetSettings, resolveSettings } from "surefoot";
import { ROOT, nativeRun, nativeVerdict, scratchFile } from "../../../wasm/tests/native.js";
import {
  FLOOR,
  advance,
  copyText,
  downloadFile,
  dropFiles,
  dropScene,
  getAppUrl,
  loadApp,
  makeRectangle,
  readField,
  readVector,
  testPage,
  typeNumber,
} from "../harness.js";

const ARENA = `collider = [${FLOOR}]\n[[character]]\nposition = [0, 0.01, 0]\n`;

async function readSettingsInPlay(page) {
  const replay = new Replay(await downloadFile(page, "#download"));
  replay.seek(replay.lastTick);
  return replay.characterSettings(0);
}

testPage("exported settings give the same hash in the CLI as in the app", { virtualTime: true }, async (page) => {
  await dropScene(page, { "arena.toml": ARENA });
  await page.selectOption("#preset", "platformer");
  await typeNumber(page, "#setting-jump_speed", "5.03");
  await typeNumber(page, "#setting-max_fall_speed", "");
  await page.click('[data-setting="gravity"] [type="range"]', { position: { x: 30, y: 5 } });
  await page.click("#restart");
  await advance(page, 0.2);

  const startTick = await readField(page, "tick");
  await advance(page, 0.4, ["KeyW", "Space"]);
  const endTick = await readField(page, "tick");
  await advance(page, 1);
  const inputs = `input = [{ tick = ${startTick}, forward = 1, jump = true }, { tick = ${endTick}, move = [0, 0, 0], jump = false }]`;
  const toml = await copyText(page, "#copy-settings");
  const scenario = `ticks = ${await readField(page, "tick")}\n${ARENA}${inputs}\n${toml}`;
  assert.equal(nativeRun(scratchFile("exported.toml", scenario)).hash.slice(0, 16), await readField(page, "hash"));
  assert.ok((await readVector(page, "position"))[2] < -1);

  const settings = await readSettingsInPlay(page);
  assert.notEqual(settings.gravity, presetSettings("platformer", 60).gravity);
  assert.deepEqual(
    [settings.jump_speed, settings.max_fall_speed],
    [resolveSettings({ jump_speed: 5.03 }).jump_speed, "none"],
  );
  assert.deepEqual(new Scenario(toml).settings(), settings);
  await page.selectOption("#export-format", "json");
  assert.deepEqual(resolveSettings(JSON.parse(await copyText(page, "#copy-settings"))), settings);

  const link = await copyText(page, "#copy-tuning-link");
  await page.evaluate(() => localStorage.clear());
  await loadApp(page, link);
  assert.equal(await copyText(page, "#copy-settings"), toml);
});

testPage(
  "every setting has a control, and the Rust export is the example that is compiled",
  { manual: true },
  async (page) => {
    const tuning =
      "foot:flat,slope_speed:along_surface,walk_off_ledges:false,air_jumps:2,max_speed:7,max_fall_speed:none,sprint_speed:9.25,up_axis_x:-0.05,mass:0.3";
    await loadApp(page, `${getAppUrl()}#tuning=${tuning}`);
    const labels = await page.locator(".setting label").allTextContents();
    assert.deepEqual(labels.sort(), Object.keys(defaultSettings()).sort());
    assert.equal(await page.textContent('[data-setting="gravity"] .unit'), "m/s²");

    await page.selectOption("#export-format", "rust");
    const indented = (await copyText(page, "#copy-settings")).replace(/^(?=.)/gm, "    ");
    assert.ok(readFileSync(join(ROOT, "tests/movement/exported_settings.rs"), "utf8").includes(indented), indented);

    await page.goto(`${getAppUrl()}#tuning=max_sped:3`);
    await page.locator("#notice").getByText("max_sped").waitFor();
    assert.equal(await page.inputValue("#setting-max_speed"), "7");
  },
);

testPage(
  "tuning survives a rewind, a restart, a dropped level, the playground and a reload",
  { virtualTime: true },
  async (page) => {
    const checkGravity = async () => {
      await advance(page, 0.2);
      assert.deepEqual([await page.inputValue("#setting-gravity"), (await readSettingsInPlay(page)).gravity], ["5", 5]);
    };
    await advance(page, 0.5, ["KeyW"]);
    await typeNumber(page, "#setting-gravity", "5");
    await advance(page, 0.2);
    await advance(page, 0.5, ["KeyR"]);
    assert.equal(await readField(page, "tick"), "0");
    await checkGravity();
    assert.deepEqual(await readVector(page, "position"), [0, 0.01, -20]);
    assert.equal(nativeVerdict(scratchFile("rewound.replay", await downloadFile(page, "#download"))).status, "ok");

    await page.click("#restart");
    await checkGravity();
    await dropScene(page, { "floor.obj": makeRectangle("floor", [-9, -9], [9, 9], 0) });
    await checkGravity();
    await page.click("#playground");
    assert.equal(await page.textContent("#scene-name"), "Playground");
    await checkGravity();
    // Without the fragment, only storage has the tuning.
    await loadApp(page);
    await checkGravity();
  },
);

testPage(
  "an invalid value is refused, and Undo reverses a preset or dropped settings",
  { virtualTime: true },
  async (page) => {
    await typeNumber(page, "#setting-air_control", "0.5");
    await typeNumber(page, "#setting-air_control", "2");
    assert.match(await page.textContent('[data-setting="air_control"] .error'), /air_control/);
    await page.selectOption("#preset", "arena_shooter");
    assert.equal(await page.inputValue("#setting-air_model"), "strafe");

    await dropFiles(page, { "feel.toml": "[controller]\nmax_speed = 11\n" });
    await page.locator("#notice").getByText("feel.toml").waitFor();
    assert.deepEqual(
      [await page.inputValue("#setting-max_speed"), await page.textContent("#scene-name")],
      ["11", "Playground"],
    );
    await dropFiles(page, { "feel.json": '{ "max_speed": 12 }' });
    await page.locator("#notice").getByText("feel.json").waitFor();
    assert.equal(await page.inputValue("#setting-max_speed"), "12");
    await page.click("#undo", { clickCount: 3 });
    assert.deepEqual([await page.inputValue("#setting-air_control"), await page.inputValue("#preset")], ["0.5", ""]);
  },
);
