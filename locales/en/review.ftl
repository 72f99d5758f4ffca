review-state-pending = To review
review-state-applying = Applying
review-state-waiting = Waiting for Zotero
review-state-verified = Verified
review-state-undone = Undone
review-state-partly-undone = Partly undone
review-state-accepted = Handed to Zotero
review-state-unconfirmed = Sent but not confirmed
review-state-chosen = Applied as ticked
review-state-partial = Partly applied
review-state-differs = Not as proposed
review-state-failed = Failed
review-state-uncertain = Uncertain
review-state-rejected = Rejected
review-state-cancelled = Cancelled
review-state-withdrawn = Withdrawn
review-not-applied = Not applied

review-origin-undo = Undo
review-origin-again = Offered again
review-tally = { $added } added, { $changed } changed, { $removed } removed
review-tally-lead = Changes:
review-tally-added = { $n } { $n ->
        [one] addition
       *[other] additions
    }
review-tally-changed = { $n } { $n ->
        [one] edit
       *[other] edits
    }
review-tally-removed = { $n } { $n ->
        [one] removal
       *[other] removals
    }
review-items =
    { $n ->
        [one] { $n } item
       *[other] { $n } items
    }
review-agent = Agent
review-library = Library
review-connection = Connection
review-task = Task
review-task-history = Show this task's history
review-reversible = Can be undone
review-irreversible =
    { $n ->
        [one] { $n } change cannot be undone
       *[other] { $n } changes cannot be undone
    }
review-left-in-place =
    { $n ->
        [one] { $n } earlier change cannot be taken back
       *[other] { $n } earlier changes cannot be taken back
    }
review-feedback = Your note to the agent

review-decision = Decision
review-apply =
    { $n ->
        [one] Apply { $n } change
       *[other] Apply { $n } changes
    }
review-apply-some =
    { $n ->
        [one] Apply { $ticked } of { $n } change
       *[other] Apply { $ticked } of { $n } changes
    }
review-apply-undo =
    { $n ->
        [one] Undo { $n } change
       *[other] Undo { $n } changes
    }
review-apply-undo-some =
    { $n ->
        [one] Undo { $ticked } of { $n } change
       *[other] Undo { $ticked } of { $n } changes
    }
review-not-undone-yet = Nothing is undone yet.
review-not-undone-yet-hint = This is what the undo would change. Confirm it below.
review-nothing-ticked = Nothing is ticked.
review-unreached = Zotero has not been reached
review-no-prompts = No second prompt in Zotero
review-prompts =
    { $n ->
        [one] Zotero will ask once
        [2] Zotero will ask twice
       *[other] Zotero will ask { $n } times
    }
review-demo-prompts =
    { $n ->
        [one] A real Zotero would ask once
        [2] A real Zotero would ask twice
       *[other] A real Zotero would ask { $n } times
    }
review-transactions =
    { $n ->
        [one] All or nothing
       *[other] { $n } parts, each all or nothing
    }
review-suggest-bridge = Install Carrel Bridge
review-suggest-bridge-help = With it, a proposal is applied all at once, and Zotero does not ask
review-note = Tell the agent why you left out or edited changes (optional)
review-reject =
    { $n ->
        [one] Reject
       *[other] Reject { $n } proposals
    }
review-reject-reason = Tell the agent why (optional)

review-queued = Another write to this Zotero has to finish first.
review-call = Step { $call } of { $calls }
review-prompt-for = Answer Zotero's prompt. It is for:
review-sending = Sending:
review-reading = Checking the values in Zotero
review-stop = Stop
review-stopping = Stopping…
review-answer-to-stop = Answer Zotero's open prompt. Nothing is sent after it.

review-uncertain = Zotero's reply was lost, so Carrel does not yet know what was written.
review-uncertain-hint = Answer any prompt in Zotero, or confirm below that none is open. Carrel sends nothing twice, and later writes wait until this is settled.
review-no-prompt = No prompt is open in Zotero

# How rows ended, as a list. Its first entry is review-ended-first, and the others review-ended.
review-ended-first =
    { $n ->
        [one] { $n } change { $how }
       *[other] { $n } changes { $how }
    }
review-ended = { $n } { $how }
review-ending-verified = confirmed in Zotero
review-ending-undone = undone
review-ending-unconfirmed = not confirmed
review-ending-uncertain = in doubt
review-ending-differs = stored differently
review-ending-failed = failed
review-ending-stale = in conflict
review-ending-queued = queued
review-ending-skipped = not sent
review-ending-blocked = could not be sent
review-ending-declined = declined
review-nothing-written = Nothing was written
review-nothing-to-read = An operation leaves no value to confirm
review-undo = Undo
review-undo-task = Undo whole task
review-again = Review again
review-reopen = Reopen

review-trashed =
    { $n ->
        [one] Includes { $n } move to the trash
       *[other] Includes { $n } moves to the trash
    }
review-parts = Sent in { $n } parts: if one fails, the earlier ones stay
review-quoted = “{ $title }”
review-overlaps = Overlaps another proposal
review-overlap =
    { $n ->
        [one] { $n } value here is also changed by { $titles }.
       *[other] { $n } values here are also changed by { $titles }.
    }
review-overlap-same =
    { $n ->
        [one] { $n } change here is also in { $titles }.
       *[other] { $n } changes here are also in { $titles }.
    }
review-overlap-hint = The one that is applied first wins. Untick the value that you do not want.
review-overlap-show = Show
review-clash = These proposals disagree on a value
review-uncertain-bridge-hint = Carrel asks Carrel Bridge as soon as Zotero is back. It sends nothing twice, and later writes wait until this is settled.
review-give-up = Give up
review-give-up-title = Give up finding out?
review-give-up-text = Do this if that Zotero or library is not coming back. Changes that Carrel cannot read now are recorded as sent but not confirmed. Nothing is sent again, and later writes go ahead.
