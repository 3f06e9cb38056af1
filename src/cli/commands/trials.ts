import { targetText } from "../../aims/target.ts";
import { matchName } from "../../core/base/names.ts";
import { termsOf } from "../../core/preset/rules.ts";
import { settingsText } from "../../level/settings.ts";
import { withHistory } from "../../store/history.ts";
import { searchesSettings } from "../../study/study.ts";
import { SHAPE_FACTS } from "../../tables/map-shapes.ts";
import { type Format, printJsonList, printRows } from "../table.ts";

interface Options extends Format {
  db: string;
  bucket?: string;
  sort?: string;
  top?: number;
}

const SHOWN_PER_BUCKET = 10;

export default function trials(name: string, options: Options): Promise<void> {
  return withHistory(options.db, async (history) => {
    const run = history.find(name);
    const { study } = history.record(run);
    const weights = termsOf(study.terms).map(({ fact }) => fact);
    const names = study.buckets.map((bucket) => bucket.name);
    const objective = study.objective ? ["objective"] : [];
    const sort = matchName("sort order", options.sort ?? objective[0] ?? "loss", [
      "loss",
      ...objective,
      "number",
      ...weights,
    ]);
    const buckets = options.bucket === undefined ? names : [matchName("bucket", options.bucket, names)];
    const found =
      options.top !== undefined || options.json || options.csv
        ? history.trials(run, { buckets, sort, top: options.top })
        : buckets.flatMap((own) => [...history.trials(run, { buckets: [own], sort, top: SHOWN_PER_BUCKET })]);
    if (options.json) return printJsonList(found);
    const targets = [...new Set(study.targets.map(targetText))];
    const drifts = searchesSettings(study) ? ["drift", ...SHAPE_FACTS] : [];
    function* rows() {
      for (const trial of found) {
        const stage = trial.fold === null ? trial.stage : `${trial.stage}, fold ${trial.fold}`;
        const values = weights.map((fact) => trial.weights[fact]);
        yield [
          trial.bucket,
          trial.number,
          stage,
          trial.maps,
          ...objective.map(() => trial.objective),
          trial.loss,
          ...values,
          trial.rule.join(", "),
          settingsText(trial.settings),
          ...targets.map((want) => trial.targets?.[want]),
          ...drifts.map((fact) => (fact === "drift" ? trial.drift : trial.facts?.[fact])),
        ];
      }
    }
    return printRows(
      [
        "bucket",
        "number",
        "stage",
        "maps",
        ...objective,
        "loss",
        ...weights,
        "rule",
        "settings",
        ...targets,
        ...drifts,
      ],
      rows(),
      options,
    );
  });
}
