import { afterAll } from "vitest";
import { cleanUps } from "./clean-up.js";

// Reading these certificates takes most of the time that Node needs to start, and the tests start it very often.
delete process.env.NODE_EXTRA_CA_CERTS;

afterAll(async () => {
  while (cleanUps.length > 0) await cleanUps.pop()();
});
