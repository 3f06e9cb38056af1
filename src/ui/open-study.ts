import pLimit from "p-limit";
import { digest } from "../base/digest.ts";
import { readText, shownPath } from "../base/text-file.ts";
import { conditionText, parseCondition } from "../core/preset/condition.ts";
import { InputError } from "../core/runtime.ts";
import { isGameAwaited } from "../programs/game/game-listener.ts";
import { type Run, withHistory } from "../store/history.ts";
import type { RunRecord } from "../store/stored-record.ts";
import { textOfName } from "../study/edit/condition-names.ts";
import { goalNamesOf } from "../study/edit/edit-conditions.ts";
import { draftOf, type StudyEdit, saveStudy } from "../study/edit/edit-study.ts";
import { parseDraft, readStudy } from "../study/read-study.ts";
import { clicksFile, type Study, studyOnFloor } from "../study/study.ts";
import { changesSince, hashInputs, type InputHashes } from "./changes-since.ts";
import { skipsBeside } from "./example-files.ts";
import type { MapBatch } from "./map-batch.ts";
import { MapBatches } from "./map-batches.ts";
import type { ServerState, Showing } from "./messages.ts";
import { type Findings, findingsOf, fitsStudy, settingsFrom } from "./run-findings.ts";
import { viewOf } from "./study-view.ts";
import { type InputStamps, InputWatcher, stampOf, stampOfBaseline } from "./watch-inputs.ts";

/** A study as it stands on disk, what its runs have found, and batches of its maps. */
export class OpenStudy {
  study: Study | undefined;
  readonly batches: MapBatches;
  #problem: string | undefined;
  #baselineStamp = "";
  #stamps: InputStamps | undefined;
  #remakes = 0;
  #findings: { key: string; found?: Findings } = { key: "" };
  #hashes: { key: string; hashing: Promise<InputHashes> } | undefined;
  #lastDraft: { study: Study; editsKey: string; made: ReturnType<typeof draftOf> } | undefined;
  readonly #inTurn = pLimit(1);
  readonly #watcher = new InputWatcher();

  constructor(
    readonly file: string,
    readonly db: string,
  ) {
    this.batches = new MapBatches(db);
  }

  /** These two change with anything that a run would go by. */
  get keys(): Pick<ServerState, "fileKey" | "examplesKey"> {
    const clicks = this.study && clicksFile(this.study);
    return {
      fileKey: digest([this.study?.text, this.study?.baseline, this.#stamps, this.#problem, this.#remakes]),
      examplesKey: stampOf(clicks ? [clicks, skipsBeside(clicks)] : []),
    };
  }

  async state(edits: StudyEdit[], showing: Showing): Promise<ServerState> {
    await this.#refresh();
    const { study } = this;
    if (!study) return { ...this.keys, awaitsGame: false, problem: this.#problem, edits };
    const floor = Math.min(showing.floor, study.floors?.length ?? 1);
    const { findings, problem, tuned, today } = await this.#show(study, { ...showing, floor });
    const known = {
      ...this.keys,
      awaitsGame: isGameAwaited(study.folder),
      tuned: tuned.state,
      today: today?.state,
      problem: this.#problem ?? problem,
    };
    try {
      const { draft, applied } = this.#draftOf(study, edits);
      return { ...known, edits: applied, study: viewOf(draft, floor, findings) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const editProblem = error.message.replace(/^.*?:\d+: /, "");
      return { ...known, edits, editProblem, study: viewOf(study, floor, findings) };
    }
  }

  /** The page sends the same unsaved edits with every poll, and a long study is slow to parse. */
  #draftOf(study: Study, edits: StudyEdit[]): ReturnType<typeof draftOf> {
    const editsKey = digest(edits);
    if (this.#lastDraft?.study !== study || this.#lastDraft.editsKey !== editsKey)
      this.#lastDraft = { study, editsKey, made: draftOf(study, edits) };
    return this.#lastDraft.made;
  }

  /** Throws if the file has an error just now. */
  async valid(): Promise<Study> {
    await this.#refresh();
    if (this.#problem !== undefined || !this.study) throw new InputError(this.#problem);
    return this.study;
  }

  /** The maps of the first floor, under the latest result's settings. */
  async usualMaps(study: Study): Promise<MapBatch> {
    return (await this.#show(study, { floor: 1 })).tuned;
  }

  /** What has changed since a run of this study. */
  async changesSince(run: Run, record: RunRecord): Promise<string[]> {
    await this.#refresh();
    const { study } = this;
    if (!study || record.study.name !== study.name) return [];
    const key = digest(this.keys);
    if (this.#hashes?.key !== key) this.#hashes = { key, hashing: hashInputs(study) };
    const hashes = await this.#hashes.hashing;
    const { at = 0, fingerprints = [] } = this.batches.tried ?? {};
    const changes = changesSince(record, study, hashes, fingerprints);
    if (at > Date.parse(run.started)) return changes;
    // The run has tried the generators since the maps were made, so it is the maps that may be out of date.
    const ofFiles = changesSince(record, study, hashes, []);
    if (changes.length > ofFiles.length) await this.remake();
    return ofFiles;
  }

  /** The edits are made to the file as it is now, so whatever else has been written there stays. */
  async save(edits: StudyEdit[]): Promise<void> {
    const study = await this.valid();
    const isMove = (edit: StudyEdit) => edit.kind === "thresholds";
    const { all: names } = goalNamesOf(
      draftOf(
        study,
        edits.filter((edit) => !isMove(edit)),
      ).draft,
    );
    for (const [name, value] of edits.filter(isMove).flatMap(({ values }) => Object.entries(values))) {
      const was = textOfName(name);
      if (!names.includes(name) && !names.includes(conditionText({ ...parseCondition(was), value })))
        throw new InputError(`the goal ${was} was edited meanwhile in ${shownPath(this.file)}, so nothing was saved.`);
    }
    const { draft } = draftOf(study, edits);
    if (draft !== study) saveStudy(study, draft.text);
  }

  remake(): Promise<void> {
    this.#remakes++;
    return this.#refresh();
  }

  #refresh(): Promise<void> {
    return this.#inTurn(async () => {
      try {
        const study = this.#read();
        this.#stamps = await this.#watcher.stamps(study);
        this.batches.follow(study, this.#stamps.maps + this.#remakes);
        [this.study, this.#problem] = [study, undefined];
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.#problem = /^.*?(:\d+)?: /.test(error.message)
          ? error.message
          : `${shownPath(this.file)}: ${error.message}`;
      }
    });
  }

  /** What a broken study depends on is not known, so it is read again until it is mended. */
  #read(): Study {
    const { study: known } = this;
    const isKnown = known && this.#problem === undefined && this.#baselineStamp === stampOfBaseline(known);
    if (isKnown && known.text === readText(this.file)) return known;
    const study = readStudy(this.file, parseDraft);
    this.#baselineStamp = stampOfBaseline(study);
    return study;
  }

  /** A history that cannot be read is a `problem`, and the maps are then made as they are today. */
  async #show(study: Study, showing: Showing) {
    let problem: string | undefined;
    const findings = await this.#find(study, showing).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      problem = error.message;
      return undefined;
    });
    const settings = settingsFrom(studyOnFloor(study, showing.floor), findings);
    return { findings, problem, ...this.batches.on(this.study ?? study, showing.floor, settings) };
  }

  #find(study: Study, { floor, run: wanted }: Showing): Promise<Findings | undefined> {
    return withHistory(this.db, (history) => {
      const runs = history.runs().filter((stored) => stored.study === study.name);
      const run = runs.find(({ id }) => id === wanted?.id) ?? runs.findLast((stored) => history.stoppedBy(stored));
      const soFar = wanted?.soFar ?? false;
      const key = digest([run?.id, run?.started, run?.seconds, floor, soFar]);
      if (key !== this.#findings.key) this.#findings = { key, found: run && findingsOf(history, run, floor, soFar) };
      const { found } = this.#findings;
      return found && fitsStudy(found, study) ? found : undefined;
    });
  }
}
