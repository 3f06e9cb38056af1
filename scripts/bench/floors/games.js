// The two games of the benchmark, as studies and as a game's own code would run them.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { parse } from "yaml";
import { generateLevel } from "../../../dist/src/level/index.js";
import { inProject } from "../measure.js";
import generateArena from "./arena.mjs";
import playArena from "./arena-bot.mjs";

/** The setting that does nothing in either game. */
export const IDLE = { name: "torches", range: "0..50", today: 10 };

/** A Python program that answers a line with a line. */
function python(file) {
  const child = spawn("python3", ["-B", inProject(`studies/crawl/${file}`)], { stdio: ["pipe", "pipe", "inherit"] });
  const waiting = [];
  createInterface({ input: child.stdout }).on("line", (line) => waiting.shift()(JSON.parse(line)));
  const ask = (request) => {
    child.stdin.write(`${JSON.stringify(request)}\n`);
    return new Promise((resolve) => waiting.push(resolve));
  };
  return { ask, close: () => child.stdin.end() };
}

function crawlStudy() {
  const study = parse(readFileSync(inProject("studies/crawl/crawl.yaml"), "utf8"));
  const commandFor = (file) => ["python3", "-B", inProject(`studies/crawl/${file}`)];
  study.source.command = commandFor("dungeon.py");
  study.source.settings[IDLE.name] = IDLE.range;
  study.source.baseline[IDLE.name] = IDLE.today;
  return { ...study, play: { command: commandFor("bot.py") } };
}

export const arenaStudy = (floors = 10) => ({
  floors,
  source: {
    name: "arena",
    module: inProject("scripts/bench/floors/arena.mjs"),
    rooms: "6 -> 10",
    settings: { orcHealth: "5..120", orcDamage: "1..30", bossHealth: "20..400", [IDLE.name]: IDLE.range },
    baseline: { orcHealth: "20 -> 40", orcDamage: "6 -> 12", bossHealth: 100, [IDLE.name]: IDLE.today },
  },
  goals: ["depthShare >= 0.7"],
  things: { boss: { count: 1, in: "final", floors }, orc: { count: { range: "2..24", today: 8 } } },
  play: { module: inProject("scripts/bench/floors/arena-bot.mjs") },
  targets: [
    { want: "mean(play.hurt) in 0.35..0.45 -> 0.65..0.75", floors: `1..${floors - 1}` },
    { want: "mean(play.died) in 0.3..0.5", floors },
  ],
});

export const GAMES = {
  crawl: {
    study: crawlStudy(),
    open() {
      const [generator, bot] = [python("dungeon.py"), python("bot.py")];
      return { generate: generator.ask, play: bot.ask, close: () => [generator, bot].map(({ close }) => close()) };
    },
  },
  arena: { study: arenaStudy(), open: () => ({ generate: generateArena, play: playArena, close() {} }) },
};

/** One floor for each of some heroes, `{ seed, state }`. It gives the bot's answers. */
export function playFloor({ generate, play }, preset, floor, heroes) {
  return Promise.all(
    heroes.map(async ({ seed: gameSeed, state = null }) => {
      const { map, level, seed } = await generateLevel(generate, preset, { seed: gameSeed, floor });
      return play({ seed, map, level, floor, state });
    }),
  );
}

export const survivors = (heroes, answers) =>
  heroes.flatMap((hero, at) => (answers[at].state === null ? [] : { ...hero, state: answers[at].state }));

/** The figure that a floor's one target is about. */
export const figureOf = ({ targets: [{ fact }] }, answers) =>
  answers.reduce((all, answer) => all + answer[fact.replace("play.", "")], 0) / answers.length;

export const middleOf = ({ targets: [{ value, upTo }] }) => (value + upTo) / 2;
