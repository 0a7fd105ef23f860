import { Simulation } from "surefoot";
import { loadYard } from "../play/scene";
import type { ReplayFile } from "./library";

const GOLDEN_URLS = import.meta.glob<string>("../../../../replays/*.{replay,dump}", {
  query: "?url",
  import: "default",
  eager: true,
});

/** The `replay` parameters that stand for the two sides of the sample desync. */
export const SAMPLE_URLS = ["sample:server.replay", "sample:client.replay"];
const SAMPLE_TICK_COUNT = 600;
const SAMPLE_IMPULSE_TICK = 150;

function getFileName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The yard as a peer might record it. Only the client applies one impulse. */
function recordSample(isClient: boolean): Uint8Array {
  const scenario = loadYard();
  const simulation = new Simulation(scenario);
  simulation.startRecording();
  while (simulation.tick < SAMPLE_TICK_COUNT) {
    const hasImpulse = isClient && simulation.tick === SAMPLE_IMPULSE_TICK;
    simulation.step([], hasImpulse ? [{ type: "impulse", character: 0, velocity: [-3, 7, 0] }] : []);
  }
  const bytes = simulation.finishRecording();
  simulation.free();
  scenario.free();
  return bytes;
}

export async function fetchReplay(url: string): Promise<ReplayFile> {
  const { pathname } = new URL(url, location.href);
  if (SAMPLE_URLS.includes(url)) return { name: pathname, url, bytes: recordSample(url === SAMPLE_URLS[1]) };
  const response = await fetch(url).catch((cause: unknown) => {
    throw new Error(`${url} could not be fetched. Its server must be reachable, and allow this origin.`, { cause });
  });
  if (!response.ok) throw new Error(`${url} could not be fetched: HTTP status ${response.status}`);
  return { name: getFileName(pathname), url, bytes: new Uint8Array(await response.arrayBuffer()) };
}

/** The replays that every machine must verify. */
export function fetchGoldenReplays(): Promise<ReplayFile[]> {
  const fetchNamed = async ([path, url]: [string, string]) => ({
    ...(await fetchReplay(url)),
    name: getFileName(path),
  });
  return Promise.all(Object.entries(GOLDEN_URLS).map(fetchNamed));
}
