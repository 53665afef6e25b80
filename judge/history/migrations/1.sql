-- Released, so never edited: a change to the schema is a new file. Times are Unix seconds.

CREATE TABLE submissions (
    id            INTEGER PRIMARY KEY,
    submitted_at  INTEGER NOT NULL,
    origin        TEXT NOT NULL, -- the command that took it in
    user          TEXT NOT NULL,
    name          TEXT NOT NULL, -- the person's, or ''
    problem       TEXT NOT NULL, -- its id
    problem_path  TEXT NOT NULL,
    language      TEXT,          -- these three are NULL if there is no source
    entry         TEXT,
    source_digest TEXT
);

CREATE TABLE files (
    submission INTEGER NOT NULL REFERENCES submissions,
    position   INTEGER NOT NULL, -- 0 is the entry point
    name       TEXT NOT NULL,
    contents   BLOB NOT NULL,
    PRIMARY KEY (submission, position)
);

CREATE TABLE judgements (
    id                   INTEGER PRIMARY KEY,
    submission           INTEGER NOT NULL REFERENCES submissions,
    status               TEXT NOT NULL,
    mode                 TEXT NOT NULL, -- 'first-failure' or 'all'
    owner                INTEGER,       -- the process that runs or ran it
    worker               TEXT NOT NULL, -- '' for this machine
    attempts             INTEGER NOT NULL,
    created_at           INTEGER NOT NULL,
    finished_at          INTEGER,
    fingerprint          TEXT NOT NULL,
    verdict              TEXT,
    score                REAL,
    max_score            REAL NOT NULL,
    time_ns              INTEGER NOT NULL DEFAULT 0,
    memory_kib           INTEGER NOT NULL DEFAULT 0,
    limit_time_ns        INTEGER NOT NULL DEFAULT 0, -- with the language's allowances
    limit_memory_bytes   INTEGER NOT NULL DEFAULT 0,
    limit_output_bytes   INTEGER NOT NULL DEFAULT 0,
    problem_time_ns      INTEGER NOT NULL DEFAULT 0, -- as the problem stated them
    problem_memory_bytes INTEGER NOT NULL DEFAULT 0,
    problem_output_bytes INTEGER NOT NULL DEFAULT 0,
    protections          TEXT NOT NULL DEFAULT '',
    message              TEXT NOT NULL,
    compile_output       TEXT NOT NULL DEFAULT '',
    CHECK (status IN ('queued', 'running', 'done', 'interrupted', 'missing', 'ambiguous')),
    CHECK ((verdict IS NOT NULL) = (status = 'done')),
    CHECK ((score IS NOT NULL) = (status = 'done' AND verdict <> 'JE'))
);
CREATE INDEX judgements_of_submission ON judgements (submission);
CREATE INDEX judgements_open ON judgements (status) WHERE status = 'queued' OR status = 'running';

CREATE TABLE results (
    judgement  INTEGER NOT NULL REFERENCES judgements,
    position   INTEGER NOT NULL,
    name       TEXT NOT NULL,
    sample     INTEGER NOT NULL,
    verdict    TEXT NOT NULL,
    time_ns    INTEGER NOT NULL,
    wall_ns    INTEGER NOT NULL,
    memory_kib INTEGER NOT NULL,
    message    TEXT NOT NULL,
    input      TEXT NOT NULL, -- these five are excerpts, for a failed test
    expected   TEXT NOT NULL,
    got        TEXT NOT NULL,
    errors     TEXT NOT NULL,
    exchange   TEXT NOT NULL,
    PRIMARY KEY (judgement, position)
) WITHOUT ROWID;

CREATE TABLE group_results (
    judgement INTEGER NOT NULL REFERENCES judgements,
    position  INTEGER NOT NULL,
    name      TEXT NOT NULL,
    verdict   TEXT NOT NULL,
    score     REAL NOT NULL,
    max_score REAL NOT NULL, -- 0 if there is no bound
    PRIMARY KEY (judgement, position)
) WITHOUT ROWID;

-- The judgement that counts for each submission, beside all that listings filter by. An index
-- ends in the submission's id, so each combination of filters reads its rows already in order.
CREATE TABLE current (
    submission INTEGER PRIMARY KEY REFERENCES submissions,
    judgement  INTEGER NOT NULL REFERENCES judgements,
    problem    TEXT NOT NULL,
    user       TEXT NOT NULL,
    verdict    TEXT,
    score      REAL
);
CREATE INDEX current_problem ON current (problem);
CREATE INDEX current_user ON current (user);
CREATE INDEX current_verdict ON current (verdict);
CREATE INDEX current_problem_user ON current (problem, user);
CREATE INDEX current_problem_verdict ON current (problem, verdict);
CREATE INDEX current_user_verdict ON current (user, verdict);
CREATE INDEX current_problem_user_verdict ON current (problem, user, verdict);
CREATE INDEX current_best ON current (problem, user, verdict = 'AC', score) WHERE score IS NOT NULL;

-- The newest judgement with a score counts, else the newest. So a second grading that is waiting,
-- interrupted or JE never takes a verdict away.
CREATE TRIGGER judgement_added AFTER INSERT ON judgements BEGIN
    REPLACE INTO current
    SELECT s.id, j.id, s.problem, s.user, j.verdict, j.score
    FROM submissions s JOIN judgements j ON j.submission = s.id
    WHERE s.id = NEW.submission ORDER BY j.score IS NULL, j.id DESC LIMIT 1;
END;
CREATE TRIGGER judgement_changed AFTER UPDATE OF verdict, score ON judgements BEGIN
    REPLACE INTO current
    SELECT s.id, j.id, s.problem, s.user, j.verdict, j.score
    FROM submissions s JOIN judgements j ON j.submission = s.id
    WHERE s.id = NEW.submission ORDER BY j.score IS NULL, j.id DESC LIMIT 1;
END;

CREATE TRIGGER submission_changed BEFORE UPDATE ON submissions BEGIN
    SELECT RAISE(ABORT, 'a submission never changes');
END;
CREATE TRIGGER file_changed BEFORE UPDATE ON files BEGIN
    SELECT RAISE(ABORT, 'a submission never changes');
END;
