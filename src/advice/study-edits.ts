import { present } from "../base/collections.ts";
import { percent, plural, wholePercent } from "../base/wording.ts";
import { GOALS } from "../core/preset/goals.ts";
import { MENDINGS, REPAIRS } from "../core/preset/mending.ts";
import { ROLES_FILLED } from "../level/goal-words.ts";
import type { AllowGain, Blame, Breakage, GoalFigures, RoleFailure, WhatIfLosses } from "../result/evidence.ts";
import type { Study } from "../study/study.ts";
import { GUARDING_GOAL } from "../tables/advice-columns.ts";
import { lossIsShare } from "../tables/loss.ts";
import { REASONS } from "../tables/roles-column.ts";
import { type Advice, countFallText, isWorthSaying, mostImportantFirst, type RatedAdvice } from "./advice.ts";
import type { MendingGain } from "./symptoms.ts";
import type { ThinGain } from "./thin-walls.ts";
import { thinWallsAdvice } from "./thin-walls.ts";
import { guardingCures } from "./what-ifs.ts";
import { type AboutMaps, bracketed } from "./which-maps.ts";

// The edits of a study that would leave fewer bad maps, each with what it was measured to gain.

/** What a run or a check measured on one bucket's maps, with the goals enforced. */
export interface EditFigures extends WhatIfLosses, AboutMaps {
  maps: number;
  loss: number;
  goals: Pick<GoalFigures, "goal" | "saving" | "halving">[];
  blame?: Blame;
  roles?: RoleFailure[];
  withAllowed?: AllowGain;
  withMending?: MendingGain;
  withThinWalls?: ThinGain;
  /** Where mending was not tried: what is broken, and the command that tries it. */
  unmended?: { broken: Breakage[]; check: string };
}

/** An edit, and the loss that it would leave. */
interface Edit {
  subject: string;
  left: number;
  /** How `left` is to be read, if not as "about". */
  bound?: "at most" | "as little as";
  /** `fall` reads like "bad maps from 34.0% to about 12%". */
  text(fall: string): string;
  line?: string;
}

export function studyEdits(buckets: EditFigures[], study: Study): Advice[] {
  const isShare = lossIsShare(study.goals);
  const advice = buckets.flatMap((figures) => {
    const { where, loss } = figures;
    const rated = ({ subject, left, bound, text, line }: Edit): RatedAdvice[] => {
      const fall = fallText(where, isShare, loss, `${bound ?? "about"} ${wholePercent(Math.max(0, left))}`);
      return isWorthSaying(loss - left, loss) ? [{ subject, importance: loss - left, text: text(fall), line }] : [];
    };
    return [
      ...[...allowEdits(figures, study), ...whatIfEdits(figures)].flatMap(rated),
      ...(figures.withThinWalls ? [thinWallsAdvice(figures.withThinWalls, where)] : []),
      ...measuredMending(figures, study),
      ...[...untriedMending(figures), ...goalEdits(figures, isShare), ...ruleEdits(figures, study)].flatMap(rated),
    ];
  });
  return mostImportantFirst(advice);
}

export const fallText = (where: string, isShare: boolean, from: number, to: string): string =>
  `${isShare ? "bad maps" : "the loss"}${bracketed(where)} from ${percent(from)} to ${to}`;

const WHEN_ALLOWED: Record<string, string> = {
  unreachable: "the player can dig, or need not get everywhere",
  unclosable: "the game never shuts the final room",
  unsolvable: "the game hands out keys of its own",
  special: "the final room may be special",
};

function allowEdits({ withAllowed }: EditFigures, { allow }: Study): Edit[] {
  if (!withAllowed) return [];
  const { words, loss: left } = withAllowed;
  const text = (fall: string) =>
    `Most levels are broken as ${words.join(" and ")}. Allowing that would bring ${fall}. ` +
    `If ${words.map((word) => WHEN_ALLOWED[word]).join(", and ")}, add to the study:`;
  return [{ subject: "allow", left, text, line: `allow: [${[...allow, ...words].join(", ")}]` }];
}

const whatIfEdits = ({ loss, withAnyStart = loss, withGuarding = loss }: EditFigures): Edit[] => [
  {
    subject: "start",
    left: withAnyStart,
    text: (fall) =>
      `Letting the picker choose the start would bring ${fall}. If the player may begin in any room, add to the study:`,
    line: "start: any",
  },
  {
    subject: "guards",
    left: withGuarding,
    text: (fall) =>
      `The best room often has a closet or the exit behind it. Letting it guard them would bring ${fall}. Add the goal:`,
    line: GUARDING_GOAL,
  },
];

/** Mending ranks by the share of maps that it changes, since a doorway that holds no door makes no map bad. */
function measuredMending({ where, maps, withMending: gain }: EditFigures, { mend }: Study): RatedAdvice[] {
  if (!gain) return [];
  const gains = present([
    countFallText("unsound doorways", gain.unsound),
    countFallText("maps with unreachable rooms", gain.unreachable),
  ]);
  const cost = `about ${plural(Math.round(gain.edits / gain.maps), "cell")} on each of ${plural(gain.maps, "map")}${bracketed(where)}`;
  const text = `Mending would bring ${gains.join(", and ")}, by changing ${cost}. If the game can apply a level's edits, put in the study:`;
  const kinds = MENDINGS.filter((kind) => REPAIRS.includes(kind) || mend?.some((mended) => mended === kind));
  const line = `mend: ${kinds.length > REPAIRS.length ? `[${kinds.join(", ")}]` : true}`;
  return gains.length > 0 ? [{ subject: "mend", importance: gain.maps / maps, text, line }] : [];
}

const untriedMending = ({ loss, unmended }: EditFigures): Edit[] =>
  (unmended?.broken ?? [])
    .filter(({ what }) => what === "unclosable" || what === "unreachable")
    .map(({ what, rate }) => ({
      subject: "mend",
      left: loss - rate,
      bound: "as little as",
      text: (fall) =>
        `${percent(rate)} of levels are broken as ${what}, so mending could bring ${fall}. To see what it does:`,
      line: unmended?.check,
    }));

const whyEmpty = (on: string) => (REASONS.includes(on) ? `as ${on}` : `for want of a room with ${on}`);

function goalEdits(figures: EditFigures, isShare: boolean): Edit[] {
  const { loss, goals, roles } = figures;
  if (guardingCures(figures, loss)) return [];
  const emptiest = roles?.[0] ? `"${roles[0].role}" stays empty most, ${whyEmpty(roles[0].on)}. ` : "";
  return goals.map(({ goal, saving, halving }): Edit => {
    if (halving && isShare) {
      const text = (fall: string) => `Easing the goal ${goal} would bring ${fall}. Change it to:`;
      return { subject: goal, left: loss / 2, bound: "at most", text, line: halving };
    }
    const edit = goal === ROLES_FILLED ? `${emptiest}Roles that always fit` : `Dropping the goal ${goal}`;
    return { subject: goal, left: loss - (saving ?? 0), text: (fall) => `${edit} would bring ${fall}.` };
  });
}

const ruleEdits = ({ loss, blame }: EditFigures, study: Study): Edit[] =>
  (study.rule && blame ? blame.rule : [])
    .filter(({ condition }) => condition !== GOALS && /[<>=]/.test(condition))
    .map(({ condition, loss: caused }) => ({
      subject: `rule ${condition}`,
      left: loss - caused,
      bound: "as little as",
      text: (fall) => `Taking ${condition} out of the rule would bring ${fall}.`,
    }));
