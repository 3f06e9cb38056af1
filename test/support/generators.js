import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "./workshop.js";

const built = (file) => JSON.stringify(pathToFileURL(join(ROOT, "dist/src", file)).href);

// Users' generators for the tests to write into a folder. `body` sees seed, rooms, settings, fs and make().
const PRELUDE = `import fs from "node:fs";
import { toFile } from ${built("dungeon/write.js")};
import { builtInGenerator } from ${built("sources/generators/index.js")};
const make = (seed, rooms, settings = {}) => toFile(builtInGenerator("branching", settings)(seed, rooms));
`;

export const moduleText = (body = "return make(seed, rooms, settings);") =>
  `${PRELUDE}export default async function ({ seed, rooms, settings }) { ${body} }\n`;

export const programText = (body = "return make(seed, rooms, settings);") => `${PRELUDE}
import { createInterface } from "node:readline";
fs.appendFileSync("pids.log", process.pid + "\\n");
async function generate({ seed, rooms, settings }) { ${body} }
for await (const line of createInterface({ input: process.stdin })) console.log(JSON.stringify(await generate(JSON.parse(line))));
`;

/** With a path to Node, its whole binary would be hashed for the fingerprint, and again at each restart. */
export const COMMAND = ["node", "gen.mjs"];
export const TINY = { train: 120, validation: 60, test: 120 };
