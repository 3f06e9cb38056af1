import type { MendingGain } from "../advice/symptoms.ts";
import { guardingCures } from "../advice/what-ifs.ts";
import { count, percent, plural, wholePercent } from "../base/wording.ts";
import { GOALS } from "../core/preset/goals.ts";
import { MENDINGS, REPAIRS } from "../core/preset/mending.ts";
import { ROLES_FILLED } from "../level/goals.ts";
import type { AllowGain, Blame, Breakage, GoalFigures, RoleFailure, WhatIfLosses } from "../result/evidence.ts";
import type { Study } from "../study/study.ts";
import { GUARDING_GOAL } from "../tables/advice-columns.ts";
import { REASONS } from "../tables/roles-column.ts";
import type { Item, Part } from "./brief.ts";

// The changes to a study that would help, each with what it was measured to gain.

/** What is known of some maps, with the goals enforced. */
export interface Outlook extends WhatIfLosses {
  /** Which maps, as in "under 30 rooms". Empty if there are no others. */
  where: string;
  maps: number;
  loss: number;
  goals: Pick<GoalFigures, "goal" | "saving" | "halving">[];
  blame?: Blame;
  roles?: RoleFailure[];
  withAllowed?: AllowGain;
  withMending?: MendingGain;
  /** Where mending was not tried: what is broken, and the command that tries it. */
  unmended?: { broken: Breakage[]; check: string };
}

export interface Edit extends Item {
  /** The same edit is named once, for the maps on which it gains most. */
  key: string;
  gain: number;
}

const EXCUSES: Record<string, string> = {
  unreachable: "the player can dig, or need not get everywhere",
  unclosable: "the game never shuts the final room",
  unsolvable: "the game hands out keys of its own",
  special: "the final room may be special",
};

/** Worth a word: a point, and a tenth of the loss. */
const isWorthIt = (gain: number, loss: number) => gain >= Math.max(0.01, loss / 10);

export const fallText = (where: string, lossIsShare: boolean, from: number, to: string): string =>
  `${lossIsShare ? "bad maps" : "the loss"}${where && ` (${where})`} from ${percent(from)} to ${to}`;

const whyEmpty = (on: string) => (REASONS.includes(on) ? `as ${on}` : `for want of a room with ${on}`);

function editsIn(outlook: Outlook, study: Pick<Study, "allow" | "rule" | "mend">, lossIsShare: boolean): Edit[] {
  const { where, loss, goals, blame, roles, withAnyStart, withGuarding = loss, withAllowed, unmended } = outlook;
  const edit = (key: string, left: number, text: (fall: string) => string, line?: string, bound = "about"): Edit[] => {
    const fall = fallText(where, lossIsShare, loss, `${bound} ${wholePercent(Math.max(0, left))}`);
    return isWorthIt(loss - left, loss) ? [{ key, gain: loss - left, text: text(fall), line }] : [];
  };
  const ofGoal = ({ goal, saving, halving }: Outlook["goals"][number]) => {
    const left = loss - (saving ?? 0);
    if (halving && lossIsShare)
      return edit(
        goal,
        loss / 2,
        (fall) => `Easing the goal ${goal} would bring ${fall}. Change it to:`,
        halving,
        "at most",
      );
    if (goal !== ROLES_FILLED) return edit(goal, left, (fall) => `Dropping the goal ${goal} would bring ${fall}.`);
    const most = roles?.[0] ? `"${roles[0].role}" stays empty most, ${whyEmpty(roles[0].on)}. ` : "";
    return edit(goal, left, (fall) => `${most}Roles that always fit would bring ${fall}.`);
  };
  const conditions = study.rule ? (blame?.rule ?? []) : [];
  return [
    ...(withAllowed
      ? edit(
          "allow",
          withAllowed.loss,
          (fall) =>
            `Most levels are broken as ${withAllowed.words.join(" and ")}. Allowing that would bring ${fall}. ` +
            `If ${withAllowed.words.map((word) => EXCUSES[word]).join(", and ")}, add to the study:`,
          `allow: [${[...study.allow, ...withAllowed.words].join(", ")}]`,
        )
      : []),
    ...edit(
      "start",
      withAnyStart ?? loss,
      (fall) =>
        `Letting the picker choose the start would bring ${fall}. If the player may begin in any room, add to the study:`,
      "start: any",
    ),
    ...edit(
      "guards",
      withGuarding,
      (fall) =>
        `The best room often has a closet or the exit behind it. Letting it guard them would bring ${fall}. Add the goal:`,
      GUARDING_GOAL,
    ),
    ...mendingEdit(outlook, study.mend),
    ...(unmended?.broken ?? [])
      .filter(({ what }) => what === "unclosable" || what === "unreachable")
      .flatMap(({ what, rate }) =>
        edit(
          "mend",
          loss - rate,
          (fall) =>
            `${percent(rate)} of levels are broken as ${what}, so mending could bring ${fall}. To see what it does:`,
          unmended?.check,
          "as little as",
        ),
      ),
    ...(guardingCures(outlook, loss) ? [] : goals.flatMap(ofGoal)),
    ...conditions
      .filter(({ condition }) => condition !== GOALS && /[<>=]/.test(condition))
      .flatMap(({ condition, loss: own }) =>
        edit(
          `rule ${condition}`,
          loss - own,
          (fall) => `Taking ${condition} out of the rule would bring ${fall}.`,
          undefined,
          "as little as",
        ),
      ),
  ];
}

/** It ranks by the share of maps that it changes, since a doorway that holds no door makes no map bad. */
function mendingEdit({ where, maps, withMending: gain }: Outlook, mended: string[] = []): Edit[] {
  if (!gain) return [];
  const change = (what: string, [before, after]: number[]) =>
    after < before ? `${what} from ${count(before)} to ${count(after)}` : [];
  const gains = [
    change("unsound doorways", gain.unsound),
    change("maps with unreachable rooms", gain.unreachable),
  ].flat();
  const cost = `about ${plural(Math.round(gain.edits / gain.maps), "cell")} on each of ${plural(gain.maps, "map")}${where && ` (${where})`}`;
  const text = `Mending would bring ${gains.join(", and ")}, by changing ${cost}. If the game can apply a level's edits, put in the study:`;
  const kinds = MENDINGS.filter((kind) => REPAIRS.includes(kind) || mended.includes(kind));
  const line = `mend: ${kinds.length > REPAIRS.length ? `[${kinds.join(", ")}]` : true}`;
  return gains.length > 0 ? [{ key: "mend", gain: gain.maps / maps, text, line }] : [];
}

/** The greatest gain first, after those that are to come `first` whatever the others gain. */
export function editsPart(
  outlooks: Outlook[],
  study: Pick<Study, "allow" | "rule" | "mend">,
  lossIsShare: boolean,
  first: Item[] = [],
): Part {
  const edits = outlooks.flatMap((own) => editsIn(own, study, lossIsShare)).sort((a, b) => b.gain - a.gain);
  const once = edits.filter(({ key }, at) => edits.findIndex((own) => own.key === key) === at);
  return { heading: "What would help most", items: [...first, ...once], least: 2, most: 2 };
}
