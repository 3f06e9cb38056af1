import trees from "./trees.js";

// A game of several floors, small enough that the right settings can be worked out.

/** Its maps carry the settings to the bot. */
export const generate = (request) => ({ ...trees(request), settings: request.settings });

/**
 * The hero's hurt is the floor's `threat` over their power, give or take 0.1, and they die when it reaches 1. They gain a
 * tenth of the threat in power, so an easy floor makes the next one harder. `past` lists the seeds of their floors.
 */
export function play({ seed, map, state }) {
  const { power = 100, past = [] } = state ?? {};
  const { threat } = map.settings;
  const luck = ((Math.imul(seed, 2654435761) >>> 8) / 2 ** 24 - 0.5) / 5;
  const hurt = Math.min(1, threat / power + luck);
  return { hurt, died: hurt === 1, state: hurt === 1 ? null : { power: power + threat / 10, past: [...past, seed] } };
}

/** The mean hurt on each floor, given its threat. */
export function trueHurts(threats) {
  let power = 100;
  return threats.map((threat) => {
    const hurt = threat / power;
    power += threat / 10;
    return hurt;
  });
}

export const DESCENT_FILES = {
  "game.mjs": `const trees = ${trees};\nexport default (request) => ({ ...trees(request), settings: request.settings });`,
  "bot.mjs": `export default ${play}`,
};

export const DESCENT = {
  floors: 4,
  source: {
    module: "./game.mjs",
    rooms: "5 -> 8",
    settings: { threat: "0..200", torches: "0..20" },
    baseline: { threat: 20, torches: 5 },
  },
  goals: ["depthShare >= 0.5"],
  play: { module: "./bot.mjs" },
  targets: ["mean(play.hurt) in 0.3..0.4 -> 0.6..0.7"],
  maps: { train: 200, test: 60 },
};

/** The same study with other settings. */
export const descentWith = (settings, more = {}) => ({
  ...DESCENT,
  source: { ...DESCENT.source, settings: { ...DESCENT.source.settings, ...settings } },
  ...more,
});
