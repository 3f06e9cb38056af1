import { type AboutMaps, about } from "../advice/which-maps.ts";
import { present } from "../base/collections.ts";
import { formatDuration } from "../base/units.ts";
import { percent } from "../base/wording.ts";
import { USUAL_ATTEMPTS } from "../core/level/attempts.ts";
import type { Regeneration } from "../result/evidence.ts";
import { hasSeveralSources } from "./labels.ts";

// What it costs a game to regenerate its bad maps.

interface RegeneratingBucket {
  regeneration?: Regeneration;
  secondsPerMap?: number;
}

export const shortTime = (seconds: number) =>
  seconds < 0.995 ? `${+(1000 * seconds).toPrecision(2)} ms` : formatDuration(seconds);

/** The chance of running out from which a size is named. */
const RISKY = 0.001;

function nameOf({ from, to, source }: Regeneration["sizes"][number], all: Regeneration["sizes"]): string {
  return `${from === to ? from : `${from} to ${to}`} rooms${hasSeveralSources(all) ? ` from ${source}` : ""}`;
}

const takesOneAttempt = ({ mean }: Regeneration) => mean < 1 + 1e-9;

function attemptsText({ mean, p99 }: Regeneration, secondsPerMap: number | undefined): string {
  const time = (maps: number) => (secondsPerMap ? ` (${shortTime(maps * secondsPerMap)})` : "");
  const tail = p99 > 1 && p99 < USUAL_ATTEMPTS ? `, and 99 in 100 take at most ${p99}${time(p99)}` : "";
  return `A level takes ${mean.toFixed(1)} attempts${time(mean)}${tail}.`;
}

/** The cost in full, for one bucket. */
export function regenerationText({ regeneration, secondsPerMap }: RegeneratingBucket): string | undefined {
  if (!regeneration) return undefined;
  const { p99, sizes } = regeneration;
  if (p99 === 1 && takesOneAttempt(regeneration)) return "No map had to be regenerated.";
  const [worst] = sizes.toSorted((a, b) => b.rejected - a.rejected);
  return present([
    attemptsText(regeneration, secondsPerMap),
    sizes.length > 1 &&
      `It is worst at ${nameOf(worst, sizes)}, where ${percent(worst.rejected)} of maps are regenerated and a level takes ${worst.mean.toFixed(1)}.`,
    ...runningOutText(regeneration),
  ]).join(" ");
}

/** The cost in short, the dearest bucket first. */
export function costSentences(buckets: (RegeneratingBucket & AboutMaps)[]): string[] {
  const sentences = buckets
    .toSorted((a, b) => (b.regeneration?.mean ?? 0) - (a.regeneration?.mean ?? 0))
    .flatMap(({ where, regeneration, secondsPerMap }) =>
      regeneration && !takesOneAttempt(regeneration)
        ? about(where, [attemptsText(regeneration, secondsPerMap), ...runningOutText(regeneration)].join(" "))
        : [],
    );
  return sentences.length > 0 ? sentences : ["Nothing: each level takes one attempt."];
}

/** Where the game may be left without a good level, in sentences. */
function runningOutText({ sizes, runsOut }: Regeneration): string[] {
  const risky: Regeneration["sizes"] = [];
  sizes.forEach((size, at) => {
    const last = risky.at(-1);
    if (size.runsOut < RISKY) return;
    if (last?.source !== size.source || sizes[at - 1].runsOut < RISKY) risky.push({ ...size });
    else Object.assign(last, { to: size.to, runsOut: Math.max(last.runsOut, size.runsOut) });
  });
  const text = `generateLevel would run out of its ${USUAL_ATTEMPTS} attempts on`;
  if (risky.length === 0) return runsOut >= RISKY ? [`${text} ${percent(runsOut)} of levels.`] : [];
  return risky.map((size) => `At ${nameOf(size, sizes)}, ${text} up to ${percent(size.runsOut)} of levels.`);
}
