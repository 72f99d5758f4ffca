-- Each agent's token is in its own profile file. A revoked agent has no digest.
CREATE TABLE agents (
    id           TEXT PRIMARY KEY,
    name         TEXT NOT NULL UNIQUE,
    may_propose  INTEGER NOT NULL DEFAULT 1,
    token_sha256 TEXT,
    last_used_at TEXT
) STRICT;

-- An empty digest matches no token, so the agent gets a new one.
INSERT INTO agents (id, name, token_sha256) VALUES
    ('default', 'Default agent', coalesce((SELECT value FROM settings WHERE name = 'agent_token_sha256'), '')),
    ('claude', 'Claude Code', ''),
    ('codex', 'Codex', ''),
    ('cursor', 'Cursor', '');
DELETE FROM settings WHERE name = 'agent_token_sha256';

-- The list of tasks is read in the order of this index, and searched in it, without their JSON.
-- Open tasks stand first, then those that never end, then the finished ones.
ALTER TABLE tasks ADD COLUMN standing INTEGER
    AS (iif(task ->> 'finished_at' IS NULL, task ->> 'implicit', 2));
-- Without its Z, a time sorts rightly whatever the number of its decimals.
ALTER TABLE tasks ADD COLUMN moved_at TEXT
    AS (rtrim(coalesce(task ->> 'finished_at', task ->> 'started_at'), 'Z'));
ALTER TABLE tasks ADD COLUMN words TEXT NOT NULL DEFAULT '';
UPDATE tasks SET words = lowercase(
    concat_ws(char(10), id, task ->> 'request', task ->> 'agent', task ->> 'summary'));
CREATE INDEX tasks_as_listed ON tasks (standing, moved_at DESC, words);

CREATE INDEX handles_by_source ON handles (about ->> 'sourceKind');

-- Rows that make what no read can find, noted before they are sent, as proposed and as edited.
CREATE TABLE creations (
    proposal  TEXT NOT NULL REFERENCES proposals (id) ON DELETE CASCADE,
    row       INTEGER NOT NULL,
    signature TEXT NOT NULL,
    PRIMARY KEY (proposal, row, signature)
) STRICT;
CREATE INDEX creations_by_signature ON creations (signature);

-- A proposal's result is the answer to its operation, whatever was sent after that.
ALTER TABLE answers ADD COLUMN to_operation INTEGER NOT NULL DEFAULT 0;
