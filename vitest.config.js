import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";
import { NODE_FLAGS } from "./test/support/node-flags.js";

// Those that call the code directly, but for the longest property tests. The others run whole searches, or start the
// command, generators, servers or a browser.
const QUICK = [
  "test/{core,dungeon,stats,tables,optimize,study}/*.test.js",
  "test/level/!(soundness|properties|true-cells|things).test.js",
  "test/{layers,search/trials,sources/generators}.test.js",
];

// Tests name the source, and get what was built from it, which Node runs as it is and several times as fast.
const BUILT = { find: /^(?:\.\.\/)+((?:src|translator)\/.*)\.ts$/, replacement: `${import.meta.dirname}/dist/$1.js` };

// These start first, so that no core is left to finish one alone.
const LONGEST = ["export/agreement", "ui/maps", "tune/bot", "tune/survival", "tune/play", "export/whole-way"];

function placeOf({ moduleId, project }) {
  // A change of project starts a worker anew, without its warm code, so the short project goes last as a whole.
  if (project.name === "quick") return LONGEST.length + 1;
  const place = LONGEST.findIndex((name) => moduleId.endsWith(`/test/${name}.test.js`));
  return place < 0 ? LONGEST.length : place;
}

class LongestFirst extends BaseSequencer {
  async sort(files) {
    return (await super.sort(files)).sort((first, second) => placeOf(first) - placeOf(second));
  }
}

const project = (name, files) => ({
  resolve: { alias: [BUILT] },
  test: {
    name,
    ...files,
    isolate: false,
    execArgv: NODE_FLAGS,
    setupFiles: ["test/support/each-file.js"],
    server: { deps: { external: [/\/dist\//] } },
    // The limits only end a hang: no test measures time.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});

export default defineConfig({
  test: {
    // One more than the cores, since some tests wait for a timeout or a server.
    maxWorkers: 3,
    sequence: { sequencer: LongestFirst },
    projects: [
      project("quick", { include: QUICK }),
      project("whole", { include: ["test/**/*.test.js"], exclude: QUICK }),
    ],
  },
});
