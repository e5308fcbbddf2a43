export const recordTables = `
  -- One kind of observation at one place.
  CREATE TABLE streams (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, place TEXT NOT NULL, UNIQUE (kind, place)) STRICT;

  -- The streams that a run looked at. Runs over the same places share one, so a daily audit adds a single row.
  CREATE TABLE coverages (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, streams TEXT NOT NULL) STRICT;
  CREATE TABLE runs (id INTEGER PRIMARY KEY, at TEXT NOT NULL, coverage INTEGER NOT NULL REFERENCES coverages) STRICT;

  -- A row is added only when a place is found changed. Exchanges are apart and deflated: verdicts never read them.
  CREATE TABLE observations (
    id INTEGER PRIMARY KEY,
    stream INTEGER NOT NULL REFERENCES streams,
    at TEXT NOT NULL,
    digest TEXT NOT NULL,
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX observations_by_stream ON observations (stream, id, at);
  CREATE TABLE exchanges (observation INTEGER PRIMARY KEY REFERENCES observations, deflated BLOB NOT NULL) STRICT;

  CREATE TABLE decisions (id INTEGER PRIMARY KEY, at TEXT NOT NULL, actor TEXT NOT NULL, body TEXT NOT NULL) STRICT;

  -- What each write changed in the verdicts. Kept because working it out again would take an audit for each day.
  CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    about TEXT NOT NULL,
    key TEXT NOT NULL,
    component TEXT,
    direction TEXT NOT NULL,
    summary TEXT NOT NULL
  ) STRICT;
  CREATE INDEX changes_by_component ON changes (component);
  CREATE TABLE trend (day TEXT PRIMARY KEY, counts TEXT NOT NULL) STRICT;

  CREATE TRIGGER decisions_stay BEFORE UPDATE ON decisions BEGIN SELECT RAISE(ABORT, 'append-only'); END;
  CREATE TRIGGER decisions_remain BEFORE DELETE ON decisions BEGIN SELECT RAISE(ABORT, 'append-only'); END;
  CREATE TRIGGER observations_stay BEFORE UPDATE ON observations BEGIN SELECT RAISE(ABORT, 'append-only'); END;
  CREATE TRIGGER observations_remain BEFORE DELETE ON observations BEGIN SELECT RAISE(ABORT, 'append-only'); END;
`;
