import { createHash } from "node:crypto";
import { TREES } from "./trees.js";

/** A number from 0 to 1 that stands for some data. */
export const hash = (...parts) => createHash("md5").update(JSON.stringify(parts)).digest().readUInt32LE() / 2 ** 32;

/** A bot in this process. `judge` gets the request, the final room as `boss`, and its `area`. */
export const botOf = (judge) => (request) => {
  const boss = request.level.rooms.find(({ id }) => id === request.level.finalRoom);
  return judge({ ...request, boss, area: boss.parts[0].width * boss.parts[0].height });
};

// Each bot notes the levels that it is sent in "played". `body` has the request, the final room and its area.
const botText = (body) => `import fs from "node:fs";
import { createHash } from "node:crypto";
const hash = (...parts) => createHash("md5").update(JSON.stringify(parts)).digest().readUInt32LE() / 2 ** 32;
async function play({ seed, map, level }) {
  fs.appendFileSync("played", hash(seed, map, level) + "\\n");
  const boss = level.rooms.find(({ id }) => id === level.finalRoom);
  const area = boss.parts[0].width * boss.parts[0].height;
  ${body}
}`;

/** It likes a large arena, far more on some maps than on others. */
export const LIKES_AREA = "return { fun: area / 50 + 3 * hash(seed), won: area > 45 };";

export const botFiles = (body = LIKES_AREA) => ({
  ...TREES,
  "bot.mjs": `${botText(body)}\nexport default play;`,
  "serve.mjs": `${botText(body)}
for await (const line of (await import("node:readline")).createInterface({ input: process.stdin }))
  console.log(JSON.stringify(await play(JSON.parse(line))));`,
});

export const BOT_COMMAND = { command: ["node", "serve.mjs"] };

export const BOT_STUDY = {
  source: { module: "./trees.mjs", rooms: "12..20" },
  goals: ["depthShare >= 0.4"],
  rule: [],
  buckets: [],
  play: { module: "./bot.mjs" },
  maximize: "mean(play.fun)",
  maps: { train: 200, validation: 100, test: 300 },
};

/** How many plays there have been, and how many of those were of a level that had been played. */
export function playsIn(shop) {
  const lines = shop.has("played") ? shop.read("played").trim().split("\n") : [];
  return { plays: lines.length, again: lines.length - new Set(lines).size };
}
