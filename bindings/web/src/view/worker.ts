import * as jobs from "./jobs";
import type { JobMessage, JobRequest } from "./worker-pool";

/** Progress is posted in steps of at least this fraction. */
const PROGRESS_STEP = 0.01;

const post = (message: JobMessage) => postMessage(message);

addEventListener("message", ({ data: { name, parameters } }: MessageEvent<JobRequest>) => {
  let postedProgress = 0;
  const onProgress = (progress: number) => {
    if (progress - postedProgress >= PROGRESS_STEP) post({ progress: (postedProgress = progress) });
  };
  try {
    post({ result: (jobs[name] as (...parameters: unknown[]) => unknown)(onProgress, ...parameters) });
  } catch (error) {
    post({ error: error as Error });
  }
});
