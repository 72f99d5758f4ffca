-- A proposal is the work of one task. Another task that asks for the same only joins it.
ALTER TABLE proposals ADD COLUMN task TEXT NOT NULL DEFAULT '';
UPDATE proposals SET task = head ->> 'task';
CREATE INDEX proposals_by_task ON proposals (task);
DELETE FROM task_proposals WHERE task = (SELECT task FROM proposals WHERE id = proposal);

ALTER TABLE proposal_cards ADD COLUMN groups TEXT NOT NULL DEFAULT '[]';

-- `later` undoes rows of `earlier`, or offers them again.
CREATE TABLE sequels (
    earlier TEXT NOT NULL,
    kind    TEXT NOT NULL,
    later   INTEGER NOT NULL REFERENCES proposals (seq) ON DELETE CASCADE,
    PRIMARY KEY (earlier, kind, later)
) STRICT, WITHOUT ROWID;
CREATE INDEX sequels_by_later ON sequels (later);
