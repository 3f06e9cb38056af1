import { count, percent, plural, wholePercent } from "../base/wording.ts";
import { GOALS } from "../core/preset/goals.ts";
import { wantOf } from "../level/goal-words.ts";
import { CURES, type Curable } from "../level/oddities.ts";
import type { Tally } from "../measure/tally.ts";
import type { Address } from "../sources/batch.ts";
import { median } from "../stats/averages.ts";
import { type Advice, mostImportantFirst } from "./advice.ts";
import { LETDOWNS, type Letdown } from "./letdowns.ts";
import type { Symptom, Symptoms } from "./symptoms.ts";
import { guardingCures, whatIfLossesIn } from "./what-ifs.ts";
import { type AboutMaps, about } from "./which-maps.ts";

/** One thing that `check` finds wrong with the maps, as its JSON gives it. */
export interface Finding {
  kind: Symptom | "threshold" | "goal";
  what: string;
  remedy: string;
  /** How many maps show it. */
  maps: number;
  /** A map that shows it. */
  address?: Address;
}

/** What each symptom is, its remedy, and the share of maps from which it is worth a word, if not always. */
const SYMPTOMS: Record<Exclude<Symptom, Letdown>, [what: string, remedy: string, from?: number]> = {
  "one-room": [
    "Everything reads as one room",
    'Rooms are parted by narrower necks or by doors. Mark the doors with "+", list the "rooms", or check what is "solid".',
  ],
  "no-final-room": ["The start reaches no other room", "Check the start's id, and that a corridor reaches its wall."],
  unreachable: ["Some rooms cannot be reached", "Connect what is left over after placing corridors, or drop it."],
  unsolvable: [
    "A lock stays shut, or the player can get stuck",
    "Put each key where it is reached before its lock and cannot be left behind, and give enough of those that are spent.",
  ],
  bypassed: [
    "A lock shuts nothing off",
    "Add loops before locks, and lock every way into a part, or accept a shortcut.",
  ],
  stub: [
    "A doorway leads to no other room and no exit",
    'Remove dead-end corridors, list the stairs under "doors", or accept a door to nowhere.',
  ],
  "unused-socket": [
    "A socket leads nowhere, or the room next to it has none",
    'Each comes back as a "sealed" doorway, so have the game put a wall there. If most should be doors, check that y grows south, and the order of the sides.',
  ],
  twin: ["Several passages join the same two rooms", "Join a pair of rooms once, or accept doors side by side."],
  unwalkable: [
    "A declared corridor cannot be walked",
    "Make its segments share an edge, not just a corner, and run them up to both rooms.",
  ],
  corner: [
    "A doorway is in a room's corner, where no door fits",
    "Start corridors a cell or more from the corner, and run them straight out before they turn.",
  ],
  "along-wall": [
    "A corridor runs along a room's wall, which leaves that side open",
    "Keep one solid cell between a corridor and every room that it passes.",
  ],
  undeclared: [
    "A corridor opens into a third room that it does not name",
    "Route corridors around other rooms, or accept the shortcut: depths already count it.",
  ],
  unclosable: [
    "The final room cannot be closed",
    'Keep "closable == 1" in the rule, early enough to apply, and mend the doorways of deep rooms.',
  ],
  "too-close": [
    "The final room is close to the start",
    'Add a goal such as "depthShare >= 0.7", or "walkShare >= 0.6" where hops say little. If no room lies farther, put the start at the map\'s edge or make fewer loops.',
    0.1,
  ],
  alike: [
    "The candidates all score alike, so the order of the rooms decides",
    "Give weight to a fact in which they differ, or vary the rooms' sizes and the branches' lengths.",
    0.2,
  ],
};

/** The share from which a thing holds for most maps. */
const MOST = 0.5;

/** A door that is not drawn as "+" is taken for a mark, which keeps our own door out. */
function doorRemedy(fault = ""): string | undefined {
  const [, mark] = /as the mark ("[^<>@].?") lies in its doorway$/.exec(fault) ?? [];
  return mark && `If that is a door, put 'legend: { ${mark}: door }' in the study's source.`;
}

/** The mending to ask for, if one would cure most cases of a fault. */
function mendingRemedy(kind: Symptom, { cures, mends }: Symptoms): string | undefined {
  const [before, after] = cures.get(kind) ?? [0, 0];
  if (after >= before * MOST) return undefined;
  const share = after === 0 ? "them" : `about ${wholePercent(1 - after / before)} of them`;
  return `To have ${share} filled in, put "mend: [${[...mends, CURES[kind as Curable].mending].join(", ")}]" in the study.`;
}

/** What is wrong with a bucket's maps, in a designer's words. `enforced` is their tally with the goals enforced. */
export function findingsOf({ maps, conditions, goals }: Tally, symptoms: Symptoms, enforced?: Tally): Finding[] {
  const findings: Finding[] = [];
  for (const kind of Object.keys(SYMPTOMS) as (keyof typeof SYMPTOMS)[]) {
    const [what, remedy, from = 0] = SYMPTOMS[kind];
    const symptom = symptoms.seen.get(kind);
    if (!symptom || symptom.maps < from * maps) continue;
    const example = symptom.detail ? ` First${symptom.detail.startsWith("(") ? " at" : ":"} ${symptom.detail}.` : "";
    findings.push({
      kind,
      what: `${what}: ${symptom.maps} of ${plural(maps, "map")}${symptom.count > symptom.maps ? `, ${count(symptom.count)} in all` : ""}.${example}`,
      remedy: mendingRemedy(kind, symptoms) ?? doorRemedy(symptom.detail) ?? remedy,
      maps: symptom.maps,
      address: symptom.address,
    });
  }
  for (const [kind, { what, remedy, goal, from }] of Object.entries(LETDOWNS)) {
    const symptom = symptoms.seen.get(kind as Letdown);
    if (!symptom || symptom.maps < from * symptoms.lookedAt) continue;
    findings.push({
      kind: kind as Letdown,
      what: `${what}: ${symptom.maps} of ${plural(symptoms.lookedAt, "map")}.`,
      remedy: `${remedy}: "${goal}".`,
      maps: Math.round((maps * symptom.maps) / symptoms.lookedAt),
      address: symptom.address,
    });
  }
  for (const [condition, { skipped, after, nearest }] of conditions) {
    // After the goals a condition only breaks ties, and is often skipped for want of any.
    if (skipped.mean <= MOST || after.includes(GOALS)) continue;
    const among =
      after.length > 0 ? ` by the candidates left after ${after.map((step) => `"${step}"`).join(", ")}` : "";
    const reach = condition.includes("==")
      ? ""
      : ` On a typical map the best of those has ${+median(nearest).toFixed(2)}.`;
    const loosen = /^depth(PerRoom)? /.test(condition)
      ? 'Lower it, or measure against the deepest room: "depthShare >= 0.6".'
      : "Loosen it, or change the generator so that such rooms exist.";
    findings.push({
      kind: "threshold",
      maps: Math.round(skipped.mean * maps),
      what: `"${condition}" can be met on ${percent(1 - skipped.mean)} of maps${among || " by a candidate"}, and the picker does without it on the others.${reach}`,
      remedy:
        after.length > 0 ? `${loosen} If an earlier condition removes the rooms that meet it, put it first.` : loosen,
    });
  }
  goals.forEach(({ absent }, at) => {
    if (absent.mean <= MOST) return;
    findings.push({
      kind: "goal",
      maps: Math.round(absent.mean * maps),
      what: `No room that could be final meets the goal "${wantOf(symptoms.goals[at])}" on ${percent(absent.mean)} of maps.`,
      remedy:
        enforced && guardingCures(whatIfLossesIn([enforced]), enforced.loss.mean)
          ? "The rooms that meet it have a closet or the exit behind them."
          : "No weights can help: loosen the goal, or change the generator.",
    });
  });
  return findings;
}

/** `draw` gives the command that draws a map. */
export function findingAdvice(
  buckets: (AboutMaps & { findings: Finding[] })[],
  draw: (address: Address) => string,
): Advice[] {
  const advice = buckets.flatMap(({ where, findings }) =>
    findings.map(({ kind, what, remedy, maps, address }) => ({
      // A goal and a threshold that quote the same condition are one subject.
      subject: kind === "goal" || kind === "threshold" ? what.split('"')[1] : kind,
      importance: maps,
      text: `${about(where, what)} ${remedy}`,
      line: address && draw(address),
    })),
  );
  return mostImportantFirst(advice);
}
