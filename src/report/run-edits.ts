import { isDeepStrictEqual } from "node:util";
import { LETDOWNS } from "../advice/letdowns.ts";
import { senseOf } from "../aims/aims.ts";
import { targetsMet } from "../aims/target.ts";
import { amount, percent, wholePercent } from "../base/wording.ts";
import { settingsOf } from "../level/settings.ts";
import type { Evidence } from "../result/evidence.ts";
import { reachOf } from "../result/front.ts";
import type { BucketResult, FrontPoint, RunResult } from "../result/result.ts";
import type { RunRecord } from "../store/stored-record.ts";
import { exportCommand } from "./batch.ts";
import { type Item, itemsOf, movesText, type Part } from "./brief.ts";
import { commandLine, pathArgument } from "./commands.ts";
import { editsPart, fallText } from "./edits.ts";

/** A bucket that had maps. */
export interface Shown extends BucketResult {
  evidence: Evidence;
  at: number;
  /** Its sizes, or nothing if it is the only one. */
  where: string;
}

/** Other settings come first, and then what holds the objective back. */
export function runEdits(shown: Shown[], result: RunResult, { study }: RunRecord, db: string): Part {
  const outlooks = shown.map(({ where, test, evidence, dungeon }) => ({
    ...{ ...evidence, where, maps: test.maps },
    unmended:
      study.file && !study.mend && dungeon.some(({ fact, before }) => fact === "meanArea" && before > 0)
        ? { broken: evidence.broken?.tuned ?? [], check: commandLine(["check", pathArgument(study.file)]) }
        : undefined,
    ...{ loss: evidence.losses.tuned.mean, blame: evidence.blame?.tuned },
  }));
  const further = [...pointItem(shown, result, study.drift, db), ...heldBackItems(shown)];
  return editsPart(study.goals.length > 0 ? outlooks : [], study, result.lossIsShare, further);
}

/** Each once, for the sizes on which it is commonest. */
export function letdownsPart(shown: Shown[]): Part {
  const items = shown
    .flatMap(({ where, evidence }) => (evidence.letdowns ?? []).map((own) => ({ ...own, where })))
    .sort((a, b) => b.rate - a.rate)
    .filter(({ kind }, at, all) => all.findIndex((own) => own.kind === kind) === at)
    .map(({ kind, rate, where }) => {
      const { what, remedy, goal } = LETDOWNS[kind];
      return { text: `${what}: ${wholePercent(rate)} of levels${where && ` (${where})`}. ${remedy}:`, line: goal };
    });
  return { heading: "What a player would notice", items, least: 1 };
}

/** The nearest settings beyond the drift that clearly do better, for every bucket that has some. */
function pointItem(shown: Shown[], result: RunResult, drift: number | null, db: string): Item[] {
  const found = shown.flatMap(({ where, front = [], objective }) => {
    const own = front.find(({ inPreset }) => inPreset);
    const beats = (point: FrontPoint, other: FrontPoint) =>
      targetsMet(point.targets) - targetsMet(other.targets) ||
      (objective
        ? reachOf(point) - reachOf(other) - (objective.gain.high - objective.gain.mean)
        : other.loss.mean - point.loss.high);
    const point = own && front.find((other) => other.drift > Math.max(own.drift, drift ?? 0) && beats(other, own) > 0);
    return own && point ? { where, own, point, objective } : [];
  });
  if (found.length === 0) return [];
  const [{ where, own, point, objective }] = found;
  const met = point.targets.filter(({ verdict }, at) => verdict === "met" && own.targets[at].verdict !== "met");
  const gain =
    met.length > 0
      ? `meet ${met.map(({ want }) => `${want}, at ${amount(point.targets.find((one) => one.want === want)?.tuned)}`).join(" and ")}${where && ` (${where})`}`
      : objective
        ? `bring ${objective.want}${where && ` (${where})`} from ${amount(objective.tuned)} to ${amount(point.objective?.tuned)}`
        : `bring ${fallText(where, result.lossIsShare, own.loss.mean, percent(point.loss.mean))}`;
  const moves = movesText(point.dungeon, Math.min(point.drift / 2, drift ?? 0));
  const changed = found.flatMap((each) =>
    Object.entries(each.point.settings ?? {}).flatMap(([source, all]) =>
      Object.keys(all).filter((name) => !isDeepStrictEqual(all[name], settingsOf(each.own.settings, source)[name])),
    ),
  );
  const text =
    `Settings that change the dungeon more (${moves || `by ${wholePercent(point.drift)}`}) would ${gain}. ` +
    `To take them, with other values of ${[...new Set(changed)].join(", ")}${found.length > 1 ? " at every size that gains" : ""}:`;
  return [
    {
      text,
      line: exportCommand(
        result,
        found.map((each) => each.point),
        db,
      ),
    },
  ];
}

const heldBackItems = (shown: Shown[]): Item[] =>
  itemsOf(
    shown
      .flatMap(({ where, objective }) => (objective?.heldBack ?? []).map((own) => ({ ...own, where, objective })))
      .sort((a, b) => b.more - a.more)
      .filter(({ by }, at, all) => all.findIndex((own) => own.by === by) === at)
      .map(
        ({ by, more, where, objective }) =>
          objective &&
          `Without ${by} to keep to, ${objective.want}${where && ` (${where})`} would go from ${amount(objective.tuned)} to about ${amount(objective.tuned + senseOf(objective) * more)}.`,
      ),
  );
