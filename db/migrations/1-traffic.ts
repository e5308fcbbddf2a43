export const trafficTables = `
  -- What one import, or one tap in one day, recorded of one server. No call has a row of its own.
  CREATE TABLE recordings (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    replaced INTEGER NOT NULL DEFAULT 0,
    endpoint TEXT NOT NULL,
    -- For an import: digests of the file and of the address in it, and how the file was read.
    file TEXT,
    target TEXT,
    server TEXT,
    fields TEXT,
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX recordings_by_endpoint ON recordings (endpoint);
  CREATE INDEX recordings_by_target ON recordings (target);

  -- All of an endpoint's recordings summed, as they stood at each time. Verdicts read only these.
  CREATE TABLE traffic_sums (id INTEGER PRIMARY KEY, endpoint TEXT NOT NULL, at TEXT NOT NULL, tapped INTEGER NOT NULL, body TEXT NOT NULL) STRICT;
  CREATE INDEX traffic_sums_by_endpoint ON traffic_sums (endpoint, id, at);

  -- Eight bytes for each line counted, so that it is not counted again.
  CREATE TABLE fingerprints (recording INTEGER PRIMARY KEY REFERENCES recordings, first REAL NOT NULL, last REAL NOT NULL, sorted BLOB NOT NULL) STRICT;

  -- The id is the running count of bytes, by which the oldest blocks are dropped.
  CREATE TABLE hop_blocks (id INTEGER PRIMARY KEY, recording INTEGER NOT NULL REFERENCES recordings, id_bytes INTEGER NOT NULL, records BLOB NOT NULL, parts TEXT NOT NULL) STRICT;

  -- Lets the next log name the callers of sessions that began in this one.
  CREATE TABLE traffic_sessions (id INTEGER PRIMARY KEY, digest TEXT NOT NULL UNIQUE, opener TEXT NOT NULL) STRICT;
`;
