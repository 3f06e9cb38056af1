import { senseOf } from "../../aims/aims.ts";
import { leadBy } from "../../aims/ranking.ts";
import type { TargetVerdict } from "../../aims/target.ts";
import { present } from "../../base/collections.ts";
import { amount } from "../../base/wording.ts";
import type { ObjectiveResult, TargetResult, Verdict } from "../../result/result.ts";
import { pickerName } from "../../study/pickers.ts";
import { verdictWords } from "../labels.ts";
import type { FinishedRun, ShownBucket } from "./finished-run.ts";
import { byTarget } from "./targets.ts";

/** A run in one line: its targets and its objective or, without those, its bad maps. */
export const headlineOf = (run: FinishedRun): string =>
  aimsHeadline(run) || lossHeadline(run) || "there were no maps to test";

/** Empty for a study without aims. */
export const aimsHeadline = ({ buckets }: FinishedRun): string =>
  present([targetsClause(byTarget(buckets)), objectiveClause(buckets)]).join("; ");

export const sizesOf = (buckets: ShownBucket[]): string => buckets.map(({ where }) => where).join(", ");

/** A clause for each outcome that some bucket has, with their sizes unless all have the same. */
function byOutcome<Outcome>(
  buckets: ShownBucket[],
  outcomeOf: (bucket: ShownBucket) => Outcome,
  clauseOf: (outcome: Outcome, isFirst: boolean) => string,
): string {
  const outcomes = [...new Set(buckets.map(outcomeOf))];
  const clauses = outcomes.map((outcome, at) => {
    const sizes = sizesOf(buckets.filter((bucket) => outcomeOf(bucket) === outcome)).replace(/^\d/, "with $&");
    return `${clauseOf(outcome, at === 0)}${outcomes.length > 1 ? ` ${sizes}` : ""}`;
  });
  return clauses.join("; ");
}

const VERDICTS: Record<Verdict, string> = {
  better: "better than",
  "no evidence": "no clear gain over",
  mixed: "better in part, and worse in part, than",
  worse: "worse than",
};

const lossHeadline = ({ study, buckets }: FinishedRun) =>
  byOutcome(
    buckets,
    ({ verdict }) => verdict,
    (verdict, isFirst) => `${VERDICTS[verdict]} ${isFirst ? pickerName(study) : "it"}`,
  );

/** A target is met only if it is in every bucket. */
export const overallVerdict = (results: TargetResult[]): TargetVerdict =>
  (["missed", "unclear"] as const).find((verdict) => results.some((result) => result.verdict === verdict)) ?? "met";

function targetsClause(targets: TargetResult[][]): string | undefined {
  const verdicts = targets.map(overallVerdict);
  const countOf = (verdict: TargetVerdict) => verdicts.filter((other) => other === verdict).length;
  if (targets.length === 0) return undefined;
  if (targets.length === 1) {
    const changes = targets[0].filter(({ verdict }) => verdict !== "met").map(({ change }) => change);
    const isNearer = verdicts[0] === "missed" && changes.every((change) => change === "nearer");
    const change = changes.includes("further")
      ? ", and further off than before"
      : isNearer
        ? ", but nearer than before"
        : "";
    return `the target is ${verdictWords(verdicts[0])}${change}`;
  }
  if (countOf("met") === targets.length)
    return `${targets.length === 2 ? "both" : `all ${targets.length}`} targets are met`;
  const others = (["missed", "unclear"] as const).map(
    (verdict) => countOf(verdict) > 0 && `${countOf(verdict)} ${verdictWords(verdict)}`,
  );
  return present([`${countOf("met")} of ${targets.length} targets met`, ...others]).join(", ");
}

function objectiveClause(buckets: ShownBucket[]): string | undefined {
  const having = buckets.filter((bucket) => bucket.objective);
  if (having.length === 0) return undefined;
  const objective = having[0].objective as ObjectiveResult;
  const figures = having.length === 1 ? `, from ${amount(objective.baseline)} to ${amount(objective.tuned)}` : "";
  return byOutcome(
    having,
    (bucket) => leadBy(bucket.objective?.gain),
    (lead, isFirst) => {
      const name = isFirst ? objective.want : "it";
      if (lead === 0) return `no clear gain in ${name}`;
      return `${name} ${lead * senseOf(objective) > 0 ? "rises" : "falls"}${figures}${lead < 0 ? ", which is worse" : ""}`;
    },
  );
}
