/** "DTun": marks a file as ours, so that another program's database is never written to. */
export const APPLICATION_ID = 0x4454756e;

export const SCHEMA_VERSION = 5;

/** The SQL that creates each table and its indexes. The views are the documented surface; the tables are not. */
export const TABLES = {
  run: `
  CREATE TABLE run (
    id INTEGER PRIMARY KEY,
    study TEXT NOT NULL,
    number INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,
    -- running (or killed while it was), interrupted, finished, or deleted, which keeps the number from being reused
    state TEXT NOT NULL,
    started TEXT NOT NULL,
    updated TEXT NOT NULL,
    seconds REAL NOT NULL DEFAULT 0,
    activity TEXT NOT NULL DEFAULT '',
    record TEXT NOT NULL,
    UNIQUE (study, number)
  ) STRICT;`,
  search: `
  -- The trials that met one set of maps. Once it has an outcome, a resume steps over it to trial number "next".
  CREATE TABLE search (
    run INTEGER NOT NULL,
    bucket TEXT NOT NULL,
    first INTEGER NOT NULL,
    stage TEXT NOT NULL,
    fold INTEGER,
    settings TEXT,
    maps INTEGER NOT NULL,
    next INTEGER,
    outcome TEXT,
    PRIMARY KEY (run, bucket, first)
  ) STRICT, WITHOUT ROWID;`,
  trial: `
  CREATE TABLE trial (
    run INTEGER NOT NULL,
    bucket TEXT NOT NULL,
    number INTEGER NOT NULL,
    search INTEGER NOT NULL,
    restart INTEGER,
    comparable INTEGER NOT NULL,
    loss REAL NOT NULL,
    -- JSON, by the name of each term's fact
    weights TEXT NOT NULL,
    rule TEXT NOT NULL,
    -- JSON: what it measured besides the loss
    figures TEXT,
    PRIMARY KEY (run, bucket, number)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX trial_by_loss ON trial (run, bucket, comparable DESC, loss, number);`,
  conclusion: `
  -- A run that goes on under a larger budget concludes again; the latest row is its result.
  CREATE TABLE conclusion (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL,
    result TEXT NOT NULL
  ) STRICT;
  CREATE INDEX conclusion_by_run ON conclusion (run, id);`,
  play: `
  -- What the bot answered for one level. "level" is a hash of all that it was sent, and of the settings.
  CREATE TABLE play (
    run INTEGER NOT NULL,
    level TEXT NOT NULL,
    split TEXT NOT NULL,
    source TEXT NOT NULL,
    bucket TEXT NOT NULL,
    seed INTEGER NOT NULL,
    rooms INTEGER NOT NULL,
    finalRoom ANY,
    settings TEXT NOT NULL,
    answer TEXT NOT NULL,
    floorNumber INTEGER,
    PRIMARY KEY (run, level)
  ) STRICT, WITHOUT ROWID;`,
};

/** The weights that the views give a column each. */
const WEIGHT_COLUMNS = ["depthShare", "leaf", "turniness", "areaShare", "nearSpecial"];

const weightColumns = (json: string) =>
  WEIGHT_COLUMNS.map((name) => `CAST(${json} ->> '${name}' AS REAL) AS ${name}`).join(", ");

export const VIEWS = {
  runs: `
  SELECT study || '@' || number AS run, study, number, state = 'finished' AS finished, started, updated, seconds,
    fingerprint
  FROM run WHERE state <> 'deleted'`,
  trials: `
  SELECT run.study || '@' || run.number AS run, trial.bucket, trial.number, stage, fold, restart, maps, comparable,
    loss, ${weightColumns("weights")},
    nullif(json_remove(weights, ${WEIGHT_COLUMNS.map((name) => `'$.${name}'`)}), '{}') AS valueWeights, rule, settings,
    figures ->> 'targets' AS targets, figures ->> 'drift' AS drift, figures ->> 'facts' AS facts,
    figures ->> 'objective' AS objective, figures ->> 'floor' AS floorNumber
  FROM run
  CROSS JOIN trial ON trial.run = run.id
  CROSS JOIN search ON (search.run, search.bucket, search.first) = (trial.run, trial.bucket, trial.search)
  WHERE state <> 'deleted'`,
  plays: `
  SELECT run.study || '@' || run.number AS run, split, source, bucket, seed, rooms, finalRoom, settings, answer,
    floorNumber
  FROM run JOIN play ON play.run = run.id
  WHERE state <> 'deleted'`,
  results: `
  SELECT run.study || '@' || run.number AS run, value ->> 'name' AS bucket, value ->> 'verdict' AS verdict,
    value ->> '$.test.maps' AS maps, value ->> '$.test.baseline' AS baseline, value ->> '$.test.tuned' AS tuned,
    value ->> '$.test.floor' AS floor, value ->> '$.test.gain.low' AS gainLow, value ->> '$.test.gain.high' AS gainHigh,
    ${weightColumns("value -> 'weights'")}, value ->> 'weights' AS weights,
    (SELECT group_concat(step.value, ', ') FROM json_each(bucket.value, '$.rule') AS step) AS rule,
    value ->> 'settings' AS settings, value ->> 'targets' AS targets, value ->> 'drift' AS drift,
    value ->> '$.objective.want' AS objective, value ->> '$.objective.baseline' AS objectiveBaseline,
    value ->> '$.objective.tuned' AS objectiveTuned, value ->> '$.objective.gain.low' AS objectiveGainLow,
    value ->> '$.objective.gain.high' AS objectiveGainHigh
  FROM run
  JOIN conclusion ON conclusion.id = (SELECT max(id) FROM conclusion WHERE conclusion.run = run.id),
  json_each(conclusion.result, '$.buckets') AS bucket
  WHERE state <> 'deleted'`,
  floors: `
  SELECT run.study || '@' || run.number AS run, value ->> 'floor' AS floorNumber, value ->> 'reach' AS reach,
    value ->> 'baselineReach' AS baselineReach, value ->> 'levels' AS levels, value ->> '$.loss.mean' AS loss,
    value ->> 'settings' AS settings, value ->> 'targets' AS targets
  FROM run
  JOIN conclusion ON conclusion.id = (SELECT max(id) FROM conclusion WHERE conclusion.run = run.id),
  json_each(conclusion.result, '$.floors')
  WHERE state <> 'deleted'`,
};
