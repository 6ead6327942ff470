-- From version 1 to 2. A new file is made as version 1, and upgraded like any other.

-- Someone who has not been asked has no row.
CREATE TABLE consents (
    participant TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
    who         TEXT NOT NULL,  -- participant or player
    answer      TEXT NOT NULL,  -- agreed or declined
    answered_at TEXT NOT NULL,
    text        TEXT NOT NULL,  -- as it was shown
    PRIMARY KEY (participant, who)
);

-- A paper must say how many withdrew, but nothing here may say who.
CREATE TABLE erasures (
    day TEXT NOT NULL,
    who TEXT NOT NULL  -- participant, player or experimenter
);

-- The researcher's own texts and survey, which outlast a restart.
CREATE TABLE texts (
    name TEXT PRIMARY KEY,
    text TEXT NOT NULL
);

INSERT INTO texts SELECT 'survey', survey FROM sessions ORDER BY rowid DESC LIMIT 1;

ALTER TABLE rounds ADD COLUMN missed_by TEXT;

-- A reload may take 3 seconds, however short the round.
CREATE TRIGGER find_who_missed AFTER UPDATE OF seconds ON rounds
BEGIN
    UPDATE rounds SET missed_by = CASE
        WHEN participant_away > max(3, seconds / 10) THEN 'participant'
        WHEN unseen = 'bot' THEN NULL
        WHEN unseen_away > max(3, seconds / 10) OR NOT EXISTS (
            SELECT 1 FROM trajectories WHERE round = NEW.round AND unseen_actions != '[]'
        ) THEN 'player'
    END
    WHERE round = NEW.round;
END;

-- Applies that to the rounds which the file holds already.
UPDATE rounds SET seconds = seconds WHERE seconds IS NOT NULL;
