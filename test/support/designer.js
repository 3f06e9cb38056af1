import { Dice } from "../../src/base/dice.ts";
import { choose } from "../../src/core/final-room/choose.ts";
import { rulesOf } from "../../src/core/preset/parsed-preset.ts";
import { readDungeon } from "../../src/dungeon/read.ts";
import { questionOf } from "../../src/examples/example.ts";
import { mostDisputed, pickedBy } from "../../src/examples/preferences.ts";
import { surveyOf } from "../../src/level/survey-for-tuning.ts";
import { untunedPreset } from "../../src/study/pickers.ts";
import { generated } from "./layouts.js";

const FACTS = [
  "depthShare",
  "leaf",
  "turniness",
  "areaShare",
  "nearSpecial",
  "walkShare",
  "beeline",
  "narrowSide",
  "turns",
];

export function questionsFor(study, from, count) {
  const preset = untunedPreset(study);
  return Array.from({ length: count }, (_, at) => {
    const map = surveyOf(readDungeon(generated("branching", from + at, 10 + (at % 51))), study.special);
    return questionOf(choose(map, rulesOf(preset)), study);
  });
}

/** Somebody with a hidden linear taste over nine facts, whose clicks slip now and then. */
export function designer(seed, slips = 0.2) {
  const dice = new Dice(`designer ${seed}`);
  const likings = FACTS.map((fact) => [fact, 2 * dice.next() - 1]);
  const terms = Object.fromEntries(likings.map(([fact, weight]) => [fact, weight > 0 ? "reward" : "penalise"]));
  const weights = Object.fromEntries(likings.map(([fact, weight]) => [fact, Math.abs(weight)]));
  const wants = (question) => pickedBy(question, terms, weights);
  return {
    wants,
    clicks: (question) => (dice.chance(slips) ? dice.between(0, question.rooms.length - 1) : wants(question)),
  };
}

/** The examples after so many clicks on the maps that the workbench would show. */
export function teach({ clicks }, study, questions, count) {
  const [examples, left] = [[], [...questions]];
  while (examples.length < count) {
    const [question] = left.splice(mostDisputed(left, examples, study), 1);
    examples.push({ ...question, chosen: clicks(question) });
  }
  return examples;
}
