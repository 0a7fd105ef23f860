import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Replay } from "surefoot";
import { nativeVerdict, scratchFile } from "../../../wasm/tests/native.js";
import { FLOOR, downloadFile, dropFiles, readVector, testPage, waitForField } from "../harness.js";
import { startServer } from "../processes.js";

const SCENARIO = `collider = [${FLOOR}]\nbots = [{ count = 3, position = [0, 0.6, 0], spacing = 3 }]`;

function startMatch(context, options) {
  return startServer(context, scratchFile("online.toml", SCENARIO), options);
}

/** Loads the package itself, as `window.surefoot`. */
async function loadPackage(page) {
  const packageDirectory = join(import.meta.dirname, "../../../wasm");
  await page.route("**/package/**", (route) =>
    route.fulfill({ path: join(packageDirectory, route.request().url().split("/package/")[1]) }),
  );
  await page.evaluate(async () => void (window.surefoot = await import("/package/dist/index.js")));
}

testPage("Chromium and native bots finish one match with equal hashes", { tab: "join" }, async (page, context) => {
  const server = await startMatch(context, ["--players", "3"]);
  await dropFiles(page, { "my-token": server.readToken(7) });
  await page.getByText("Waiting for the match to start").waitFor();
  const bots = [1, 2].map((player) => server.startBot(player));
  await page.getByText("In the match, in seat 0").waitFor();
  await page.keyboard.down("KeyC");
  await page.keyboard.down("KeyW");
  await page.waitForFunction(
    () => Number(document.querySelector('[data-field="position"]').textContent.split(/\s+/)[2]) < -7,
  );
  server.child.kill("SIGINT");

  await server.waitForSuccess();
  const { status, final_hash: finalHash } = nativeVerdict(server.replay);
  assert.equal(status, "ok");
  await page.getByText(new RegExp(`ended in sync at tick \\d+, with the hash ${finalHash}`)).waitFor();
  for (const bot of bots) assert.match(await bot.waitForSuccess(), new RegExp(`0 desyncs\\nfinal hash ${finalHash}`));
  const browserReplay = scratchFile("browser.replay", await downloadFile(page, "text=Download client.replay"));
  assert.equal(nativeVerdict(browserReplay).history_hash, nativeVerdict(server.replay).history_hash);

  // The keys reached the server.
  await waitForField(page, "hash", finalHash.slice(0, 16));
  assert.ok((await readVector(page, "position"))[2] < -2);
});

testPage("a spectator joins a running match, and follows any character", { tab: "join" }, async (page, context) => {
  const server = await startMatch(context, ["--players", "2"]);
  const bots = [1, 2].map((player) => server.startBot(player));
  await bots[0].waitForOutput(/(playing) from tick/);
  await dropFiles(page, { "spectator.token": server.readToken(9, ["--spectate"]) });
  await page.getByText("In the match as a spectator").waitFor();
  await page.selectOption("#spectate", "1");
  server.child.kill("SIGINT");
  await server.waitForSuccess();

  const { final_hash: finalHash } = nativeVerdict(server.replay);
  await page.getByText(new RegExp(`ended in sync .* ${finalHash}`)).waitFor();
  await waitForField(page, "hash", finalHash.slice(0, 16));
  const replay = new Replay(await downloadFile(page, "text=Download client.replay"));
  replay.seek(replay.lastTick);
  const position = await readVector(page, "position");
  assert.ok(replay.character(1).position.every((expected, axis) => Math.abs(position[axis] - expected) < 1e-6));
});

testPage(
  "a client is told why it is refused, and regains its seat after a lost connection",
  { tab: "join" },
  async (page, context) => {
    const server = await startMatch(context, ["--players", "2"]);
    server.startBot(1);
    await loadPackage(page);
    const tokens = [2, 3].map((player) => [...server.readToken(player)]);
    const result = await page.evaluate(async (tokens) => {
      const { Client, botInput } = window.surefoot;
      const sessions = [];
      window.WebTransport = class extends WebTransport {
        constructor(...parameters) {
          super(...parameters);
          sessions.push(this);
        }
      };
      const rules = { name: "another game", inputSize: 1, stateSize: 0, tick() {} };
      const refusal = await new Client(new Uint8Array(tokens[0]), { rules }).closed.catch((error) => error.message);

      const seats = [];
      const client = await new Promise((resolve, reject) => {
        const client = new Client(new Uint8Array(tokens[1]), {
          input: (tick, tickRate) => botInput(3, tick, tickRate),
          onStart: () => (seats.push(client.seat) === 1 ? sessions.at(-1).close() : resolve(client)),
          onEnd: (result) => (window.result = result),
        });
        client.closed.catch(reject);
      });
      window.client = client;
      return { refusal, seats };
    }, tokens);
    assert.match(result.refusal, /different games/);
    assert.equal(result.seats[1], result.seats[0]);

    server.child.kill("SIGINT");
    await server.waitForSuccess();
    const { inSync, hash } = await page.evaluate(() => window.client.closed.then(() => window.result));
    assert.deepEqual([inSync, hash], [true, nativeVerdict(server.replay).final_hash]);
  },
);

testPage(
  "one connection plays a second round in another level, with a replay of each",
  { tab: "join" },
  async (page, context) => {
    const nextScenario = scratchFile("next.toml", SCENARIO.replace("200, 1, 200", "100, 1, 100"));
    const server = await startMatch(context, ["--players", "1", "--ticks", "40", "--lockstep", "--next", nextScenario]);
    await loadPackage(page);
    const { levels, results, replayHashes, landingCount } = await page.evaluate(
      async (token) => {
        const { Client, verify } = window.surefoot;
        const log = { levels: [], results: [], replayHashes: [], landingCount: 0 };
        await new Client(new Uint8Array(token), {
          onStart: (world) => log.levels.push(world.level.fingerprint),
          onEvent: ({ status, event }) => (log.landingCount += status === "confirmed" && event.type === "landed"),
          onReplay: (replay) => log.replayHashes.push(verify(replay).finalHash),
          onEnd: (result) => log.results.push(result),
        }).closed;
        return log;
      },
      [...server.readToken(1)],
    );
    await server.waitForSuccess();

    const verdicts = readdirSync(server.replay)
      .sort()
      .map((name) => nativeVerdict(join(server.replay, name)));
    assert.deepEqual([new Set(levels).size, levels], [2, verdicts.map(({ level }) => level)]);
    assert.deepEqual(
      replayHashes,
      verdicts.map((verdict) => verdict.final_hash),
    );
    assert.deepEqual([results, landingCount], [replayHashes.map((hash) => ({ inSync: true, tick: 40, hash })), 2]);
  },
);
