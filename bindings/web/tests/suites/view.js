import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT, nativeVerdict } from "../../../wasm/tests/native.js";
import {
  FLOOR,
  copyText,
  dropFiles,
  getAppUrl,
  loadApp,
  readField,
  recordScenario,
  testPage,
  typeNumber,
  waitForField,
} from "../harness.js";

const LONG_NAME = "a wall whose name is much too long for one line of the state table, and must not be cut off";

/** Character 0 jumps at ticks 10 and 200. Character 1 jumps at tick 100, and then slides along a wall. */
const JUMPS = `
  ticks = 620
  collider = [${FLOOR}, { name = "${LONG_NAME}", shape = "box", size = [200, 9, 1], position = [0, 0, -3] }]
  [[character]]
  position = [-5, 0.01, 0]
  input = [{ tick = 10, jump = true }, { tick = 11, jump = false }, { tick = 200, jump = true }]
  [[character]]
  position = [0, 0.01, 0]
  input = [{ tick = 100, jump = true }, { tick = 300, move = [1, 0, -1] }]
`;

async function goToTick(page, tick) {
  await typeNumber(page, "#tick", String(tick));
  await waitForField(page, "tick", tick);
}

testPage(
  "events are filtered and stepped through, and a tick is typed and linked to",
  { tab: "view" },
  async (page) => {
    const bytes = recordScenario(JUMPS);
    await dropFiles(page, { "match-0042": bytes });
    await page.selectOption("#event-kind", "jumped");
    const listRows = async () => (await page.locator("#event-list li").allTextContents()).map((text) => text.trim());
    assert.deepEqual(await listRows(), ["11 · #0 jumped", "101 · #1 jumped", "201 · #0 jumped"]);
    const readMarks = () => page.$eval("#event-marks", (canvas) => canvas.toDataURL());
    const allMarks = await readMarks();
    await page.selectOption("#event-character", "0");
    assert.deepEqual(await listRows(), ["11 · #0 jumped", "201 · #0 jumped"]);
    assert.notEqual(await readMarks(), allMarks);

    await goToTick(page, 50);
    await page.click("#next-event");
    await waitForField(page, "tick", 201);
    await page.keyboard.press("KeyP");
    await waitForField(page, "tick", 11);
    await page.selectOption("#event-character", "");
    await page.click("#event-list li:nth-child(2) button");
    await waitForField(page, "tick", 101);
    assert.equal(await page.inputValue("#follow"), "1");
    await page.click("#scrubber", { position: { x: 1, y: 5 } });
    await page.keyboard.press("Shift+ArrowRight");
    await waitForField(page, "tick", 60);

    // Tick 600 has a keyframe.
    await goToTick(page, 600);
    assert.ok((await readField(page, "contacts")).includes(LONG_NAME));
    assert.ok(await page.$eval('[data-field="contacts"]', (cell) => cell.scrollWidth <= cell.clientWidth));

    const [link, hash] = [await copyText(page, "#copy-tick-link"), await readField(page, "hash")];
    await loadApp(page, link);
    await page.locator("#notice").getByText("Open match-0042 to go to tick 600.").waitFor();
    await dropFiles(page, { "match-0042": bytes });
    await waitForField(page, "hash", hash);
    assert.deepEqual([await page.inputValue("#follow"), await page.textContent("#toggle")], ["1", "Play"]);

    await page.route("**/hosted.replay", (route) => route.fulfill({ body: bytes }));
    await loadApp(page, `${getAppUrl()}#mode=view&replay=hosted.replay&tick=600`);
    await waitForField(page, "hash", hash);
  },
);

testPage("the page verifies the golden replays, with the native hashes", { tab: "view" }, async (page) => {
  const names = readdirSync(join(ROOT, "replays")).filter((name) => /\.(replay|dump)$/.test(name));
  assert.notEqual(names.length, 0);
  await page.click("#tab-view");
  await page.click("#golden");
  await page
    .locator('#library li:not([data-status="checking"])')
    .nth(names.length - 1)
    .waitFor();
  for (const name of names) {
    const { ticks, final_hash: finalHash } = nativeVerdict(join(ROOT, "replays", name));
    const finding = await page
      .locator("#library li", { has: page.getByText(name, { exact: true }) })
      .locator("pre")
      .textContent();
    assert.equal(finding.split("\n")[0], `Verified: ${ticks} ticks, ${finalHash.slice(0, 16)}`, name);
  }
});

testPage(
  "a replay of version 1 plays with that release's hashes, and is no desync beside version 2",
  { tab: "view" },
  async (page) => {
    const path = join(ROOT, "replays/v1/movers.replay");
    const finalHash = nativeVerdict(path).final_hash.slice(0, 16);
    await dropFiles(page, {
      "old.replay": readFileSync(path),
      "new.replay": readFileSync(join(ROOT, "replays/movers.replay")),
    });
    await page.getByText(`Verified: 200 ticks, ${finalHash}`).waitFor();
    await page.locator("#comparison").getByText("This is not a desync.").waitFor();
    await goToTick(page, 200);
    assert.equal(await readField(page, "hash"), finalHash);
    assert.deepEqual([await page.isVisible("#desync"), await page.locator(".different").count()], [false, 0]);
  },
);

testPage("long work shows its progress, and is cancelled when it is superseded", { tab: "view" }, async (page) => {
  // No job can finish until the workers' script is released.
  let releaseWorkers;
  const released = new Promise((resolve) => (releaseWorkers = resolve));
  await page.route("**/worker-*.js", (route) => released.then(() => route.continue()));
  await page.evaluate(() => {
    const { terminate } = Worker.prototype;
    Object.assign(window, { terminationCount: 0, progressValues: [] });
    Worker.prototype.terminate = function () {
      window.terminationCount++;
      terminate.call(this);
    };
    const recordProgress = (records) => window.progressValues.push(...records.map(({ oldValue }) => Number(oldValue)));
    new MutationObserver(recordProgress).observe(document.getElementById("jobs"), {
      subtree: true,
      attributeOldValue: true,
    });
  });
  const listJobs = () => page.locator("#jobs label").allTextContents();

  await dropFiles(page, {
    "long.replay": recordScenario(`collider = [${FLOOR}]\nbots = [{ count = 4, position = [0, 0.01, 0] }]`),
  });
  for (const id of ["1", "2", "3"]) await page.selectOption("#follow", id);
  assert.deepEqual(await listJobs(), [
    "Verifying long.replay",
    "Listing the events of long.replay",
    "Tracing character 3 in long.replay",
  ]);
  assert.equal(await page.evaluate(() => window.terminationCount), 3);

  await dropFiles(page, { "small.replay": recordScenario(JUMPS) });
  await page.locator("#state-tables").getByText("small.replay").waitFor();
  await page.getByLabel("Close long.replay").click();
  assert.deepEqual(
    (await listJobs()).filter((label) => !label.includes("small.replay")),
    [],
  );
  releaseWorkers();
  await page.locator("#jobs").waitFor({ state: "hidden" });
  assert.match(await page.textContent("#library"), /Verified: 620 ticks/);
  assert.ok(await page.evaluate(() => window.progressValues.some((value) => value > 0.2 && value < 0.8)));
});

/** Counts the pixels near the middle of the canvas that have the hue of the followed character, and of a prop. */
async function countFigurePixels(page) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  const png = await page.screenshot({ clip: { x: 370, y: 200, width: 350, height: 380 } });
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      const counts = { character: 0, prop: 0 };
      for (let index = 0; index < data.length; index += 4) {
        const [red, green, blue] = data.subarray(index);
        if (red > green + 70) counts[green > blue + 30 ? "character" : "prop"]++;
      }
      return counts;
    },
    [...png],
  );
}

testPage(
  "the character shows through walls, and the free camera flies",
  { draws: true, manual: true },
  async (page) => {
    const replay = recordScenario(`
    ticks = 2
    collider = [${FLOOR},
      { shape = "box", size = [60, 0.2, 60], position = [0, 2.2, 0] },
      { shape = "box", size = [60, 3, 0.2], position = [0, 1, 0.6] },
    ]
    character = [{ position = [0, 0.01, 0] }]
    prop = [{ shape = "ball", radius = 0.4, position = [1, 0.01, -1] }]`);
    await page.route("**/indoors.replay", (route) => route.fulfill({ body: replay }));
    await page.addInitScript(() => localStorage.setItem("surefoot.shadows", "false"));
    await loadApp(page, `${getAppUrl()}#mode=view&replay=indoors.replay&tick=1`);
    await waitForField(page, "tick", 1);
    const seeThrough = await countFigurePixels(page);
    assert.ok(seeThrough.character > 100 && seeThrough.prop > 30, JSON.stringify(seeThrough));

    // From the same position with no cutaway, only the silhouette shows.
    await page.keyboard.press("KeyV");
    assert.equal(await page.inputValue("#camera"), "free");
    const free = await countFigurePixels(page);
    assert.ok(free.character > 100 && free.prop === 0, JSON.stringify(free));
    await page.keyboard.down("KeyE");
    for (let attempt = 0; (await countFigurePixels(page)).character > 0; attempt++) assert.ok(attempt < 100);
  },
);
