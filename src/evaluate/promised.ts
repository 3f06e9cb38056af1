import { GOALS } from "../core/preset/goals.ts";
import type { BucketResult, FrontPoint } from "./result.ts";

/** What a run found that a game gets in one bucket. A preset carries it, for `check --against`. */
export interface Promised {
  bucket: string;
  maps: number;
  bad: number;
  /** The mean room count asked for. */
  asked?: number;
  /** By the text of each target and of the objective, and by each fact of the map. */
  targets: Record<string, number | null>;
  dungeon: Record<string, number>;
}

/** Whether a bucket's preset is simply the baseline, so that its tuned figures are a proposal's that was not taken. */
const keepsBaseline = ({ weightsProven, rule, evidence }: BucketResult) =>
  !weightsProven &&
  !rule.includes(GOALS) &&
  String(rule) === String(evidence?.skipped.baseline.map(({ condition }) => condition));

/** Nothing for a bucket without maps. With a `point`, that one's. */
export function promisedIn(own: BucketResult, point?: FrontPoint): Promised[] {
  const isBaseline = !point && keepsBaseline(own);
  const { name: bucket, test, asked, targets = [], objective } = own;
  const bad = point?.loss.mean ?? (isBaseline ? test.baseline : test.tuned);
  if (bad === null) return [];
  const figures =
    point?.targets ?? targets.map(({ want, baseline, tuned }) => ({ want, tuned: isBaseline ? baseline : tuned }));
  const reached = objective && [
    objective.want,
    isBaseline ? objective.baseline : ((point ?? own).objective?.tuned ?? null),
  ];
  return [
    {
      ...{ bucket, maps: point?.maps ?? test.maps, bad, asked },
      targets: Object.fromEntries([...figures.map(({ want, tuned }) => [want, tuned]), ...(reached ? [reached] : [])]),
      dungeon: Object.fromEntries(
        (point ?? own).dungeon.map(({ fact, before, after }) => [fact, isBaseline ? before : after]),
      ),
    },
  ];
}
