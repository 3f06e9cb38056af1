// Seeded output is a promise to users. Run this only for a deliberate change, and put that in the changelog.
import { writeFileSync } from "node:fs";
import { CATALOGUE, catalogue } from "../test/support/catalogue.js";

writeFileSync(CATALOGUE, catalogue());
