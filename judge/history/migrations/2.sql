-- Released, so never edited. What `judge serve` needs.

CREATE TABLE accounts (
    name         TEXT PRIMARY KEY,
    admin        INTEGER NOT NULL,
    token_digest TEXT UNIQUE, -- NULL once revoked
    created_at   INTEGER NOT NULL
);

-- The judgements that a server has promised, from their submission until they end.
CREATE TABLE queue (
    judgement INTEGER PRIMARY KEY REFERENCES judgements,
    user      TEXT NOT NULL
);
CREATE INDEX queue_user ON queue (user);

CREATE TRIGGER queue_joined AFTER INSERT ON judgements WHEN NEW.status = 'queued' BEGIN
    INSERT INTO queue
    SELECT NEW.id, user FROM submissions
    WHERE id = NEW.submission AND origin = 'serve'
      AND NOT EXISTS (SELECT 1 FROM judgements WHERE submission = NEW.submission AND id < NEW.id);
END;
CREATE TRIGGER queue_left AFTER UPDATE OF status ON judgements
WHEN NEW.status NOT IN ('queued', 'running') BEGIN
    DELETE FROM queue WHERE judgement = NEW.id;
END;
