import assert from "node:assert/strict";
import {
  FLOOR,
  advance,
  dropFiles,
  dropScene,
  makeRectangle,
  readField,
  readVector,
  testPage,
  typeNumber,
} from "../harness.js";

/** A hall under a larger roof, whose middle is a deep pit. */
const BUILDING = [
  makeRectangle("roof", [-16, -16], [16, 16], 5),
  makeRectangle("north", [-15, -15], [15, -2], 0),
  makeRectangle("south", [-15, 2], [15, 15], 0),
  makeRectangle("west", [-15, -2], [-2, 2], 0),
  makeRectangle("east", [2, -2], [15, 2], 0),
  makeRectangle("pit", [-2, -2], [2, 2], -8),
].join("");

async function readGround(page) {
  await advance(page, 0.5);
  return (await readField(page, "ground")).replace(/, \d+°$/, "");
}

async function measureSpeed(page) {
  await advance(page, 0.6, ["KeyW"]);
  return Math.hypot(...(await readVector(page, "velocity")));
}

testPage(
  "a level starts on its largest floor, and a click chooses another spot",
  { virtualTime: true },
  async (page) => {
    await dropScene(page, { "building.obj": BUILDING });
    assert.match(await readGround(page), /^(north|south|west|east)$/);
    await page.keyboard.press("KeyT");
    assert.equal(await readGround(page), "roof");
    await page.click("#restart");

    await page.click("#choose-start");
    await advance(page, 0.1);
    await page.mouse.click(550, 520);
    assert.equal(await readGround(page), "south");
    const chosen = await readVector(page, "position");
    await advance(page, 0.3, ["KeyA"]);
    await page.click("#restart");
    await advance(page, 0.5);
    assert.deepEqual(await readVector(page, "position"), chosen);
  },
);

testPage(
  "the options that the importer names are offered, even if the import fails",
  { virtualTime: true },
  async (page) => {
    await dropScene(page, { "centimetres.obj": makeRectangle("slab", [-5000, -5000], [5000, 5000], 300) });
    assert.match(await page.textContent("#import-messages"), /set `scale`/);
    await typeNumber(page, '[name="scale"]', "0.01");
    assert.equal(await readGround(page), "slab");
    assert.deepEqual([(await readVector(page, "position"))[1], await page.textContent("#import-messages")], [3.01, ""]);

    await dropScene(page, { "z-up.obj": "o slab\nv -9 -9 0\nv 9 -9 0\nv 9 9 0\nv -9 9 0\nf 1 2 3 4\n" });
    assert.match(await page.textContent("#import-messages"), /rotate by -90/);
    await page.click('[name="z_up"]');
    assert.equal(await readGround(page), "slab");

    await dropFiles(page, { "oblong.r16": new Uint8Array(2 * 6 * 10) });
    await page.locator("#import-messages").getByText("columns").waitFor();
    assert.equal(await page.textContent("#scene-name"), "z-up.obj");
    await typeNumber(page, '[name="columns"]', "6");
    assert.equal(await page.textContent("#scene-name"), "oblong.r16");
  },
);

testPage("a scenario's controller and its configure commands reach the player", { virtualTime: true }, async (page) => {
  const common = `collider = [${FLOOR}]\ncontroller = { max_speed = 2 }\n`;
  await dropScene(page, { "empty.toml": common });
  assert.equal(await measureSpeed(page), 2);

  for (const spawnTick of [0, 50]) {
    await dropScene(page, {
      [`spawn-${spawnTick}.toml`]: `${common}
        character = [{ position = [0, 0.01, 0], spawn_tick = ${spawnTick} }]
        command = [{ tick = 60, do = "configure", character = 0, controller = { max_speed = 3 } }]`,
    });
    await typeNumber(page, "#setting-gravity", "9");
    assert.equal(await measureSpeed(page), 2);
    await advance(page, 0.5);
    assert.equal(await measureSpeed(page), 3);
    assert.deepEqual(
      [await page.inputValue("#setting-max_speed"), await page.inputValue("#setting-gravity")],
      ["3", "9"],
    );
  }
  await typeNumber(page, "#setting-max_speed", "5");
  assert.equal(await measureSpeed(page), 5);
});

testPage("a scenario is played in the level that was dropped with it", { virtualTime: true }, async (page) => {
  const character = "character = [{ position = [1, 2.2, 1] }]\n";
  const level = makeRectangle("tiles", [-9, -9], [9, 9], 1);
  await dropScene(page, { "apart.toml": character, "tiles.obj": level });
  assert.deepEqual([await readGround(page), await readVector(page, "position")], ["tiles", [1, 1.01, 1]]);

  const referring = `${character}collider = [{ shape = "file", path = "levels/tiles.obj", position = [0, -0.5, 0] }]`;
  await dropFiles(page, { "referring.toml": referring });
  await page.locator("#notice").getByText("levels/tiles.obj").waitFor();
  await dropScene(page, { "referring.toml": referring, "tiles.obj": level }, "referring.toml");
  assert.deepEqual([await readGround(page), await readVector(page, "position")], ["tiles", [1, 0.51, 1]]);

  await dropScene(page, { "scenario-0001": character, "level-0001": makeRectangle("unnamed", [-9, -9], [9, 9], 2) });
  assert.equal(await readGround(page), "unnamed");
  await dropFiles(page, { "broken.toml": "tick = 3" });
  await page.locator("#notice").getByText("broken.toml:1:1").waitFor();
  assert.equal(await readGround(page), "unnamed");
});
