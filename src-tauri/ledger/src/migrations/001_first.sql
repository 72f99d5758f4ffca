CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- Typed connections. Their tokens are in the OS keyring.
CREATE TABLE connections (
    id       TEXT PRIMARY KEY,
    name     TEXT NOT NULL,
    endpoint TEXT NOT NULL
) STRICT;

CREATE TABLE tasks (
    seq  INTEGER PRIMARY KEY,
    id   TEXT NOT NULL UNIQUE,
    task TEXT NOT NULL
) STRICT;

-- Calls that reached the host. `content` is what was asked and answered, for the evidence.
CREATE TABLE facts (
    seq     INTEGER PRIMARY KEY,
    task    TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    fact    TEXT NOT NULL,
    content TEXT
) STRICT;
CREATE INDEX facts_by_task ON facts (task, seq);

-- `about` is what the host said with the handle, such as a file's descriptor.
CREATE TABLE handles (
    task  TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    kind  TEXT NOT NULL,
    value TEXT NOT NULL,
    about TEXT NOT NULL,
    UNIQUE (task, kind, value)
) STRICT;
CREATE INDEX handles_by_value ON handles (value);

-- Reads whose last page has not been fetched. `series` is the same for all pages of one read.
CREATE TABLE half_read (
    task   TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    series TEXT NOT NULL,
    about  TEXT NOT NULL,
    PRIMARY KEY (task, series)
) STRICT;

CREATE TABLE artifacts (
    task     TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    artifact TEXT NOT NULL,
    UNIQUE (task, artifact)
) STRICT;

CREATE TABLE proposals (
    seq         INTEGER PRIMARY KEY,
    id          TEXT NOT NULL UNIQUE,
    agent       TEXT NOT NULL,
    state       TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    head        TEXT NOT NULL
) STRICT;
CREATE INDEX proposals_by_agent ON proposals (agent);
CREATE INDEX proposals_by_state ON proposals (state);
CREATE INDEX proposals_by_fingerprint ON proposals (fingerprint);

CREATE TABLE proposal_cards (
    proposal TEXT PRIMARY KEY REFERENCES proposals (id) ON DELETE CASCADE,
    cards    TEXT NOT NULL
) STRICT;

CREATE TABLE proposal_rows (
    proposal TEXT NOT NULL REFERENCES proposals (id) ON DELETE CASCADE,
    id       INTEGER NOT NULL,
    content  TEXT NOT NULL,
    PRIMARY KEY (proposal, id)
) STRICT;

-- Its rowid is the proposal's seq. Trigrams find parts of words, and text without spaces.
CREATE VIRTUAL TABLE proposal_search USING fts5 (text, tokenize = 'trigram');

-- A repeat from another task joins the first proposal, which then belongs to both.
CREATE TABLE task_proposals (
    task     TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    proposal TEXT NOT NULL REFERENCES proposals (id) ON DELETE CASCADE,
    PRIMARY KEY (task, proposal)
) STRICT;
CREATE INDEX tasks_by_proposal ON task_proposals (proposal);

CREATE TABLE answers (
    seq      INTEGER PRIMARY KEY,
    proposal TEXT NOT NULL REFERENCES proposals (id) ON DELETE CASCADE,
    at       TEXT NOT NULL,
    answer   TEXT NOT NULL
) STRICT;
CREATE INDEX answers_by_proposal ON answers (proposal);

-- Work that a proposal set off inside Zotero.
CREATE TABLE runs (
    proposal TEXT PRIMARY KEY REFERENCES proposals (id) ON DELETE CASCADE,
    open     INTEGER NOT NULL,
    run      TEXT NOT NULL
) STRICT;
CREATE INDEX open_runs ON runs (proposal) WHERE open;

CREATE TABLE operation_ids (
    agent    TEXT NOT NULL,
    id       TEXT NOT NULL,
    digest   TEXT NOT NULL,
    proposal TEXT NOT NULL REFERENCES proposals (id) ON DELETE CASCADE,
    PRIMARY KEY (agent, id)
) STRICT;
CREATE INDEX operation_ids_by_proposal ON operation_ids (proposal);

-- Values that one run of Zotero shows although it refused to save them.
CREATE TABLE doubts (
    endpoint  TEXT NOT NULL,
    signature TEXT NOT NULL,
    PRIMARY KEY (endpoint, signature)
) STRICT;

CREATE TABLE uploads (
    file_id TEXT PRIMARY KEY,
    upload  TEXT NOT NULL
) STRICT;
