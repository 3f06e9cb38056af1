import { needsPlays } from "../aims/aims.ts";
import { statisticText } from "../aims/statistic.ts";
import { formatDuration } from "../base/units.ts";
import { amount, count, percent, plural } from "../base/wording.ts";
import { type Content, markup } from "../draw/markup.ts";
import { settingsOf, settingsText } from "../level/settings.ts";
import type { RunResult } from "../result/result.ts";
import { scaleOf } from "../sources/setting-kinds.ts";
import type { History, Run } from "../store/history.ts";
import type { RunRecord } from "../store/stored-record.ts";
import { pickerName } from "../study/pickers.ts";
import { sizeText } from "../study/study.ts";
import { lossIsShare } from "../tables/loss.ts";
import { dungeonSection, effectsSection, frontSection, targetsSection } from "./batch-sections.ts";
import { worthShowing } from "./brief.ts";
import { briefSection } from "./brief-section.ts";
import { convergenceChart, settingChart } from "./charts.ts";
import { commandLine, dbOption, pathArgument } from "./commands.ts";
import { blameSection, bucketsSection, goalsSection, robustnessSection, verdictSection } from "./figures.ts";
import { hasBadMaps } from "./ladder.ts";
import { card, command, facts, grid, notice, page, paragraph, type Section, subheading } from "./page.ts";
import { withoutAbsolutePaths } from "./paths.ts";
import { mapsSection } from "./pictures.ts";
import { runBrief } from "./run-brief.ts";
import { scatterSection } from "./scatter-section.ts";
import { lossName, ruleWords, weightsText } from "./wording.ts";

/** A run as one HTML page. Until it has a verdict, the page shows the search so far. */
export async function report(history: History, run: Run): Promise<string> {
  const record = history.record(run);
  const whole = history.result(run);
  const result = whole && withoutSlightBuckets(whole);
  const hasGoals = record.study.goals.length > 0 && result?.buckets.some(hasBadMaps) === true;
  const sections = await outcomeSections(history, run, record, whole);
  if (result) {
    sections.push(
      hasGoals && blameSection(result),
      hasGoals && goalsSection(result),
      await scatterSection(result, record, history.path),
      await mapsSection(result, record, history.path),
      hasGoals && robustnessSection(result),
      hasGoals && bucketsSection(result),
    );
  }
  const pending = result
    ? "The result below is the one that it had reached before it went on."
    : "Nothing here has been proved on test maps yet.";
  const lead = [
    markup`<p class="quiet">How the final room is chosen, tuned by dungeon-tuner against ${pickerName(record.study)}. <span class="series">Started ${run.started.slice(0, 10)}.</span></p>`,
    result &&
      markup`<p class="quiet">For the game: <code>${commandLine(["export", run.name, "--out", "preset.json", ...dbOption(history.path)])}</code></p>`,
    run.status !== "finished" && notice(`This run is ${run.status}. ${pending}`),
  ];
  return withoutAbsolutePaths(
    page(run.name, lead, [...sections.flatMap((section) => section || []), searchSection(history, run, record)]),
    record,
    history.path,
  );
}

/** A handful of maps that strayed into a bucket would fill as many cards as the thousands in another. */
function withoutSlightBuckets(result: RunResult): RunResult {
  const shown = worthShowing(result.buckets, ({ test }) => test.maps);
  const hidden = { evidence: undefined, targets: undefined, dungeon: [] };
  return { ...result, buckets: result.buckets.map((own) => (shown.includes(own) ? own : { ...own, ...hidden })) };
}

/** What a designer decides by or, without a result, the best so far. */
export async function outcomeSections(
  history: History,
  run: Run,
  record: RunRecord,
  whole?: RunResult,
): Promise<(Section | false)[]> {
  if (!whole) return [soFarSection(history, run, record)];
  const result = withoutSlightBuckets(whole);
  return [
    briefSection(runBrief(whole, record, history.path)),
    verdictSection(result, record),
    targetsSection(result),
    effectsSection(result),
    dungeonSection(result),
    await frontSection(result, record, history.path),
  ];
}

function soFarSection(history: History, run: Run, { study }: RunRecord): Section {
  const cards = study.buckets.map(({ name }, index) => {
    const best = history.best(run, name);
    const found = best && [
      markup`<p class="headline">${study.objective ? `${statisticText(study.objective)} ${amount(best.objective)}` : `${lossName(lossIsShare(study.goals))}: ${percent(best.loss)}`} on training maps</p>`,
      facts([
        ["Weights", weightsText(best.weights)],
        ["Rule", ruleWords(best.rule)],
        ["Settings", settingsText(best.settings)],
      ]),
    ];
    return card(
      `${name} (${sizeText(study, index)})`,
      found ?? paragraph("Nothing to rank yet."),
      plural(history.trialCount(run, name), "trial"),
    );
  });
  return { title: "The best so far", body: grid(cards, true) };
}

/** A probe meets too few maps to say anything by itself, so all that share a setting's value count together. */
function settingCards(
  history: History,
  run: Run,
  { sources, objective }: RunRecord["study"],
  bucket: string,
): Content[] {
  const tried = history.settingsTried(run, bucket);
  const caption =
    "Each dot is all that was tried at one value, whatever the other settings. A larger one met more maps.";
  return sources.flatMap(({ name: source, ranges }) =>
    Object.entries(ranges).flatMap(([name, domain]) => {
      const dots = new Map<string, { value: unknown; figure: number; maps: number }>();
      for (const { settings, maps, ...own } of tried) {
        const [value, figure] = [settingsOf(settings, source)[name], objective ? own.objective : own.loss];
        if (value === undefined || typeof figure !== "number") continue;
        const dot = dots.get(JSON.stringify(value)) ?? { value, figure: 0, maps: 0 };
        dot.maps += maps;
        dot.figure += ((figure - dot.figure) * maps) / dot.maps;
        dots.set(JSON.stringify(value), dot);
      }
      if (dots.size === 0) return [];
      const chart = settingChart(name, scaleOf(domain), [...dots.values()], objective && statisticText(objective));
      return [card(sources.length > 1 ? `${source}: ${name}` : name, chart, caption)];
    }),
  );
}

function searchSection(history: History, run: Run, { study, versions }: RunRecord): Section {
  const restarts = study.buckets.map(({ name }) => {
    const trials = history.descents(run, name);
    const caption = `Each line is one restart of the weights search, with no goal enforced. Lines that end level agree on the best loss. ${count(history.trialCount(run, name))} trials in all.`;
    return (
      trials.length > 0 &&
      !study.objective &&
      !needsPlays(study) &&
      card(`Restarts, ${name}`, convergenceChart(trials), caption)
    );
  });
  const settings = study.buckets.map(({ name }) => {
    const cards = settingCards(history, run, study, name);
    return (
      cards.length > 0 && [
        subheading(`${study.objective ? "The objective" : "Training loss"} against each searched setting, ${name}`),
        grid(cards),
      ]
    );
  });
  const recipe = [
    facts([
      ["Versions", `dungeon-tuner ${versions.dungeonTuner}, Node ${versions.node}`],
      ["Input", `fingerprint ${run.fingerprint}`],
      ["Time", formatDuration(run.seconds) + (study.budget ? `, of a budget of ${formatDuration(study.budget)}` : "")],
    ]),
    markup`<pre>${study.text}</pre>`,
    study.file && command(commandLine(["tune", pathArgument(study.file), ...dbOption(history.path)])),
  ];
  return {
    title: "The search",
    body: [grid(restarts), settings, subheading("To reproduce it"), card("The study", recipe)],
  };
}
