import { isPlayed } from "../../aims/level-facts.ts";
import { statisticText } from "../../aims/statistic.ts";
import { targetText } from "../../aims/target.ts";
import { present } from "../../base/collections.ts";
import { amount, percent, plural } from "../../base/wording.ts";
import { termsOf } from "../../core/preset/parsed-preset.ts";
import { FACT_MEANINGS } from "../../level/fact-meanings.ts";
import { settingsText } from "../../level/settings.ts";
import type { Figures } from "../../measure/figures.ts";
import { table } from "../../report/blocks.ts";
import { htmlTable } from "../../report/html/table.ts";
import { lossNameFor } from "../../report/labels.ts";
import { offerFile } from "./call-server.ts";
import { Button, Html, Notice } from "./controls.tsx";
import { haveWeightsMoved, moveWeight, preset, resetWeights, weights } from "./draft.ts";
import { Gallery } from "./gallery.tsx";
import { MapDialog } from "./map-dialog.tsx";
import { bucket, measured, refusal } from "./measured-maps.ts";
import { ScatterPlot } from "./scatter-plot.tsx";
import { loadedStudy, study } from "./server-state.ts";
import { StudyEditor } from "./study-editor.tsx";

/** With fewer, a figure says little without its count. */
const FEW_MAPS = 100;

/** Typical maps, with controls that redraw their picks and measure the whole batch. */
export function MapsScreen() {
  if (!study.value) return null;
  return (
    <div class="beside">
      <aside>
        <Counts />
        <StudyEditor />
        <WeightSliders />
      </aside>
      <div>
        <Gallery />
        <ScatterPlot />
      </div>
      <MapDialog />
    </div>
  );
}

function targetCell(want: string, { targets }: Figures): string {
  const target = targets.find((measuredTarget) => measuredTarget.want === want);
  return target ? `${amount(target.figure?.mean)} ${target.verdict}` : "-";
}

function Counts() {
  const { buckets, targets, objective, run } = loadedStudy();
  const batch = measured.value;
  if (!batch)
    return (
      <div id="counts">
        <Notice text={refusal.value} />
      </div>
    );
  const row = (label: string, cell: (figures: Figures, bucket: number) => string) => [
    label,
    ...batch.buckets.map((figures, at) => (figures.maps > 0 ? cell(figures, at) : "-")),
  ];
  // No bot plays here, so its figures are those of the run.
  const aimRow = (want: string, fact: string, cell: (figures: Figures) => string) =>
    isPlayed(fact)
      ? row(`${want}, ${run ? `in ${run.name}` : "after a run"}`, (_, at) => amount(run?.figures[at][want]))
      : row(want, cell);
  const factsByTarget = new Map(targets.map((target) => [targetText(target), target.fact]));
  const rows = present([
    row(lossNameFor(batch.goals), ({ loss }) => percent(loss.mean)),
    batch.buckets.some(({ broken }) => broken > 0) && row("Broken levels", ({ broken }) => percent(broken)),
    row("Maps made for a level", ({ regeneration }) =>
      regeneration && regeneration.runsOut > 0.5 ? "runs out" : (regeneration?.mean.toFixed(2) ?? "-"),
    ),
    objective && aimRow(statisticText(objective), objective.fact, (figures) => amount(figures.objective?.figure.mean)),
    ...[...factsByTarget].map(([want, fact]) => aimRow(want, fact, (figures) => targetCell(want, figures))),
    batch.buckets.some(({ maps }) => maps > 0 && maps < FEW_MAPS) &&
      row("Maps of this size", ({ maps }) => String(maps)),
  ]);
  const head = [
    `Over ${plural(batch.maps.length, "map")}${study.value?.floors ? " of floor 1" : ""}`,
    ...buckets.map(({ name }) => name),
  ];
  const unusable = batch.problems.filter(Boolean);
  return (
    <div id="counts" aria-live="polite">
      <Html of={htmlTable(table(head, rows))} />
      {unusable.length > 0 && (
        <p class="quiet">
          {plural(unusable.length, "unusable map")}, counted as bad. {unusable[0]}
        </p>
      )}
    </div>
  );
}

function WeightSliders() {
  const { run } = loadedStudy();
  const tuned = preset.value.buckets[bucket.value];
  const settings = settingsText(tuned.settings);
  return (
    <fieldset>
      <legend>Weights for {tuned.name} maps</legend>
      {termsOf(preset.value.terms).map(({ fact, sign }) => (
        <label class="slider" key={fact} title={FACT_MEANINGS[fact]?.[0]}>
          <span>{`${fact} ${tuned.weights[fact]}${sign < 0 ? " (penalised)" : ""}`}</span>
          <input
            type="range"
            min="0"
            max="1"
            step="0.01"
            value={weights.value[bucket.value][fact]}
            onInput={({ currentTarget }) => moveWeight(bucket.value, fact, Number(currentTarget.value))}
          />
        </label>
      ))}
      <p class="quiet">
        They start from {run?.name ?? "the untuned ones"}, and choose among the rooms that meet the goals.
        {settings && ` The maps are made with ${settings}.`}
      </p>
      <div class="tools">
        <Button onPress={() => offerFile("preset.json", `${JSON.stringify(preset.value, null, 2)}\n`)}>
          Save all as a preset
        </Button>
        <Button isOff={!haveWeightsMoved.value} onPress={resetWeights}>
          Reset
        </Button>
      </div>
    </fieldset>
  );
}
