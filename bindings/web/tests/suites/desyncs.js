import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Replay, diff } from "surefoot";
import { SCRATCH, native, nativeVerdict, scratchFile } from "../../../wasm/tests/native.js";
import {
  FLOOR,
  dropFiles,
  readField,
  readFields,
  recordScenario,
  testPage,
  typeNumber,
  waitForField,
} from "../harness.js";
import { startServer } from "../processes.js";

function listHighlightedFields(page) {
  return page.$$eval("#state-tables section:first-child .different", (cells) =>
    cells.map((cell) => cell.dataset.field),
  );
}

testPage(
  "a dump that `surefoot join` wrote shows its desync, alone and beside the server's replay",
  { tab: "view" },
  async (page, context) => {
    const scenario = scratchFile("dumped.toml", `collider = [${FLOOR}]\ncharacter = [{ position = [0, 0.01, 0] }]`);
    const server = await startServer(context, scenario, ["--players", "1", "--ticks", "150", "--lockstep"]);
    await server.startBot(1, ["--desync-at", "40", "--dumps", "dumps"]).waitForSuccess();
    await server.waitForSuccess();
    const dump = readFileSync(join(SCRATCH, "dumps", readdirSync(join(SCRATCH, "dumps"))[0]));
    const replay = readFileSync(server.replay);
    const { tick, differences } = diff(dump, replay).parting;

    await dropFiles(page, { "client.dump": dump });
    await page.getByText(`Desync at tick ${tick}`).waitFor();
    await waitForField(page, "tick", tick);

    await dropFiles(page, { "server.replay": replay });
    await page.locator("#comparison").getByText(`The runs differ at tick ${tick}`).waitFor();
    await page.locator("#differences").waitFor();
    assert.deepEqual(await readFields(page, "tick"), [String(tick), String(tick)]);
    assert.deepEqual(await page.locator("#state-tables h2").allTextContents(), ["client.dump", "server.replay"]);
    const highlighted = await listHighlightedFields(page);
    const expected = differences.map(({ field }) => field).filter((field) => ["position", "velocity"].includes(field));
    assert.notEqual(expected.length, 0);
    for (const field of ["hash", ...expected]) assert.ok(highlighted.includes(field), field);
    assert.equal(await page.locator("#difference-list li").count(), differences.length);

    // The dump holds only a few ticks, so later the server's replay is drawn and followed.
    await typeNumber(page, "#tick", "150");
    await waitForField(page, "hash", nativeVerdict(server.replay).final_hash.slice(0, 16));
    assert.match(await readField(page, "tick"), /^none: it plays ticks \d+ to \d+$/);
    assert.deepEqual(await listHighlightedFields(page), []);
  },
);

testPage("two replays open where they part, and a difference of one unit shows", { tab: "view" }, async (page) => {
  const record = (command) =>
    recordScenario(`
      ticks = 120
      collider = [${FLOOR}]
      character = [{ position = [-5, 0.01, -5] }, { position = [2, 0.01, 0] }]
      command = [${command}]`);
  const [left, right] = [
    record(""),
    record('{ tick = 40, do = "translate", character = 1, offset = [0.000001, 0, 0] }'),
  ];
  await dropFiles(page, { "left.replay": left, "right.replay": right });
  await page.getByText("Desync at tick 41").waitFor();
  const report = native(["diff", join(SCRATCH, "left.replay"), join(SCRATCH, "right.replay")], 1);
  assert.ok(report.includes((await page.textContent("#comparison")).split("\n")[0]));
  await waitForField(page, "tick", 41);
  assert.equal(await page.inputValue("#follow"), "1");
  assert.deepEqual(
    (await readFields(page, "position")).map((text) => text.split(" ")[0]),
    ["2", "2.000001"],
  );
  // The translation also wakes the character, which then touches the floor.
  assert.deepEqual(await listHighlightedFields(page), ["hash", "position", "contacts"]);

  await page.keyboard.press("ArrowLeft");
  await waitForField(page, "tick", 40);
  assert.deepEqual([await listHighlightedFields(page), await page.isVisible("#differences")], [[], false]);
});

testPage("a damaged replay plays up to the last good tick, which the CLI names", { tab: "view" }, async (page) => {
  const intact = recordScenario(`ticks = 1500\ncollider = [${FLOOR}]\nbots = [{ count = 2, position = [0, 0.01, 0] }]`);
  const damaged = Buffer.from(intact);
  damaged[Math.floor(0.7 * damaged.length)] ^= 1;
  await dropFiles(page, { "damaged.replay": damaged });
  const finding = await page.locator("#library").getByText("Damaged at byte").textContent();
  const lastGoodTick = Number(/valid up to tick (\d+)/.exec(finding)[1]);
  assert.ok(lastGoodTick > 0 && lastGoodTick < 1500);
  assert.match(
    native(["verify", join(SCRATCH, "damaged.replay")], 2),
    new RegExp(`last good tick is ${lastGoodTick}\\b`),
  );

  await typeNumber(page, "#tick", "1500");
  await waitForField(page, "tick", lastGoodTick);
  const reference = new Replay(intact);
  reference.seek(lastGoodTick);
  assert.equal(await readField(page, "hash"), reference.hash().slice(0, 16));
});
