-- A step in Rust follows. It rewrites the records that are JSON, and fills what is added here.

-- A proposal is the work of one task. `task_proposals` keeps only the tasks that asked for it again.
ALTER TABLE proposals ADD COLUMN task TEXT NOT NULL DEFAULT '';
-- Times in columns are microseconds since 1970.
ALTER TABLE proposals ADD COLUMN applied_at INTEGER;
CREATE INDEX proposals_by_task ON proposals (task);
-- History is filtered in this index, without a read of any head.
CREATE INDEX proposals_as_listed ON proposals (seq, state, agent, applied_at);
CREATE INDEX proposals_by_writing ON proposals (applied_at) WHERE applied_at NOT NULL;

ALTER TABLE proposal_cards ADD COLUMN groups TEXT NOT NULL DEFAULT '[]';

-- As LIBRARY:KEY: the item that a row changes or makes, and one that it gives a child, takes one
-- from or replaces.
ALTER TABLE proposal_rows ADD COLUMN item TEXT;
ALTER TABLE proposal_rows ADD COLUMN other_item TEXT;
ALTER TABLE proposal_rows ADD COLUMN written_at INTEGER;
CREATE INDEX rows_by_item ON proposal_rows (item, written_at) WHERE item NOT NULL;
CREATE INDEX rows_by_other_item ON proposal_rows (other_item, written_at) WHERE other_item NOT NULL;

-- The past of `part` belongs to that of `whole`: it is its child, or was merged into it.
CREATE TABLE item_parts (
    whole    TEXT NOT NULL,
    part     TEXT NOT NULL,
    proposal INTEGER NOT NULL REFERENCES proposals (seq) ON DELETE CASCADE,
    PRIMARY KEY (whole, part)
) STRICT, WITHOUT ROWID;
CREATE INDEX item_parts_by_proposal ON item_parts (proposal);

-- `later` undoes rows of `earlier`, or offers them again.
CREATE TABLE sequels (
    earlier TEXT NOT NULL,
    kind    TEXT NOT NULL,
    later   INTEGER NOT NULL REFERENCES proposals (seq) ON DELETE CASCADE,
    PRIMARY KEY (earlier, kind, later)
) STRICT, WITHOUT ROWID;
CREATE INDEX sequels_by_later ON sequels (later);

-- Each value that a proposal wrote, and the proposal that undid or overwrote it. `place` is a
-- digest of the connection, the object and the property.
CREATE TABLE effects (
    proposal INTEGER NOT NULL REFERENCES proposals (seq) ON DELETE CASCADE,
    place    INTEGER NOT NULL,
    undone   INTEGER NOT NULL DEFAULT 0,
    ended_by INTEGER REFERENCES proposals (seq) ON DELETE SET NULL,
    PRIMARY KEY (proposal, place)
) STRICT, WITHOUT ROWID;
CREATE INDEX standing_effects ON effects (place) WHERE ended_by IS NULL;
CREATE INDEX ended_effects ON effects (ended_by, place) WHERE ended_by NOT NULL;

-- One passage for a proposal's own words, and one for each of its cards. The index only narrows a
-- search down to the passages that have the right trigrams, so it keeps no positions.
DROP TABLE proposal_search;
CREATE VIRTUAL TABLE passages USING fts5 (
    text, about UNINDEXED, tokenize = 'trigram case_sensitive 1', detail = none, columnsize = 0);

-- A task is judged by this index, without a read of what its calls answered.
DROP INDEX facts_by_task;
CREATE INDEX facts_by_task ON facts (task, seq, fact ->> 'at', fact ->> 'operation', fact ->> 'item', fact ->> 'error');

UPDATE tasks SET words = fold(words);
