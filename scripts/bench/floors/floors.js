// How near a run comes to a curve over ten floors, by games that it never saw, and beside Optuna.
import { readFileSync } from "node:fs";
import { tune } from "../../../dist/src/index.js";
import { readPreset } from "../../../dist/src/level/index.js";
import { average } from "../../../dist/src/stats/averages.js";
import { readStudy } from "../../../dist/src/study/read-study.js";
import { floorsOf } from "../../../dist/src/study/study.js";
import { alternate, command, hasOptuna, median, row, scratch, tuneAnew } from "../measure.js";
import { arenaStudy, figureOf, GAMES, IDLE, middleOf, playFloor, survivors } from "./games.js";
import { optunaFloors } from "./optuna-floors.js";

const SEEDS = [1, 2, 3, 4, 5];
const TRUE_GAMES = 4000;
const NEAR = 0.05;
const PEER_PLAYS_A_FLOOR = 4000;
/** Plays a trial. Ten of Crawl's would say next to nothing. */
const PEER_TRIAL_SIZES = { crawl: [40, 160], arena: [10, 40, 160] };

const studyFile = (study, seed) => scratch("floors.json", JSON.stringify({ ...study, seed }));

/** Each floor's figure, over games that begin on the first floor and go on while the hero lives. */
async function trueFigures(study, game, presetOn) {
  let heroes = Array.from({ length: TRUE_GAMES }, (_, at) => ({ seed: 7e12 + 1e6 * study.seed + at }));
  const figures = [];
  for (const floor of floorsOf(study)) {
    const answers = await playFloor(game, presetOn(floor.floor), floor.floor, heroes);
    figures.push(figureOf(floor, answers));
    heroes = survivors(heroes, answers);
  }
  return figures;
}

function missesOf(study, figures) {
  const misses = floorsOf(study).map((floor, at) => Math.abs((figures[at] || 0) - middleOf(floor)));
  return { near: misses.filter((miss) => miss <= NEAR).length, miss: average(misses) };
}

/** How often the values of the searched settings, from floor to floor, turn from rising to falling or back. */
function turnsIn(byFloor) {
  const turnsOf = (name) => {
    const steps = byFloor.slice(1).flatMap((values, at) => Math.sign(values[name] - byFloor[at][name]) || []);
    return steps.filter((step, at) => at > 0 && step !== steps[at - 1]).length;
  };
  return Math.max(...Object.keys(byFloor[0]).map(turnsOf));
}

/** The truth is measured too, so the interval is widened by its error. */
function covers({ levels, reach, targets: [{ tuned, low, high }] }, truth) {
  const widening = Math.sqrt(1 + levels / (reach * TRUE_GAMES));
  return truth >= tuned - widening * (tuned - low) && truth <= tuned + widening * (high - tuned);
}

async function ourRun(written, game, seed) {
  const [file, db, out] = [studyFile(written, seed), scratch("history.db"), scratch("preset.json")];
  const { run, floors } = await tune(file, { db });
  await command("export", run, "--db", db, "--out", out);
  const [study, preset] = [readStudy(file), readPreset(JSON.parse(readFileSync(out, "utf8")))];
  const truth = await trueFigures(study, game, () => preset);
  const values = floors.map(({ settings }) => Object.assign({}, ...Object.values(settings)));
  return {
    ...missesOf(study, truth),
    truth,
    values,
    covered: floors.filter((floor, at) => covers(floor, truth[at])).length,
    searchPlays: Math.max(...floors.map(({ searchLevels }) => searchLevels)),
    allPlays: Math.max(...floors.map((floor) => floor.searchLevels + floor.baselineLevels + floor.levels)),
    idleMoved: values.filter((own) => own[IDLE.name] !== IDLE.today).length,
    turns: turnsIn(values),
  };
}

async function peerRuns(written, game, playsATrial) {
  const runs = [];
  for (const seed of SEEDS) {
    const study = readStudy(studyFile(written, seed));
    const presets = await optunaFloors(study, game, { playsAFloor: PEER_PLAYS_A_FLOOR, playsATrial });
    runs.push(missesOf(study, await trueFigures(study, game, (floor) => presets[floor - 1])));
  }
  return { playsATrial, near: median(runs.map(({ near }) => near)), miss: median(runs.map(({ miss }) => miss)) };
}

async function* curveRows(name, { study, open }, withPeer) {
  const game = open();
  const runs = [];
  for (const seed of SEEDS) runs.push(await ourRun(study, game, seed));
  const peers = [];
  for (const size of withPeer ? PEER_TRIAL_SIZES[name] : []) peers.push(await peerRuns(study, game, size));
  game.close();
  const [peer] = peers.sort((a, b) => a.miss - b.miss);
  const all = (key) => runs.map((run) => run[key]);
  const [near, miss] = [median(all("near")), median(all("miss"))];
  yield row(`${name}: floors within ${NEAR} of the curve`, "of 10", { ours: near, peer: peer?.near, atLeast: 9 });
  const beside = peer && { peer: peer.miss, ratio: peer.miss / miss, atLeast: 2 };
  yield row(`${name}: mean miss${peer ? `, Optuna at ${peer.playsATrial} plays a trial` : ""}`, "", {
    ours: miss,
    ...beside,
  });
  yield row(`${name}: the most plays of a floor, for the search`, "plays", {
    ours: Math.max(...all("searchPlays")),
    atMost: 1000,
  });
  yield row(`${name}: the most plays of a floor, in all`, "plays", {
    ours: Math.max(...all("allPlays")),
    atMost: 2000,
  });
  yield row(`${name}: intervals that cover the truth`, "%", { ours: 10 * average(all("covered")) });
  yield row(`${name}: floors on which the idle setting moved, in any run`, "floors", {
    ours: Math.max(...all("idleMoved")),
    atMost: 0,
  });
  yield row(`${name}: turns of the setting that turns most`, "turns", { ours: median(all("turns")) });
}

export async function* floors(skip) {
  const withPeer = await hasOptuna();
  if (!withPeer) skip("Optuna floor by floor, since BENCH_PYTHON has no optuna");
  for (const [name, game] of Object.entries(GAMES)) yield* curveRows(name, game, withPeer);
}

export async function* depth() {
  const timeFor = (count) => async () => (await tuneAnew(studyFile(arenaStudy(count), 1))).seconds;
  const [ten, hundred] = await alternate(1, [timeFor(10), timeFor(100)]);
  yield row("arena: 100 floors, beside 10", "s", { ours: hundred, peer: ten, ratio: hundred / ten, atMost: 12 });
}
