import { defineConfig } from "vitest/config";

// Those that call the code directly. The others run whole searches, or start the command, generators, servers or a browser.
const QUICK = [
  "test/{core,dungeon,evaluate,level,optimize,study}/*.test.js",
  "test/{layers,search/trials,tune/stages,sources/generators}.test.js",
];

// The limits only end a hang: no test measures time.
const project = (name, files) => ({ test: { name, ...files, testTimeout: 180_000, hookTimeout: 180_000 } });

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      project("quick", { include: QUICK }),
      project("whole", { include: ["test/**/*.test.js"], exclude: QUICK }),
    ],
  },
});
