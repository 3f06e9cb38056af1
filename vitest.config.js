import { defineConfig } from "vitest/config";

// Those that call the code directly, but for the longest property tests. The others run whole searches, or start the
// command, generators, servers or a browser.
const QUICK = [
  "test/{core,dungeon,stats,tables,optimize,study}/*.test.js",
  "test/level/!(soundness|properties|true-cells).test.js",
  "test/{layers,search/trials,sources/generators}.test.js",
];

// Tests name the source, and get what was built from it, which Node runs as it is and several times as fast.
const BUILT = { find: /^(?:\.\.\/)+((?:src|translator)\/.*)\.ts$/, replacement: `${import.meta.dirname}/dist/$1.js` };

const project = (name, files) => ({
  resolve: { alias: [BUILT] },
  test: {
    name,
    ...files,
    isolate: false,
    setupFiles: ["test/support/each-file.js"],
    server: { deps: { external: [/\/dist\//] } },
    // The limits only end a hang: no test measures time.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});

export default defineConfig({
  test: {
    // One more than the cores, since some tests wait for a timeout or a server.
    maxWorkers: 3,
    projects: [
      project("quick", { include: QUICK }),
      project("whole", { include: ["test/**/*.test.js"], exclude: QUICK }),
    ],
  },
});
