## What a bundle shows of an item

disclosed-full-record = full record
disclosed-note-text = note text
disclosed-start-note = start of the note
disclosed-old-new-values = old and new values
disclosed-highlights = highlights
disclosed-summary = summary

## Bundles and their keys

evidence-open-evidence = Open evidence
evidence-save-evidence = Save evidence
evidence-task-not-ended-so = Task { $id } has not ended, so it has no evidence yet.
evidence-end-carrel-task-finish = End it with `carrel task finish`.
evidence-evidence-task-changed-removed = The evidence of task { $id } was changed or removed after Carrel wrote it.
evidence-restore-folder-backup = Restore its folder from a backup.
evidence-key-no-name = The key has no name.
evidence-say-whose = Say whose it is.
evidence-unlock-then-export-again = Unlock it, then export again.
evidence-keyring-does-not-show = The keyring does not show the key that signed your earlier evidence.
evidence-unlock-keyring-if-key = Unlock the keyring. If the key is gone for good, save from Carrel’s Evidence screen, which offers a new one.
evidence-stored-signing-key-damaged = The stored signing key is damaged.
evidence-remove-keyring-carrel-will = Remove it from the keyring, and Carrel will make a new one.
evidence-not-minisign-public-key = That is not a minisign public key.
evidence-give-line-56-characters = Give the line of 56 characters that begins with RW, or the minisign.pub that holds it.
evidence-damaged = { $name } is damaged.
evidence-there-signature-but-no = There is a signature, but no { $name }.
evidence-not-signature = { $signature } is not a signature of this { $name }.
evidence-cannot-read-whole = { $name } cannot be read whole: { $cause }.
evidence-changed-since-recorded = { $name } has changed since it was recorded.
evidence-disagree-about = { $one } and { $other } disagree about { $name }.
evidence-does-not-list = { $sums } does not list { $name }.
evidence-not-part-bundle = { $name } is not part of the bundle.
evidence-goes-past-limit = { $name } goes past the limit of { $limit }.
evidence-files-bundle = { $n } files in a bundle
evidence-gib-bundle = { $n } GiB in a bundle
evidence-mib-document = { $n } MiB in a document
evidence-description = The description
evidence-split-content-over-several = Split the content over several bundles.
evidence-missing-there-no = { $name } is missing: there is no { $path }.
evidence-cannot-used = { $name } cannot be used: { $cause }.
evidence-restore-file-correct-path = Restore the file, or correct its path.
evidence-writing-would-replace-input = Writing { $path } would replace the input { $input }.
evidence-writing-would-add-file = Writing { $path } would add a file to the bundle itself.
evidence-choose-another-output-path = Choose another output path.
evidence-leads-outside-bundle = { $name } leads outside the bundle.
evidence-ask-bundle-holds-own = Ask for a bundle that holds its own files, under relative names and without links.
evidence-there-are-more = There are { $n } more.
evidence-correct-each-problem-ask = Correct each problem, or ask whoever made the files for a fresh copy.
evidence-line-not-digest-name = Line { $n } of { $file } is not a digest and a name.
evidence-line-lists-second-time = Line { $n } of { $file } lists { $name } a second time.
evidence-ask-fresh-copy = Ask for a fresh copy.
evidence-bundle-no = The bundle has no { $name }.
evidence-check-right-folder-zip = Check that this is the right folder or zip, and that it is complete.
evidence-not-usable-bundle = { $path } is not a usable bundle: { $cause }.
evidence-give-folder-zip-ask = Give a folder or a zip, or ask for a fresh copy.
evidence-there-no-folder-zip = there is no folder or zip file of that name
evidence-no-table-contents-mib = it has no table of contents of { $n } MiB or less
evidence-two-entries-have-same = two of its entries have the same name
evidence-encrypted = { $name } is encrypted
evidence-one-files-no-name = one of its files has no name
evidence-holds-twice = it holds { $name } twice

## Faults in a bundle's description

shape-must = { $path } must be { $shape }.
shape-missing-must = { $path } is missing; it must be { $shape }.
shape-not-known-key-keys = { $path } is not a known key; the keys here are { $keys }.
shape-holds-credential-put-redacted = { $path } holds a credential; put <redacted> in its place.
shape-key-credential-private-state = { $path } is a key for a credential or private state.
shape-json-value = a JSON value
shape-string = a string
shape-non-empty-string = a non-empty string
shape-date-time-zone-such = a date and time with its zone, such as 2026-03-14T09:26:53Z
shape-sha-256-digest-64 = a SHA-256 digest of 64 lower-case hex digits
shape-object-least-one-key = an object with at least one key
shape-array = an array
shape-array-least-one-entry = an array with at least one entry
shape-object = an object
shape-one = one of { $values }
report-tab = Evidence: { $title }
report-notice = This is a record made on { $when }. The library may have changed since.
report-kicker = Evidence bundle
report-artifacts = Files in this bundle
report-summary = Summary
report-agent = Agent
report-journey = Kind of task
report-started = Started
report-finished = Finished
report-reads = What was read
outcome-failed = Failed
report-changes = Changes
report-files = Files downloaded or uploaded
report-record = Technical details
report-name-digest = Name and SHA-256
report-bytes = Bytes
report-check-digests = This page cannot vouch for itself. Open the bundle in Carrel, or run this in its folder to see that no file has changed:
report-check-signature = The bundle is unsigned unless it has a { $name }. If it has, get the sender’s public key by another route, and see that they signed it:
report-check-limit = A signature shows who signed these files. It does not show that what they say is true, that nothing was left out, or that the times are right.
report-check = Check this bundle
report-what = What
report-before = Before
report-after = After
report-result = Result
report-decided = Decided { $when }
report-reason = The agent’s reason
report-reply = The researcher’s reply
report-edited = Edited by the researcher
report-proposed = The agent proposed
report-empty = empty
report-cut = possibly cut
report-unreadable = unreadable
outcome-open = Not decided
outcome-unchanged = No change
outcome-blocked = Could not be sent
outcome-declined = Declined
outcome-skipped = Not written
outcome-uncertain = Outcome unknown
outcome-verified = Verified
outcome-unconfirmed = Sent, not confirmed
outcome-differs = Reads back differently
outcome-stale = Not written: changed in Zotero meanwhile
disclosed-full-text = text of its file
disclosed-citation = citation
evidence-folder-gone = This task's evidence is no longer on this computer.
evidence-folder-gone-hint = Put its folder back at { $path }, or delete the task.
evidence-changed-no-record = This bundle was changed after it was made, so it is no record of anything.
story-too-long = Part of this record is too long to show here. report.html has all of it.
story-written = { $n } { $n ->
        [one] change was
       *[other] changes were
    } written, and confirmed in Zotero.
story-in-doubt = { $n } { $n ->
        [one] change was
       *[other] changes were
    } sent, and not seen to arrive as asked.
story-seen-in-runs = { $n } { $n ->
        [one] value
       *[other] values
    } changed while Zotero ran a workflow.
story-no-change = No change to the library was recorded.
story-unwritten = { $n } proposed { $n ->
        [one] change was
       *[other] changes were
    } not written.
story-done-before = It asked for work that another task had already done, which is not part of this record.
outcome-sent = Sent to Zotero
story-run-unchanged = No selected item changed during this run.
story-run-unread = Its items were not compared to the end, so more may have changed.
story-zotero-reported = Zotero reported: { $state }
story-more-in-report = { $n } more { $n ->
        [one] change is
       *[other] changes are
    } listed in report.html.
outcome-completed = Completed
outcome-canceled = Cancelled
outcome-unfinished = Unfinished
outcome-partial = Applied in part
outcome-rejected = Rejected
outcome-withdrawn = Withdrawn
read-full-text = Full text
read-citations = Citations
evidence-zip-damaged = it is no zip file, or it was damaged or cut short
read-duplicates = Duplicates
report-more-reads = { $n } more
