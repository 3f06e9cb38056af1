import { messageOf } from "../../base/errors.ts";
import { amount, count, percent, plural } from "../../base/wording.ts";
import { type Condition, conditionText } from "../../core/preset/condition.ts";
import { bucketIndex, termsOf } from "../../core/preset/rules.ts";
import { factOf, lackOf } from "../../core/survey/facts.ts";
import type { Survey } from "../../core/survey/survey.ts";
import { type Markup, markup } from "../../draw/markup.ts";
import { sceneOf } from "../../draw/scene.ts";
import { drawSvg } from "../../draw/svg.ts";
import { readDungeon } from "../../dungeon/read.ts";
import type { Picks } from "../../evaluate/judge.ts";
import { missedBy } from "../../evaluate/judge.ts";
import { lossIsShare } from "../../evaluate/loss.ts";
import { conditionOf } from "../../evaluate/vacancies.ts";
import { isFactGoal, missedText, wantOf } from "../../level/goals.ts";
import type { Preset, Weights } from "../../level/preset.ts";
import { surveyOf } from "../../level/survey.ts";
import { toThousandths } from "../../optimize/weight-space.ts";
import { card, htmlTable } from "../../report/page.ts";
import { lossName } from "../../report/wording.ts";
import type { BenchState, ShownMap, StudyView } from "../messages.ts";
import { byId, call, fill, offerFile, onPress, tell } from "./dom.ts";
import type { Loaded, Recounted } from "./recount.ts";
import { recount } from "./recount.ts";
import { zoom } from "./zoom.ts";

const AT_A_TIME = 6;

const [ALL_MAPS, BAD_MAPS, BROKEN_LEVELS] = [0, -1, -2];

/** Typical maps, with sliders that redraw their picks and recount the whole batch. */
export class MapsScreen {
  #study: StudyView | undefined;
  #batch = "";
  #maps: Loaded[] = [];
  #unusable = "";
  /** As the sliders stand: the goals, and each bucket's weights before they are scaled to a sum of 1. */
  #goals: StudyView["goals"] = [];
  #weights: Weights[] = [];
  #bucket = 0;
  /** A bit for each goal of which a map must miss one to be shown, or else one of the three above. */
  #filter = ALL_MAPS;
  #first = 0;
  #picks: Picks | undefined;
  #drawing = 0;
  #isWhole = false;

  constructor() {
    const root = byId("maps-screen");
    root.addEventListener("input", ({ target }) => this.#take(target as HTMLInputElement));
    onPress(root, "zoom", (at) => zoom(this.#maps[Number(at)], this.#preset()));
    onPress(root, "turn", (by) => {
      this.#first = Math.max(0, this.#first + Number(by) * AT_A_TIME);
      this.#drawMaps();
    });
    onPress(root, "do", async (what) => {
      if (what === "preset") return offerFile("preset.json", `${JSON.stringify(this.#preset(), null, 2)}\n`);
      if (what === "remake") return call("remake");
      await call("save", { version: this.#study?.version, values: this.#goals.map((goal) => conditionOf(goal).value) });
      tell("answer", "The thresholds are saved in the study.");
    });
  }

  async update({ study, batch, maps, loading }: BenchState): Promise<void> {
    if (!study) return;
    const before = this.#study;
    const [edited, hadMaps] = [study.version !== before?.version, this.#maps.length];
    const readBy = (own?: StudyView) => String([own?.preset.special, own?.preset.start === undefined]);
    const anew = batch !== this.#batch || readBy(study) !== readBy(before);
    if (anew) [this.#batch, this.#maps, this.#unusable] = [batch, [], ""];
    this.#study = study;
    if (edited) {
      if (study.goals.length !== this.#goals.length) this.#filter = Math.min(ALL_MAPS, this.#filter);
      this.#goals = structuredClone(study.goals);
      const weightsOf = (own?: StudyView) => own?.preset.buckets.map(({ weights }) => weights);
      if (JSON.stringify(weightsOf(study)) !== JSON.stringify(weightsOf(before)))
        [this.#weights, this.#bucket] = [structuredClone(weightsOf(study) ?? []), 0];
    }
    while (this.#maps.length < maps) {
      const more = await call<{ batch: string; maps: ShownMap[] }>("maps", { from: this.#maps.length });
      if (more.batch !== batch) break;
      this.#maps.push(...more.maps.map((own) => this.#load(own, study)));
    }
    if (edited || anew || hadMaps === 0) this.#drawControls(study);
    const ended = !loading && !this.#isWhole;
    this.#isWhole = !loading;
    if (edited || anew || ended || this.#maps.length !== hadMaps) this.#recount();
  }

  #load({ json, ...shown }: ShownMap, { preset }: StudyView): Loaded {
    try {
      return {
        ...shown,
        map: surveyOf(readDungeon(JSON.parse(json), shown.tiles), preset.special, preset.start !== undefined),
      };
    } catch (error) {
      this.#unusable ||= `${shown.caption}: ${messageOf(error)}`;
      return { ...shown, map: undefined, problem: messageOf(error) };
    }
  }

  #preset(): Preset {
    const { preset } = this.#study as StudyView;
    const goals = this.#goals.filter(isFactGoal).filter(({ enforce }) => enforce);
    return {
      ...preset,
      goals: goals.map((goal) => ({ want: conditionText(goal), cost: goal.cost })),
      buckets: preset.buckets.map((bucket, at) => {
        const amounts = toThousandths(Object.values(this.#weights[at]));
        return {
          ...bucket,
          weights: Object.fromEntries(Object.keys(this.#weights[at]).map((fact, term) => [fact, amounts[term]])),
        };
      }),
    };
  }

  #take({ name, value, dataset }: HTMLInputElement): void {
    const [at, number] = [Number(dataset.at), Number(value)];
    const weights = this.#weights[this.#bucket];
    if (name === "goal") this.#goals.filter(isFactGoal)[at].value = number;
    else if (name === "weight") weights[Object.keys(weights)[at]] = number;
    else if (name === "filter") [this.#filter, this.#first] = [number, 0];
    else {
      [this.#bucket, this.#first] = [number, 0];
      for (const [term, slider] of document.querySelectorAll<HTMLInputElement>('[name="weight"]').entries())
        slider.value = String(Object.values(this.#weights[number])[term]);
    }
    this.#recount();
  }

  /** From 0, or the least that a room has, to the most. */
  #rangeOf({ fact, value }: Condition): Markup {
    const values = this.#maps
      .slice(0, 100)
      .flatMap(({ map }) =>
        map && !lackOf(map, [fact]) ? [...factOf(map, fact)].filter((_, room) => map.routes.hops[room] >= 0) : [],
      );
    const all = [0, 1, value, ...new Set(values)].filter(Number.isFinite).sort((a, b) => a - b);
    const [low, high] = [Math.floor(all[0]), Math.ceil(all[all.length - 1])];
    return markup`min="${low}" max="${high}" step="${all.every(Number.isInteger) ? 1 : high - low > 5 ? 0.5 : 0.01}"`;
  }

  #drawControls({ buckets, preset, goals }: StudyView): void {
    const slider = (name: string, at: number, range: Markup, value: number) =>
      markup`<label><span id="${name}-${at}"></span><input type="range" name="${name}" data-at="${at}" ${range} value="${String(value)}"></label>`;
    const option = (value: number, text: string, chosen: number) =>
      markup`<option value="${value}"${value === chosen && " selected"}>${text}</option>`;
    const filters = [
      option(ALL_MAPS, "all maps", this.#filter),
      option(BAD_MAPS, "bad maps", this.#filter),
      option(BROKEN_LEVELS, "broken levels", this.#filter),
      goals.map((goal, at) => option(1 << at, `misses ${wantOf(goal)}`, this.#filter)),
    ];
    const thresholds = this.#goals
      .filter(isFactGoal)
      .map((goal, at) => slider("goal", at, this.#rangeOf(goal), goal.value));
    fill(
      "maps-screen",
      markup`<div class="beside"><aside>
<div id="counts" aria-live="polite"></div>
${thresholds.length > 0 && markup`<fieldset><legend>Goals</legend>${thresholds}<button data-do="save">Save to the study</button></fieldset>`}
<fieldset><legend>Weights</legend>${termsOf(preset.terms).map(({ fact }, at) => slider("weight", at, markup`min="0" max="1" step="0.01"`, this.#weights[this.#bucket][fact]))}<button data-do="preset">Save all as a preset</button></fieldset>
</aside><div><div class="tools">
<label>Size <select name="bucket">${buckets.map(({ name }, at) => option(at, name, this.#bucket))}</select></label>
<label>Show <select name="filter">${filters}</select></label>
<button data-turn="-1">Previous</button><button data-turn="1">Next</button><button data-do="remake">Make the maps again</button>
<span id="place" class="quiet"></span></div><div id="gallery" class="grid"></div></div></div>`,
    );
  }

  #recount(): void {
    const study = this.#study as StudyView;
    const preset = this.#preset();
    for (const [at, goal] of this.#goals.filter(isFactGoal).entries()) fill(`goal-${at}`, conditionText(goal));
    for (const [at, { fact, sign }] of termsOf(preset.terms).entries())
      fill(`weight-${at}`, `${sign < 0 ? "less " : ""}${fact} ${preset.buckets[this.#bucket].weights[fact]}`);

    try {
      this.#show(recount(this.#maps, preset, study, this.#goals, this.#isWhole), study);
    } catch (error) {
      this.#picks = undefined;
      fill("counts", markup`<p class="notice">${messageOf(error)}</p>`);
      fill("gallery", "");
    }
  }

  #show({ picks, buckets }: Recounted, study: StudyView): void {
    const row = (label: string, cell: (bucket: Recounted["buckets"][number]) => string) => [
      label,
      ...buckets.map((own) => (own.maps > 0 ? cell(own) : "-")),
    ];
    const wants = [...new Set(buckets.flatMap(({ targets }) => targets.map(({ want }) => want)))];
    const rows = [
      row(lossName(lossIsShare(this.#goals)), ({ loss }) => percent(loss.mean)),
      ...(buckets.some(({ broken }) => broken > 0) ? [row("Broken levels", ({ broken }) => percent(broken))] : []),
      row("Maps a level", ({ regeneration }) => regeneration?.mean.toFixed(2) ?? "-"),
      ...wants.map((want) =>
        row(
          want,
          ({ targets }) =>
            targets
              .filter((own) => own.want === want)
              .map(({ figure, verdict }) => `${amount(figure?.mean)} ${verdict}`)[0] ?? "-",
        ),
      ),
    ];
    const unusable = this.#unusable && markup`<p class="quiet">Unusable maps count as bad. ${this.#unusable}</p>`;
    fill("counts", [
      htmlTable([`Over ${plural(this.#maps.length, "map")}`, ...study.buckets.map(({ name }) => name)], rows),
      unusable,
    ]);
    this.#picks = picks;
    // While a slider is dragged, the pictures follow once for each frame.
    cancelAnimationFrame(this.#drawing);
    this.#drawing = requestAnimationFrame(() => this.#drawMaps());
  }

  #isShown({ loss, broken, misses }: Picks, map: number): boolean {
    if (this.#filter === BAD_MAPS) return loss[map] > 0;
    if (this.#filter === BROKEN_LEVELS) return broken[map] !== 0;
    return this.#filter === ALL_MAPS || (misses[map] & this.#filter) !== 0;
  }

  #drawMaps(): void {
    const [picks, preset] = [this.#picks, this.#preset()];
    if (!picks) return;
    const fits = (at: number) =>
      bucketIndex(preset.buckets, picks.rooms[at]) === this.#bucket &&
      picks.candidate[at] >= 0 &&
      this.#isShown(picks, at);
    const all = [...picks.ids.keys()].filter((at) => at < this.#maps.length && fits(at));
    this.#first = Math.min(this.#first, Math.max(0, Math.ceil(all.length / AT_A_TIME) - 1) * AT_A_TIME);
    const some = all.slice(this.#first, this.#first + AT_A_TIME);
    fill(
      "place",
      all.length > 0
        ? `${this.#first + 1} to ${this.#first + some.length} of ${count(all.length)}`
        : this.#maps.length > 0
          ? "No map is like that."
          : "Making maps...",
    );
    fill(
      "gallery",
      some.map((at) => {
        const { map, caption } = this.#maps[at];
        const missed = missedText(missedBy(picks, at, this.#goals));
        const picture = markup`<button class="picture" data-zoom="${at}" aria-label="Zoom into ${caption}">${drawSvg(sceneOf(map as Survey, preset), caption)}</button>`;
        return card(missed ? `✗ ${missed[0].toUpperCase()}${missed.slice(1)}` : "✓ Meets every goal", picture);
      }),
    );
  }
}
