-- Version 1. Times of day are UTC, and lists and objects are JSON.

CREATE TABLE sessions (
    participant      TEXT PRIMARY KEY,  -- a pseudonym
    participant_link TEXT NOT NULL,
    player_link      TEXT NOT NULL,
    survey           TEXT NOT NULL      -- the questions as they were asked
);

CREATE TABLE rounds (
    round            INTEGER PRIMARY KEY AUTOINCREMENT,
    participant      TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    number           INTEGER NOT NULL,
    status           TEXT NOT NULL DEFAULT 'planned',
    unseen           TEXT NOT NULL,
    bot              TEXT NOT NULL,
    role             TEXT NOT NULL,
    share            TEXT NOT NULL,
    scenario         TEXT NOT NULL,
    minutes          REAL NOT NULL,
    against          TEXT NOT NULL,
    race             TEXT NOT NULL,
    seed             INTEGER NOT NULL,
    action_rate      INTEGER NOT NULL,
    reaction_ms      INTEGER NOT NULL,
    started_at       TEXT,
    seconds          REAL,
    result           TEXT,
    participant_away REAL,
    unseen_away      REAL,
    answered_at      TEXT,
    answers          TEXT
);

CREATE INDEX rounds_by_participant ON rounds (participant);

CREATE TABLE trajectories (
    round               INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
    loop                INTEGER NOT NULL,
    seconds             REAL NOT NULL,
    reward              INTEGER NOT NULL,
    participant_actions TEXT NOT NULL,
    unseen_actions      TEXT NOT NULL,
    state               TEXT NOT NULL,
    PRIMARY KEY (round, loop)
);
