import { senseOf } from "../../aims/aims.ts";
import { leadBy } from "../../aims/ranking.ts";
import type { SettingsBySource } from "../../level/preset.ts";
import type { GridIndices } from "../../optimize/lattice.ts";
import type { Effect } from "../../result/result.ts";
import type { GridSetting } from "./settings-grid.ts";
import { errorsToMatter, type Forecast, type SettingEvidence, type SettingsModel } from "./settings-model.ts";

const MOST_POINTS = 16;

/** Why a setting cannot go back to today's value alone. */
export type Obstacle = { kind: "constraint"; text: string } | { kind: "drift"; fact: string } | { kind: "failure" };

export type SettingEffect = Omit<Effect, "holds"> & { obstacle?: Obstacle };

/** What each searched setting does where the others are as in `settings`, by the search's model. It makes no map. */
export function effectsOf(model: SettingsModel, settings: SettingsBySource = {}): SettingEffect[] {
  const { grid } = model;
  const indices = grid.indicesOf(settings);
  const moved = grid.movedIn(indices);
  const sent = grid.settingsAt(indices);
  return model.evidenceAround(indices).map((evidence) => {
    const { setting } = evidence;
    const aim = aimMovedMost(model, evidence);
    const hasFigure = Number.isFinite(figureIn(model.scenario()(indices), aim));
    const matters = (aim === undefined ? evidence.loss : evidence.aims[aim]) > errorsToMatter(model);
    const hasMoved = moved.includes(setting);
    return {
      source: setting.source,
      setting: setting.name,
      today: setting.today ?? null,
      value: Object.hasOwn(sent[setting.source], setting.name) ? sent[setting.source][setting.name] : null,
      aim: aim === undefined ? undefined : model.aims[aim].want,
      effect: null,
      ...(hasMoved && hasFigure && ifPutBack(model, indices, setting, aim)),
      curve:
        hasFigure && ((matters && grid.isInPlay(indices, setting)) || hasMoved)
          ? curveOf(model, indices, setting, aim)
          : undefined,
    };
  });
}

const figureIn = ({ aims, loss }: Forecast, aim?: number) => (aim === undefined ? loss : aims[aim]);

/** The position of the aim that a setting moves most clearly. Undefined where the setting's source has no aim. */
function aimMovedMost({ aims }: SettingsModel, evidence: SettingEvidence): number | undefined {
  return [...aims.keys()]
    .filter((at) => aims[at].axes.includes(evidence.setting.axis))
    .sort((a, b) => evidence.aims[b] - evidence.aims[a])[0];
}

function ifPutBack(
  model: SettingsModel,
  indices: GridIndices,
  setting: GridSetting,
  aim?: number,
): Partial<SettingEffect> {
  const { grid, study } = model;
  const back = grid.putBack(indices, [setting]);
  const [breach] = grid.breachesAt(back);
  if (breach) return { obstacle: { kind: "constraint", text: breach.text } };
  if (model.mayFail(back)) return { obstacle: { kind: "failure" } };

  const { objective } = study;
  const signs = model.aims.map(({ statistic }) => (objective && statistic === objective ? senseOf(objective) : 1));
  const [inLoss, ...inAims] = model.estimate((scenario) => {
    const [tuned, without] = [indices, back].map(scenario);
    return [without.loss - tuned.loss, ...tuned.aims.map((figure, at) => signs[at] * (figure - without.aims[at]))];
  });
  const [fact] = model
    .scenario()(back)
    .sources.flatMap(({ changes }, source) =>
      model.sources[source].model.held.filter((_, at) => Math.abs(changes[at]) > (study.drift ?? Infinity)),
    );
  const obstacle: Obstacle | undefined = fact === undefined ? undefined : { kind: "drift", fact };
  const effect = aim === undefined ? inLoss : inAims[aim];
  // A setting that only makes room in the drift would seem to do harm, beside settings that could never ship.
  const isGain = aim === undefined || model.aims[aim].statistic === objective ? effect.low > 0 : leadBy(effect) !== 0;
  if (obstacle && !isGain) return { obstacle };
  return {
    effect,
    inLoss,
    inObjective: objective && Number.isFinite(inAims.at(-1)?.mean) ? inAims.at(-1) : undefined,
    obstacle,
  };
}

/** The figure at values all along a setting's range, but for those that are ruled out. */
function curveOf(model: SettingsModel, indices: GridIndices, setting: GridSetting, aim?: number): Effect["curve"] {
  const { grid } = model;
  const { values, isOrdered } = setting.scale;
  const every = isOrdered ? Math.ceil(values.length / MOST_POINTS) : 1;
  const marked = [values.at(-1), setting.today, grid.valueAt(indices, setting)];
  const points = values
    .filter((value, rung) => rung % every === 0 || marked.includes(value))
    .map((value) => ({ value, place: grid.withValue(indices, setting, value) }))
    .filter(({ place }) => grid.breachAt(place) === 0 && !model.mayFail(place));
  const figures = model.estimate((scenario) => points.map(({ place }) => figureIn(scenario(place), aim)));
  const tidy = (figure: number) =>
    +(aim === undefined ? Math.max(0, Math.min(1, figure)) : model.aims[aim].clamped(figure)).toPrecision(4);
  return figures.map(({ mean, low, high }, at) => ({
    value: points[at].value,
    mean: tidy(mean),
    low: tidy(low),
    high: tidy(high),
  }));
}
