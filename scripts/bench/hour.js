// What a run with an hour's budget leaves on the disk.

import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import Database from "better-sqlite3";
import { arenaStudy } from "./floors/games.js";
import { command, row, scratch } from "./measure.js";

const megabytes = (file) => statSync(file).size / 1e6;

/** The arena's ten floors, with a bot that takes 20 ms a level. The band is too narrow to prove, so the run never ends early. */
export async function* hour() {
  const arena = arenaStudy();
  const bot = `import { setTimeout as sleep } from "node:timers/promises";
import play from ${JSON.stringify(pathToFileURL(arena.play.module))};
export default (request) => sleep(20, play(request));`;
  const targets = ["mean(play.hurt) in 0.499..0.501"];
  const study = scratch("hour.json", JSON.stringify({ ...arena, targets, play: { module: scratch("bot.mjs", bot) } }));
  const db = scratch("history.db");
  const { seconds, megabytes: memory } = await command("tune", study, "--db", db, "--budget", "1h", "--workers", "2");
  const counts = "SELECT (SELECT count(*) FROM plays) AS plays, (SELECT count(*) FROM trials) AS trials";
  const history = new Database(db, { readonly: true });
  const { plays, trials } = history.prepare(counts).get();
  history.close();
  yield row("A run with a budget of an hour", "minutes", { ours: seconds / 60 });
  yield row("Its peak memory", "MB", { ours: memory });
  yield row("Its plays", "", { ours: plays });
  yield row("Its trials", "", { ours: trials });
  yield row("Its history", "MB", { ours: megabytes(db) });
  yield row("Its cache", "MB", { ours: megabytes(`${db}-maps`) });
}
