import { defineConfig } from "vitest/config";

// Those that call the code directly. The others start the command, generators, servers or a browser.
const QUICK = [
  "test/{base,dungeon,evaluate,level,optimize,search,study}/*.test.js",
  "test/{layers,tune/stages,sources/generators}.test.js",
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
