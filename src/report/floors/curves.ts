import { statisticsOf } from "../../aims/aims.ts";
import { boundText, statisticText } from "../../aims/statistic.ts";
import { groupBy } from "../../base/collections.ts";
import { amount, amountSpan, percent } from "../../base/wording.ts";
import { settingsOf } from "../../level/settings.ts";
import type { FloorsSoFar } from "../../result/floors-so-far.ts";
import type { FloorResult } from "../../result/result.ts";
import { figureIn } from "../../result/result.ts";
import { asOneBucket } from "../../search/floors/search-floor.ts";
import { searchedIn, settingKey } from "../../search/settings/settings-grid.ts";
import { valueText } from "../../sources/setting-kinds.ts";
import type { Study } from "../../study/study.ts";
import { floorsOf, studyOnFloor } from "../../study/study.ts";
import type { Blocks, TableColumn } from "../blocks.ts";
import { card, chart, pageOnly, sectionOfCards, table, tableOf, textOnly } from "../blocks.ts";
import type { CurvePoint, SettingPoint } from "../html/floor-charts.ts";
import { reachText } from "../labels.ts";
import { searchedName } from "./advice.ts";

// What `--details`, the report and the workbench add for a run with floors: each curve, and each setting by floor.

const CURVE_KEY =
  "The pale band is what the study wants. Today is dashed, and the preset is solid, with its 95% confidence intervals.";

/** A card for each statistic that some floor aims for. `figuresOn` follows the order of a floor's statistics. */
function curveCards(study: Study, figuresOn: (floor: number) => Pick<CurvePoint, "today" | "tuned">[]): Blocks[] {
  const floors = floorsOf(study);
  const points = floors.flatMap((onFloor, at) =>
    statisticsOf(onFloor).map((statistic, index) => ({
      name: statisticText(statistic),
      floor: at + 1,
      band: onFloor.targets.at(index),
      ...(figuresOn(at + 1).at(index) ?? { today: null, tuned: null }),
    })),
  );
  return groupBy(points, ({ name }) => name).map((curve) =>
    card(curve[0].name, [chart("curveChart", curve[0].name, curve, floors.length), textOnly(curveTable(curve))]),
  );
}

/** The curves of a round that has not ended. Those of a run that has just begun have only their bands. */
export function curvesSoFarSection(study: Study, soFar: FloorsSoFar | undefined): Blocks {
  const cards = curveCards(study, (floor) => {
    const { today = [], found } = soFar?.floors[floor - 1] ?? {};
    return today.map((figure, at) => ({ today: figure, tuned: found?.figures[at] ?? null }));
  });
  const lead = `${CURVE_KEY} Today's floors are measured first. Then each floor is tuned in turn, and at last its figure is replaced by one from test games.`;
  return sectionOfCards("The curve so far", lead, cards);
}

export function curvesSection(floors: FloorResult[], study: Study): Blocks {
  const cards = curveCards(study, (floor) => {
    const { targets, objective } = floors[floor - 1];
    return [
      ...targets.map((target) => ({ today: target.baseline, tuned: figureIn(target) })),
      ...(objective ? [{ today: objective.baseline, tuned: objective.tuned }] : []),
    ];
  });
  const reaches = floors.map(({ floor, reach, baselineReach }) => ({ floor, today: baselineReach, tuned: reach }));
  const reach =
    reaches.some(({ today, tuned }) => Math.min(today, tuned) < 1) &&
    card("Games that get there", [
      chart("byFloorChart", "Games that get there", reaches, floors.length, true),
      textOnly(
        table(
          ["floor", "today", "tuned"],
          reaches.map(({ floor, today, tuned }) => [String(floor), reachText(today), reachText(tuned)]),
        ),
      ),
    ]);
  return sectionOfCards("The curve", CURVE_KEY, [cards, reach]);
}

const curveTable = (points: CurvePoint[]) =>
  tableOf(points, [
    ["floor", ({ floor }) => String(floor)],
    points.some(({ band }) => band) && ["band", ({ band }) => (band ? boundText(band).replace(/^in /, "") : "")],
    ["today", ({ today }) => amount(today)],
    ["tuned", ({ tuned }) => amount(tuned?.mean)],
    ["95% CI", ({ tuned }) => (tuned ? amountSpan(tuned) : "")],
  ]);

function settingsByFloor(floors: FloorResult[], study: Study): { name: string; points: SettingPoint[] }[] {
  const points = floors.flatMap(({ floor, settings }) =>
    searchedIn(asOneBucket(studyOnFloor(study, floor)), 0).map((searched) => ({
      key: settingKey(searched),
      name: searchedName(searched, study),
      ...{ floor, today: searched.today, tuned: settingsOf(settings, searched.source)[searched.name] },
    })),
  );
  return groupBy(points, ({ key }) => key).map((alike) => ({ name: alike[0].name, points: alike }));
}

function changeText({ today, tuned }: SettingPoint): string {
  const [from, to] = [today, tuned].map((value) => (value === undefined ? "default" : valueText(value)));
  return from === to ? to : `${from} → ${to}`;
}

export function floorSettingsSection(floors: FloorResult[], study: Study): Blocks {
  const settings = settingsByFloor(floors, study);
  const columns = settings.map(({ name, points }): TableColumn<FloorResult> => {
    const texts = new Map(points.map((point) => [point.floor, changeText(point)]));
    return [name, ({ floor }) => texts.get(floor) ?? ""];
  });
  const all = tableOf(floors, [
    ["floor", ({ floor }) => String(floor)],
    ...columns,
    ["bad maps", ({ loss }) => percent(loss.mean)],
    ["attempts", ({ attempts }) => attempts.toFixed(1)],
  ]);
  const charts = settings.map(
    ({ name, points }) =>
      points.every(({ tuned }) => typeof tuned === "number") &&
      card(name, chart("byFloorChart", name, points, floors.length)),
  );
  return sectionOfCards("Settings by floor", "Today's value is dashed, and the preset's solid.", [
    card("Settings by floor, today → tuned", all),
    pageOnly(charts),
  ]);
}
