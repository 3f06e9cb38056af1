import { afterAll } from "vitest";
import { cleanUps } from "./clean-up.js";

afterAll(async () => {
  while (cleanUps.length > 0) await cleanUps.pop()();
});
