import { appendFileSync, existsSync, readFileSync, truncateSync } from "node:fs";
import { dirname, parse, resolve } from "node:path";
import { digest } from "../base/digest.ts";
import { makeFolder } from "../base/folders.ts";
import { parseJson } from "../base/json.ts";
import { choose } from "../core/level/choose.ts";
import { chooseStart } from "../core/level/choose-start.ts";
import { judgeLevel } from "../core/level/judge.ts";
import { mendLayout } from "../core/mend/mend.ts";
import { type Rules, rulesOf } from "../core/preset/rules.ts";
import { InputError } from "../core/runtime.ts";
import { openLayout } from "../core/survey/survey.ts";
import { unjudgedScene } from "../draw/scene.ts";
import { drawSvg } from "../draw/svg.ts";
import { readDungeon } from "../dungeon/read.ts";
import type { Question } from "../examples/example.ts";
import { exampleLine, questionOf, readExamples } from "../examples/example.ts";
import { learn } from "../examples/lesson.ts";
import { mostDisputed } from "../examples/taste.ts";
import { eligibleIn } from "../level/exclusions.ts";
import { examplesSentences, likingsOf } from "../report/lesson.ts";
import { saveStudy, withExamples } from "../study/edit-study.ts";
import { untunedPreset } from "../study/pickers.ts";
import type { Study } from "../study/study.ts";
import type { Bench } from "./bench.ts";
import type { ShownMap, TeachState } from "./messages.ts";

/** The next map is chosen among this many. */
const MAPS_TO_ASK = 400;

type Asked = Question & { from: string; shown: ShownMap };

/** Puts maps to a designer, and keeps the answers in the study's examples file. That file is all that it remembers. */
export class Teacher {
  readonly #skipped = new Set<string>();
  #questions: { key: string; list: Asked[]; looked: number } = { key: "", list: [], looked: 0 };

  constructor(readonly bench: Bench) {}

  async state(): Promise<TeachState> {
    const study = await this.bench.sound();
    const path = pathOf(study);
    const written = study.examples !== undefined && (!isOwnFile(study) || existsSync(path));
    const { examples } = written ? await readExamples(study) : { examples: [] };
    const { result, taste } = learn(examples, study);
    const done = new Set(examples.map(({ from }) => from));
    const open = this.#askable(study).filter(({ from }) => !done.has(from) && !this.#skipped.has(from));
    const next: Asked | undefined = open[mostDisputed(open, examples, study)];
    return {
      question: next && {
        from: next.from,
        svg: drawSvg(
          unjudgedScene(surveyIn(next.shown, rulesOf(untunedPreset(study))), untunedPreset(study)),
          next.from,
        ).text,
      },
      examples: examples.length,
      canUndo: isOwnFile(study) && examples.at(-1)?.from !== undefined,
      sentences: examplesSentences(result),
      likings: examples.length > 0 ? likingsOf(taste.terms, taste.weights) : [],
    };
  }

  async choose(from: unknown, room: unknown): Promise<void> {
    const study = await this.bench.sound();
    if (!isOwnFile(study))
      throw new InputError('clicks go to one file of JSON Lines. Give "examples" a name that ends in .jsonl.');
    const asked = this.#askable(study).find((own) => own.from === from);
    if (!asked) throw new InputError("that map is no longer among the study's, so the click was not kept.");
    const map = surveyIn(asked.shown, rulesOf(untunedPreset(study)));
    if (typeof room !== "number" || !map.dungeon.rooms[room] || room === map.start)
      throw new InputError("choose a room other than the start.");
    const path = pathOf(study);
    if (study.examples === undefined) saveStudy(study, digest(study.text), withExamples(study, parse(path).base));
    makeFolder(dirname(path));
    const unfinished = existsSync(path) && !/(^|\n)$/.test(readFileSync(path, "latin1").slice(-1));
    appendFileSync(path, (unfinished ? "\n" : "") + exampleLine(map, room, asked.from), { flush: true });
  }

  skip(from: unknown): void {
    this.#skipped.add(String(from));
  }

  /** Takes back the last click. An example that the workbench did not write stays. */
  async undo(): Promise<void> {
    const study = await this.bench.sound();
    const text = isOwnFile(study) && existsSync(pathOf(study)) ? readFileSync(pathOf(study), "latin1").trimEnd() : "";
    const start = text.lastIndexOf("\n") + 1;
    if (!text.startsWith('{"from":', start)) throw new InputError("there is no click to take back.");
    truncateSync(pathOf(study), start);
  }

  /** The maps so far that a game would keep, and on which there is a choice. */
  #askable(study: Study): Asked[] {
    const { batch, maps } = this.bench;
    const key = digest([
      batch,
      study.goals,
      study.start ?? "",
      study.allow,
      study.mend ?? "",
      study.rule ?? "",
      study.terms,
      study.special,
      study.baseline,
      study.buckets,
    ]);
    if (this.#questions.key !== key) this.#questions = { key, list: [], looked: 0 };
    const [own, rules] = [this.#questions, rulesOf(untunedPreset(study))];
    while (own.looked < maps.length && own.list.length < MAPS_TO_ASK) {
      const shown = maps[own.looked++];
      try {
        const choice = choose(surveyIn(shown, rules), rules);
        if (judgeLevel(choice).missed.length === 0 && eligibleIn(choice).length > 1)
          own.list.push({ ...questionOf(choice, study), from: shown.caption, shown });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }
    return own.list;
  }
}

const surveyIn = ({ json, tiles }: ShownMap, rules: Rules) =>
  chooseStart(mendLayout(openLayout(readDungeon(parseJson(json), tiles)), rules.mending), rules);
const pathOf = ({ folder, file = "", examples = `${parse(file).name}.examples.jsonl` }: Study) =>
  resolve(folder, examples);
const isOwnFile = ({ examples }: Study) => examples === undefined || /^[^*?{]*\.jsonl$/i.test(examples);
