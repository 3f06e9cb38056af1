/** The `Recorder`'s twin, which keeps a run in memory. Use the same one again to resume. */
export class MemoryRecorder {
  name = "study@1";
  fingerprint = "";
  secondsBefore = 0;
  activity = "";
  latest = undefined;
  /** A test may set it, to look at the run whenever there are new trials. */
  onTrials = undefined;
  #trials = [];
  #outcomes = new Map();

  #trialsOf(bucket) {
    return this.#trials.filter((row) => row.bucket === bucket);
  }

  lastTrial(bucket) {
    return this.#trialsOf(bucket).at(-1)?.number ?? 0;
  }

  trials(bucket, from, count) {
    return this.#trialsOf(bucket).slice(from - 1, from - 1 + count);
  }

  addSearch() {}

  addPlays() {}

  addTrials(rows) {
    this.#trials.push(...rows);
    this.onTrials?.();
  }

  closeSearch(bucket, first, next, finalists) {
    this.#outcomes.set(`${bucket} ${first}`, { next, finalists });
  }

  closedSearch(bucket, first) {
    return this.#outcomes.get(`${bucket} ${first}`);
  }

  concludeRound(round) {
    this.latest = round;
  }
}
