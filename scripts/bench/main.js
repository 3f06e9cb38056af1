// Usage: npm run bench -- [--json] [part...]
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { textTable } from "../../dist/src/report/text/table.js";
import { aims, borderline, budgets } from "./aims.js";
import { features, studies } from "./features.js";
import { depth, floors } from "./floors/floors.js";
import { gains } from "./gains.js";
import { hour } from "./hour.js";
import { engines } from "./levels.js";
import { locks } from "./locks.js";
import { machines } from "./machines.js";
import { maps, outside } from "./maps.js";
import { plays } from "./plays.js";
import { precision } from "./precision.js";
import { pressPlay } from "./press-play.js";
import { bots, proofs } from "./proofs.js";
import { search } from "./search.js";
import { settings } from "./settings.js";
import { history, long, million, scale, slow, stream, study } from "./studies.js";
import { targets } from "./targets.js";
import { thinWalls } from "./thin-walls.js";
import { things } from "./things.js";
import { tiles } from "./tiles.js";
import { wholeRun } from "./whole-run.js";
import { workbench } from "./workbench.js";

const PARTS = {
  gains,
  precision,
  features,
  studies,
  maps,
  outside,
  tiles,
  locks,
  search,
  settings,
  "whole-run": wholeRun,
  plays,
  targets,
  aims,
  floors,
  depth,
  budgets,
  borderline,
  proofs,
  bots,
  engines,
  "press-play": pressPlay,
  things,
  "thin-walls": thinWalls,
  workbench,
  study,
  scale,
  million,
  slow,
  stream,
  history,
  machines,
  long,
  hour,
};
/** These take most of an hour each. */
const ONLY_IF_NAMED = ["long", "hour"];

const { values, positionals } = parseArgs({ options: { json: { type: "boolean" } }, allowPositionals: true });
if (positionals.some((name) => !Object.hasOwn(PARTS, name))) {
  console.error(`The parts are: ${Object.keys(PARTS).join(", ")}.`);
  process.exit(2);
}

// rot.js Rogue logs each room that it cannot connect.
const { log } = console;
console.log = () => {};

const machine = `${cpus().length} × ${cpus()[0].model} (${process.arch}), Node ${process.version}`;
const rows = [];
const skipped = [];
for (const name of positionals.length > 0
  ? positionals
  : Object.keys(PARTS).filter((name) => !ONLY_IF_NAMED.includes(name))) {
  console.error(`Measuring: ${name}`);
  const skip = (what) => {
    skipped.push(what);
    console.error(`Notice: skipping ${what}.`);
  };
  for await (const row of PARTS[name](skip)) rows.push(row);
}

if (values.json) log(JSON.stringify({ machine, rows, skipped }, null, 2));
else {
  const figure = (value) =>
    value?.toLocaleString("en", { maximumSignificantDigits: value > 10 && value < 100 ? 4 : 3 }) ?? "";
  const lines = rows.map(({ measure, unit, ours, peer, ratio, atLeast, atMost, met }) => {
    const target = met === undefined ? "" : `${atLeast ? `≥ ${atLeast}` : `≤ ${atMost}`}: ${met ? "met" : "MISSED"}`;
    return [measure, unit, figure(ours), figure(peer), figure(ratio), target];
  });
  log(`${machine}\n\n${textTable(["measure", "unit", "ours", "peer", "ratio", "target"], lines)}`);
}
