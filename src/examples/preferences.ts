import { Dice } from "../base/dice.ts";
import { isNamedFact } from "../core/facts/facts.ts";
import { termsOf } from "../core/preset/parsed-preset.ts";
import type { Terms, Weights } from "../level/preset.ts";
import {
  favourite,
  fitLogit,
  type ObservedChoice,
  type Prior,
  plausibleWeights,
  surpriseOf,
} from "../optimize/logit.ts";
import { roundedWeights } from "../optimize/weight-space.ts";
import { average, sum } from "../stats/averages.ts";
import { pickerOf } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import type { Example, Question } from "./example.ts";

/** Weights that explain some examples. */
export interface Preferences {
  terms: Terms;
  /** By bucket, as a preset holds them. */
  weights: Weights[];
  /** How badly other weights on the same terms explain a bucket's examples. */
  surprise(bucket: number, weights: Weights): number;
}

// In the fit, a weight of 1 makes a room that leads by that term's whole range e times as likely.
const BASELINE_STRENGTH = 3;
const SPREAD = 12;
/** How far a bucket's weights are expected to lie from those of all buckets together. */
const BUCKET_SPREAD = 1.5;
/** A further term with less than this share of the weight is left out. */
const SLIGHT = 0.015;
const MOST_FACTS = 30;

const optionsOf = ({ rooms, columns }: Question, facts: string[]) =>
  rooms.map((_, at) => facts.map((fact) => columns.get(fact)?.[at] ?? 0));

const choicesIn = (examples: Example[], facts: string[]): ObservedChoice[] =>
  examples.flatMap((example) =>
    typeof example.chosen === "number" && example.rooms.length > 1
      ? { options: optionsOf(example, facts), chosen: example.chosen }
      : [],
  );

/** The study's terms, and the other facts that every map can tell and that set some rooms apart. */
function factsOf(questions: Question[], study: Study): string[] {
  const differs = (column?: number[]) => column?.some((value) => value !== column[0]);
  const seen = new Set(
    questions.flatMap(({ columns }) => [...columns.keys()].filter((fact) => differs(columns.get(fact)))),
  );
  const further = [...seen].filter((fact) => isNamedFact(fact) || questions.every(({ columns }) => columns.has(fact)));
  return [
    ...new Set([
      ...termsOf(study.terms).map(({ fact }) => fact),
      ...further.sort((a, b) => +isNamedFact(a) - +isNamedFact(b) || (a < b ? -1 : 1)).slice(0, MOST_FACTS),
    ]),
  ];
}

const signed = (terms: Terms, weights: Weights, facts: string[]) => {
  const signs = new Map(termsOf(terms).map(({ fact, sign }) => [fact, sign]));
  return facts.map((fact) => (signs.get(fact) ?? 0) * (weights[fact] ?? 0));
};

function priorOf(study: Study, facts: string[]): Prior {
  const byBucket = study.buckets.map((_, bucket) =>
    signed(study.terms, pickerOf(study.baseline, study, bucket).weights, facts),
  );
  return {
    mean: facts.map((_, at) => BASELINE_STRENGTH * average(byBucket.map((weights) => weights[at]))),
    spread: SPREAD,
  };
}

/** All examples together decide which facts count, and which way. Each bucket's own then move its weights from there. */
export function preferencesOf(examples: Example[], study: Study): Preferences {
  const statedSigns = new Map(termsOf(study.terms).map(({ fact, sign }) => [fact, sign]));
  let facts = factsOf(examples, study);
  let pooled = fitLogit(choicesIn(examples, facts), priorOf(study, facts));
  const strength = sum(pooled.map(Math.abs));
  // A direction that the study states is kept, so a fact that the examples would turn round gets no weight.
  const counts = (fact: string, at: number) =>
    Object.hasOwn(study.terms, fact)
      ? pooled[at] * (statedSigns.get(fact) ?? 0) > 0
      : statedSigns.has(fact) || Math.abs(pooled[at]) >= SLIGHT * strength;
  if (!facts.every(counts)) {
    facts = facts.filter(counts);
    pooled = fitLogit(choicesIn(examples, facts), priorOf(study, facts));
  }
  const turned = facts.flatMap((fact, at) =>
    pooled[at] === 0 || Math.sign(pooled[at]) === statedSigns.get(fact)
      ? []
      : [[fact, pooled[at] > 0 ? "reward" : "penalise"]],
  );
  const terms: Terms = { ...study.terms, ...Object.fromEntries(turned), ...study.terms };

  const prior = { mean: pooled, spread: BUCKET_SPREAD };
  const examplesOf = (bucket: number) => examples.filter((example) => example.bucket === bucket);
  const choices = study.buckets.map((_, bucket) => choicesIn(examplesOf(bucket), facts));
  const fitted = choices.map((inBucket) => fitLogit(inBucket, prior));
  const weights = fitted.map((fit) => {
    const amounts = termsOf(terms).map(({ fact, sign }) => [fact, Math.max(0, sign * (fit[facts.indexOf(fact)] ?? 0))]);
    return roundedWeights(Object.fromEntries(amounts));
  });
  return {
    terms,
    weights,
    surprise(bucket, proposed) {
      const scale = sum(fitted[bucket].map(Math.abs));
      const scaled = signed(terms, proposed, facts).map((weight) => scale * weight);
      return surpriseOf(scaled, choices[bucket], prior);
    },
  };
}

/** The position of the room that these weights pick. */
export function pickedBy(question: Question, terms: Terms, weights: Weights): number {
  const facts = termsOf(terms).map(({ fact }) => fact);
  return question.rooms.length === 0 ? -1 : favourite(optionsOf(question, facts), signed(terms, weights, facts));
}

const OPINIONS = 40;

/** The position of the question on which plausible weights disagree most; -1 if none has two rooms. */
export function mostDisputed(questions: Question[], examples: Example[], study: Study): number {
  const facts = factsOf([...examples, ...questions], study);
  const dice = new Dice(`${study.seed} ${examples.length}`);
  const opinions = plausibleWeights(choicesIn(examples, facts), priorOf(study, facts), OPINIONS, dice.next);
  const disputes = questions.map((question) => {
    if (question.rooms.length < 2) return -Infinity;
    const options = optionsOf(question, facts);
    const votes = options.map(() => 0);
    for (const opinion of opinions) votes[favourite(options, opinion)] += 1 / OPINIONS;
    return -sum(votes.map((share) => share && share * Math.log(share)));
  });
  const most = Math.max(...disputes);
  return most === -Infinity ? -1 : disputes.indexOf(most);
}
