import { count, percent, plural } from "../base/wording.ts";
import { BROKEN_WORDS } from "../core/preset/soundness.ts";
import type { Breakage } from "../evaluate/blame.ts";
import type { Evidence, RunResult } from "../evaluate/result.ts";
import type { MendingGain } from "../inspect/symptoms.ts";
import type { Rows } from "./ladder.ts";

// What is broken and what would help, worded once for `tune`, `check` and the report.

const MEANINGS: Record<string, string> = {
  "no final room": "",
  "no start room": ": none meets the start's goals",
  unreachable: ": a room or an exit is cut off",
  unclosable: ": the final room cannot be shut",
  unsolvable: ": a lock stays shut, or one can get stuck",
  special: ": the final room is special",
};

export const brokenLabel = (what: string): string => what + MEANINGS[what];

/** Undefined where no level is broken. */
export function brokenRows({ broken }: Evidence): Rows | undefined {
  if (!broken) return undefined;
  const both = [broken.baseline, broken.tuned];
  const rows = BROKEN_WORDS.flatMap((word) => {
    const rates = both.map((own) => own.find(({ what }) => what === word)?.rate ?? 0);
    return rates.some(Boolean) ? [[brokenLabel(word), ...rates.map(percent)]] : [];
  });
  return [["Broken", "before", "after"], rows];
}

/** The share of maps from which making another is no remedy. */
const NEARLY_ALWAYS = 0.75;

const EXCUSES: Record<string, string | undefined> = {
  unreachable: "the player can dig, or need not get everywhere",
  unclosable: "the game never shuts the final room",
  unsolvable: "the game hands out keys of its own",
  special: "the final room may be special",
};

export interface Advice {
  why: string;
  line: string;
}

/** The lines to add to a study that would help most. `allowed` are the words that it has already. */
export function adviceFor(
  broken: Breakage[],
  allowed: string[],
  withAnyStart: number | undefined,
  lossIsShare: boolean,
): Advice[] {
  const usual = broken.filter(({ what, rate }) => rate >= NEARLY_ALWAYS && EXCUSES[what]);
  const words = usual.map(({ what }) => what);
  const rates = usual.map(({ what, rate }) => `${percent(rate)} of levels are broken as ${what}`).join(", and ");
  return [
    usual.length > 0 && {
      why: `${rates}, so making another map seldom helps. If ${words.map((what) => EXCUSES[what]).join(", and ")}, add to the study:`,
      line: `allow: [${[...allowed, ...words].join(", ")}]`,
    },
    withAnyStart !== undefined && {
      why:
        `Choosing the start would bring ${lossIsShare ? "bad maps" : "the loss"} down to about ${Math.round(100 * withAnyStart)}%. ` +
        "If the player may begin in any room, add to the study:",
      line: "start: any",
    },
  ].filter((advice) => advice !== false);
}

export function mendingAdvice(gain: MendingGain | undefined): Advice[] {
  if (!gain) return [];
  const change = (what: string, [before, after]: number[]) =>
    after < before ? `${what} from ${count(before)} to ${count(after)}` : [];
  const gains = [
    change("unsound doorways", gain.unsound),
    change("maps with unreachable rooms", gain.unreachable),
  ].flat();
  const cost = `about ${plural(Math.round(gain.edits / gain.maps), "cell")} on each of ${plural(gain.maps, "map")}`;
  const why = `Mending would bring ${gains.join(", and ")}, by changing ${cost}. If the game can apply a level's edits, add to the study:`;
  return gains.length > 0 ? [{ why, line: "mend: true" }] : [];
}

export const adviceOn = ({ broken, withAnyStart }: Evidence, { preset, lossIsShare }: RunResult): Advice[] =>
  adviceFor(broken?.tuned ?? [], preset.allow ?? [], withAnyStart, lossIsShare);
