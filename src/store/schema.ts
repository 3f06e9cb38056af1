/** "DTun": marks a file as ours, so that another program's database is never written to. */
export const APPLICATION_ID = 0x4454756e;

/**
 * Entry n takes a database from schema version n to n + 1. Released entries never change: add one, and keep a
 * database of the old version among the test fixtures. The views are the documented surface; the tables are not.
 */
export const MIGRATIONS = [
  `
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
  ) STRICT;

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
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE trial (
    run INTEGER NOT NULL,
    bucket TEXT NOT NULL,
    number INTEGER NOT NULL,
    search INTEGER NOT NULL,
    restart INTEGER,
    comparable INTEGER NOT NULL,
    loss REAL NOT NULL,
    depthShare REAL NOT NULL,
    leaf REAL NOT NULL,
    turniness REAL NOT NULL,
    areaShare REAL NOT NULL,
    nearSpecial REAL NOT NULL,
    valueWeights TEXT,
    rule TEXT NOT NULL,
    PRIMARY KEY (run, bucket, number)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX trial_by_loss ON trial (run, bucket, comparable DESC, loss, number);

  -- A run that goes on under a larger budget concludes again; the latest row is its result.
  CREATE TABLE conclusion (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL,
    result TEXT NOT NULL
  ) STRICT;
  CREATE INDEX conclusion_by_run ON conclusion (run, id);

  CREATE VIEW runs AS
  SELECT study || '@' || number AS run, study, number, state = 'finished' AS finished, started, updated, seconds,
    fingerprint
  FROM run WHERE state <> 'deleted';

  CREATE VIEW trials AS
  SELECT run.study || '@' || run.number AS run, trial.bucket, trial.number, stage, fold, restart, maps, comparable,
    loss, depthShare, leaf, turniness, areaShare, nearSpecial, valueWeights, rule, settings
  FROM run
  CROSS JOIN trial ON trial.run = run.id
  CROSS JOIN search ON (search.run, search.bucket, search.first) = (trial.run, trial.bucket, trial.search)
  WHERE state <> 'deleted';

  CREATE VIEW results AS
  SELECT run.study || '@' || run.number AS run, value ->> 'name' AS bucket, value ->> 'verdict' AS verdict,
    value ->> '$.test.maps' AS maps, value ->> '$.test.baseline' AS baseline, value ->> '$.test.tuned' AS tuned,
    value ->> '$.test.floor' AS floor, value ->> '$.test.gain.low' AS gainLow, value ->> '$.test.gain.high' AS gainHigh,
    value ->> '$.weights.depthShare' AS depthShare, value ->> '$.weights.leaf' AS leaf,
    value ->> '$.weights.turniness' AS turniness, value ->> '$.weights.areaShare' AS areaShare,
    value ->> '$.weights.nearSpecial' AS nearSpecial, value ->> 'weights' AS weights,
    (SELECT group_concat(step.value, ', ') FROM json_each(bucket.value, '$.rule') AS step) AS rule,
    value ->> 'settings' AS settings
  FROM run
  JOIN conclusion ON conclusion.id = (SELECT max(id) FROM conclusion WHERE conclusion.run = run.id),
  json_each(conclusion.result, '$.buckets') AS bucket
  WHERE state <> 'deleted';
  `,
];
