// The entry point imports nothing statically, so that it can report a failure to load the rest.

const startup = document.getElementById("startup") as HTMLElement;

import("./app").then(
  () => (startup.hidden = true),
  (error: unknown) => {
    startup.textContent = `Surefoot could not start. ${error instanceof Error ? error.message : String(error)}`;
  },
);
