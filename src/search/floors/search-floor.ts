import { isDeepStrictEqual } from "node:util";
import { needsPlays, statisticsOf } from "../../aims/aims.ts";
import { targetText } from "../../aims/target.ts";
import { mapValues } from "../../base/collections.ts";
import { survivorsOf } from "../../floors/floor-levels.ts";
import { FEWEST_GAMES, type Hero } from "../../floors/heroes.ts";
import type { SettingsBySource } from "../../level/preset.ts";
import { countAt, THINGS } from "../../level/thing-counts.ts";
import type { StudyMaps } from "../../maps/study-maps.ts";
import type { GridIndices } from "../../optimize/lattice.ts";
import type { FailedSettings, HeldSetting } from "../../result/result.ts";
import { TODAY } from "../../study/settings.ts";
import { type Study, searchesGenerators } from "../../study/study.ts";
import type { Homed } from "../settings/homing/homing.ts";
import { bearingsFrom, Homing } from "../settings/homing/homing.ts";
import { mostThatFit } from "../settings/most-that-fit.ts";
import { isNegligible, resolutionAt } from "../settings/settings-cost.ts";
import { type Limits, SettingsGrid } from "../settings/settings-grid.ts";
import { SettingsModel } from "../settings/settings-model.ts";
import { SettingsSearch } from "../settings/settings-search.ts";
import { FloorProber, type FloorProbing } from "./floor-prober.ts";
import { type FloorTrail, orderOf } from "./floor-trail.ts";

const MAPS_TO_FILL = 12;
// Shares of a floor's training levels.
/** Today's settings are played on few, and made on more where the generator's settings could cause a drift. */
const [TODAY_PLAYED, TODAY_MADE] = [0.03, 0.2];
/** Before homing in, the survey takes so many on the first floor, and on every floor if there is an objective. */
const [FIRST_SURVEY, SURVEY_FOR_OBJECTIVE] = [0.2, 0.55];
/** The next floor's heroes come from levels under the very settings found. Where homing gives none, so many are played for that. */
const FOR_HEROES = 0.35;
/** Heroes from other settings have had another past, so the latest of those join them only up to so many. */
const FEWEST_FOR_HEROES = 0.08;

export interface FoundOnFloor {
  /** The searched settings and counts. */
  settings: SettingsBySource;
  /** Those who go on to the next floor. */
  heroes: Hero[];
  /** How many levels the search played or, without a bot, made. */
  levels: number;
  held: HeldSetting[];
  failures: FailedSettings[];
}

type Found = Pick<Homed, "indices"> & Partial<Homed>;

/** Searches one floor's settings and counts, for the heroes who reach it, and adds what it finds to the trail. */
export async function searchFloor(maps: StudyMaps, trail: FloorTrail, probing: FloorProbing): Promise<FoundOnFloor> {
  const study = asOneBucket(maps.study);
  const { train } = study.maps;
  const limitsOf = await limitsOn(maps, study, trail, probing);
  const grid = new SettingsGrid(
    study,
    0,
    study.sources.map(() => train),
    limitsOf,
  );
  const prober = new FloorProber(maps, probing);
  const isReached = !needsPlays(study) || probing.heroes.length >= FEWEST_GAMES / 2;
  const found: Found =
    isReached && grid.settings.length > 0
      ? await search(study, grid, prober, trail)
      : { indices: trail.carriedTo(grid) };
  const held = heldIn(found, study, grid, limitsOf);
  trail.add(grid, found.indices, found.slopes);

  const settings = grid.settingsAt(found.indices);
  // Without homing, no level has yet been played under these very settings.
  if (probing.heroes.length > 0 && !found.slopes?.size) await prober.probe([settings], Math.ceil(FOR_HEROES * train));
  const isFound = (probe: FloorProber["probes"][number]) => isDeepStrictEqual(probe.settings, settings);
  const lastPlayed = prober.probes.filter(isFound).flatMap(({ levels }) => levels);
  for (const probe of prober.probes.toReversed())
    if (lastPlayed.length < FEWEST_FOR_HEROES * train && !isFound(probe)) lastPlayed.push(...probe.levels);
  const all = prober.probes.flatMap(({ levels }) => levels);
  return {
    settings,
    heroes: survivorsOf(lastPlayed)?.heroes ?? probing.heroes,
    levels: (probing.heroes.length > 0 ? all.filter(({ play }) => play) : all).length,
    held,
    failures: prober.failures,
  };
}

/** A floor has the same settings at all its sizes, so its search sees one bucket. */
export function asOneBucket(study: Study): Study {
  const buckets = [{ name: "all", minRooms: 0 }];
  const [rooms = 0] = study.sources.flatMap((source) => (source.kind === "files" ? [] : source.rooms.low));
  const things =
    study.things && mapValues(study.things, (thing) => ({ ...thing, count: countAt(thing, study.buckets, rooms) }));
  return { ...study, buckets, things };
}

async function limitsOn(maps: StudyMaps, study: Study, trail: FloorTrail, { watch }: FloorProbing): Promise<Limits> {
  const positions = [...Array(MAPS_TO_FILL).keys()];
  const someMaps = () =>
    Promise.all(maps.sources.map((source) => source.forLevels("train", positions, 0, TODAY, watch)));
  const mostCounts = needsPlays(study) ? await mostThatFit(maps.study, 0, maps.pool, someMaps) : new Map();
  return (setting) => {
    const [least, most] = trail.orderLimits(study, setting);
    const fitting = (setting.source === THINGS && mostCounts.get(setting.name)) || Infinity;
    return [least, fitting < (setting.scale.values.at(-1) as number) ? Math.max(least, Math.min(most, fitting)) : most];
  };
}

async function search(study: Study, grid: SettingsGrid, prober: FloorProber, trail: FloorTrail): Promise<Found> {
  const {
    targets,
    objective,
    maxAttempts,
    maps: { train },
  } = study;
  const carried = trail.carriedTo(grid);
  const hasAims = statisticsOf(study).length > 0;
  if (!hasAims && !searchesGenerators(study)) return { indices: grid.nearestToday };
  const played = Math.ceil(TODAY_PLAYED * train);
  const today = await prober.probeToday(searchesGenerators(study) ? Math.ceil(TODAY_MADE * train) : played, played);
  if (!hasAims && isNegligible(study, today.loss)) return { indices: grid.nearestToday };

  // Where the survey is all of the search, some levels are left for finding the next floor's heroes.
  const left = (targets.length === 0 && prober.probing.heroes.length > 0 ? 1 - FOR_HEROES : 1) * train - played;
  const options = { binding: targets.map(() => true), effort: train, mostMaps: left, maxAttempts };
  const settingsSearch = new SettingsSearch(new SettingsModel(study, 0, grid, today), prober, options);
  const share =
    targets.length === 0
      ? 1
      : objective
        ? SURVEY_FOR_OBJECTIVE
        : trail.slopes.size === 0 && searchesGenerators(study) && !isNegligible(study, today.loss)
          ? FIRST_SURVEY
          : 0;
  let start = { guess: carried, anchor: carried };
  if (share > 0) {
    await settingsSearch.survey(share * left);
    const cost = settingsSearch.costWithin();
    const [best, asLastFloor] = [settingsSearch.choice.simplest(cost), cost.expectations()(carried)];
    if (asLastFloor.cost > best.cost + resolutionAt(study, best))
      start = bearingsFrom(settingsSearch.model, best.indices);
  }
  if (targets.length === 0) return { indices: start.guess };
  const countRegrets = (indices: GridIndices) => trail.countRegrets(study, grid, indices);
  return new Homing(settingsSearch, {
    ...start,
    maps: left - settingsSearch.spent,
    slopes: trail.slopes,
    hasMattered: trail.hasMattered,
    countRegrets,
  }).run();
}

/** The settings that would take the floor nearer to a target, and cannot go far enough. */
function heldIn({ indices, levers = [] }: Found, study: Study, grid: SettingsGrid, limitsOf: Limits): HeldSetting[] {
  return levers.flatMap(({ target, setting, way, fallsShort }): HeldSetting | [] => {
    const value = grid.valueAt(indices, setting);
    const next = setting.scale.values[indices[setting.axis] + way] as number | undefined;
    const [least, most] = limitsOf(setting);
    const isLimited = next !== undefined && (next < least || next > most);
    if (typeof value !== "number" || (next !== undefined && !isLimited && !fallsShort)) return [];
    const order = way > 0 ? "falling" : "rising";
    const by = !isLimited ? "range" : orderOf(study, setting) === order ? order : "fits";
    return {
      want: targetText(target),
      source: setting.source,
      setting: setting.name,
      value,
      needs: way > 0 ? "more" : "less",
      by,
    };
  });
}
