import assert from "node:assert/strict";
import {
  FLOOR,
  dropFiles,
  dropScene,
  getAppUrl,
  makeRectangle,
  recordScenario,
  testPage,
  waitForField,
} from "../harness.js";

const MARKUP = "<img src=x onerror=document.title=1><b>x";

testPage("a page with no WebGL says so", { manual: true }, async (page) => {
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(getAppUrl());
  await page.locator("#startup").getByText("could not start. It needs WebGL 2").waitFor();
});

testPage("a page whose script or module does not load says so", { manual: true }, async (page) => {
  for (const script of ["index", "app"]) {
    await page.route(`**/${script}-*.js`, (route) => route.abort(), { times: 1 });
    await page.goto(getAppUrl());
    await page
      .locator("#startup")
      .getByText(new RegExp(`could not start.*${script}-.*\\.js`))
      .waitFor();
  }
  await page.addInitScript(() => delete window.WebAssembly);
  await page.goto(getAppUrl());
  await page
    .locator("#startup")
    .getByText(/could not start.*WebAssembly/)
    .waitFor();
});

testPage(
  "a narrow window keeps every panel, and the colours and keys are explained",
  { viewport: { width: 380, height: 700 } },
  async (page) => {
    // A trial click fails unless the element can be scrolled into view with nothing over it.
    const checkReachable = async (selectors) => {
      for (const selector of selectors) await page.click(selector, { trial: true });
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    };
    await page.getByText("Colours").click();
    assert.match(await page.textContent("#legend"), /Over the slope limit/);
    assert.match(await page.innerText("#keys"), /R rewind/);
    await checkReachable([
      "#canvas",
      '[data-field="position"]',
      "#speed-plot",
      "#legend",
      "#restart",
      "#copy-settings",
      "#setting-gravity",
    ]);
    await page.click("#tab-view");
    await page.click("#sample");
    await waitForField(page, "tick", 151);
    assert.match(await page.innerText("#keys"), /next event/);
    await checkReachable([
      "#scrubber",
      "#tick",
      "#desync",
      "#follow",
      "#next-event",
      "#comparison",
      "#difference-list li",
    ]);
  },
);

testPage("markup in a file's name or a label stays text", {}, async (page) => {
  await dropScene(page, { [`${MARKUP}.obj`]: makeRectangle("floor", [-9, -9], [9, 9], 0) });
  await dropFiles(page, { [`${MARKUP}.glb`]: "not a level" });
  await page.locator("#notice").getByText(`${MARKUP}.glb`).waitFor();

  const replay = recordScenario(
    `ticks = 60\ncollider = [${FLOOR.replace("floor", MARKUP)}]\ncharacter = [{ position = [0, 1, 0] }]`,
  );
  await dropFiles(page, { [`${MARKUP}.replay`]: replay, [`${MARKUP}.dump`]: MARKUP });
  await waitForField(page, "ground", `${MARKUP}, 0°`);
  await page.locator("#event-list").getByText(MARKUP).first().waitFor();
  assert.deepEqual(await page.locator("#library label").allTextContents(), [`${MARKUP}.replay`, `${MARKUP}.dump`]);
  assert.equal(await page.locator('#library [data-status="invalid"]').count(), 1);
  assert.deepEqual([await page.locator("img, b").count(), await page.title()], [0, "Surefoot"]);
});
