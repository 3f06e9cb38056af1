import { dbOption, studyCommand } from "../../advice/commands.ts";
import { needsPlays } from "../../aims/aims.ts";
import { statisticText } from "../../aims/statistic.ts";
import { formatDuration } from "../../base/units.ts";
import { count } from "../../base/wording.ts";
import { markup } from "../../draw/markup.ts";
import { settingsOf } from "../../level/settings.ts";
import type { History, Run } from "../../store/history.ts";
import type { RunRecord } from "../../store/stored-record.ts";
import type { Study } from "../../study/study.ts";
import { type Blocks, type Card, card, chart, command, factList, grid, group, section } from "../blocks.ts";
import type { SettingDot } from "./charts.ts";

/** The course of the search, and what it takes to run it again. */
export function searchSection(history: History, run: Run, { study, versions }: RunRecord): Blocks {
  const restarts = study.buckets.map(({ name }) => {
    const trials = history.descents(run, name);
    const caption = `Each line is one restart of the weights search, with no goal enforced. Lines that end level agree on the best loss. ${count(history.trialCount(run, name))} trials in all.`;
    const isByLoss = trials.length > 0 && !study.objective && !needsPlays(study);
    return isByLoss && card(`Restarts, ${name}`, chart("convergenceChart", trials), caption);
  });
  const settings = study.buckets.map(({ name }) => {
    const cards = settingCards(history.settingsTried(run, name), study);
    const title = `${study.objective ? "The objective" : "Training loss"} against each searched setting, ${name}`;
    return cards.length > 0 && group(title, grid(cards));
  });
  const recipe = card("The study", [
    factList({
      Versions: `dungeon-tuner ${versions.dungeonTuner}, Node ${versions.node}`,
      Input: `fingerprint ${run.fingerprint}`,
      Time: formatDuration(run.seconds) + (study.budget ? `, of a budget of ${formatDuration(study.budget)}` : ""),
    }),
    markup`<pre>${study.text}</pre>`,
    study.file && command(studyCommand("tune", study.file, dbOption(history.path))),
  ]);
  return section("The search", [grid(restarts), settings, group("To reproduce it", recipe)]);
}

/** A probe meets too few maps to say anything by itself, so all that share a setting's value count together. */
function settingCards(probes: ReturnType<History["settingsTried"]>, { sources, objective }: Study): Card[] {
  const caption =
    "Each dot is all that was tried at one value, whatever the other settings. A larger one met more maps.";
  return sources.flatMap(({ name: source, ranges }) =>
    Object.entries(ranges).flatMap(([name, domain]) => {
      const dots = new Map<string, SettingDot>();
      for (const probe of probes) {
        const value = settingsOf(probe.settings, source)[name];
        const figure = objective ? probe.objective : probe.loss;
        if (value === undefined || typeof figure !== "number") continue;
        const dot = dots.get(JSON.stringify(value)) ?? { value, figure: 0, maps: 0 };
        dot.maps += probe.maps;
        dot.figure += ((figure - dot.figure) * probe.maps) / dot.maps;
        dots.set(JSON.stringify(value), dot);
      }
      if (dots.size === 0) return [];
      const plot = chart("settingChart", name, domain, [...dots.values()], objective && statisticText(objective));
      return [card(sources.length > 1 ? `${source}: ${name}` : name, plot, caption)];
    }),
  );
}
