import { expect, test } from "vitest";
import { FACT_NAMES, factOf } from "../../src/core/facts/facts.ts";
import { readDungeon } from "../../src/dungeon/read.ts";
import { surveyOf } from "../../src/level/survey-for-tuning.ts";
import { messy } from "../support/layouts.js";

// Callers ask for a fact room by room, so measuring it each time would go with the square of the rooms.
test.each([...FACT_NAMES, "values.danger"])("%s is measured once for a map", (fact) => {
  const survey = surveyOf(readDungeon(messy(1)), ["shop"]);
  expect(factOf(survey, fact)).toBe(factOf(survey, fact));
});
