import { defineConfig } from "vitest/config";

export default defineConfig({
  // Many tests start real processes. The limit only ends a hang: no test measures time.
  test: { include: ["test/**/*.test.js"], testTimeout: 180_000, hookTimeout: 180_000, maxWorkers: 2 },
});
