import { commandLine, dbOption, drawArguments } from "../../advice/commands.ts";
import { buildLevel } from "../../core/level/level.ts";
import { rulesOf } from "../../core/preset/parsed-preset.ts";
import { captionOf } from "../../draw/caption.ts";
import { sceneOf } from "../../draw/scene.ts";
import { drawSvg } from "../../draw/svg.ts";
import { presetOnFloor } from "../../level/floor-presets.ts";
import { styleOf } from "../../level/pick.ts";
import { chooseUnder } from "../../level/survey-for-tuning.ts";
import { requestForLevel } from "../../maps/seed-streams.ts";
import { type StudyMaps, withMaps } from "../../maps/study-maps.ts";
import { specUnder } from "../../maps/study-tables.ts";
import { addressOf, openBatch, seedAt } from "../../sources/batch.ts";
import { AnswerCache } from "../../store/answer-cache.ts";
import { presetOrBaseline } from "../../study/pickers.ts";
import { floorsOf } from "../../study/study.ts";
import type { Blocks } from "../blocks.ts";
import { card, command, sectionOfCards } from "../blocks.ts";
import type { FinishedRun } from "../run/finished-run.ts";

const MOST_FLOORS = 4;
/** Among so many test maps of a floor, one should give a level that a game would keep. */
const MAPS_TRIED = 20;
const MOST_BYTES_EACH = 300_000;

/** A test level of the first floor, the last, and a few between. It runs no program of the user's. */
export function floorPicturesSection(run: FinishedRun): Promise<Blocks> {
  const { study, db } = run;
  const floors = floorsOf(study);
  const shown = new Set(
    Array.from({ length: MOST_FLOORS }, (_, at) => floors[Math.round((at * (floors.length - 1)) / (MOST_FLOORS - 1))]),
  );
  return withMaps(study, { cache: new AnswerCache(db, true) }, async (maps) => {
    const cards = await Promise.all([...shown].map((floor) => levelCard(maps.ofFloor(floor), run)));
    return sectionOfCards("Levels", "Test levels under the preset. Each command draws its level again.", cards);
  });
}

async function levelCard({ study, sources }: StudyMaps, { result, record, db }: FinishedRun): Promise<Blocks> {
  const [source] = study.sources;
  if (source.kind === "files") return undefined;
  const { preset, settings } = presetOrBaseline(study, presetOnFloor(result.preset, study.floor));
  const ids = Array.from({ length: MAPS_TRIED }, (_, position) => requestForLevel(study, source, "test", position, 0));
  for (const { batch } of await sources[0].recall(record.inputs[0], ids, settings)) {
    const map = batch && openBatch(batch, specUnder(preset, study))(0).map;
    if (!map || buildLevel(chooseUnder(map, rulesOf(preset)), styleOf({}), undefined).missed.length > 0) continue;
    const address = addressOf(batch, 0);
    const svg = drawSvg(sceneOf(map, preset, seedAt(address)), captionOf(address, map.dungeon.rooms.length));
    const draw = commandLine(drawArguments(study, address, ["--preset", result.run, ...dbOption(db)]));
    return card(`Floor ${study.floor}`, [svg.text.length <= MOST_BYTES_EACH && svg, command(draw)]);
  }
  return undefined;
}
