evidence-title = Evidence
evidence-search = Search evidence
evidence-open = Open…
evidence-open-long = Open a bundle…
evidence-opened = Opened from a file
evidence-empty = No evidence yet
evidence-empty-text = Each finished task leaves a bundle here. To check someone else's, open it or drop it on this window.
evidence-checking = Checking every file
evidence-record = Recorded { $when }
evidence-summary = Summary
evidence-reason = The agent’s reason
evidence-reply = The researcher’s reply
evidence-transferred = Files downloaded or uploaded
evidence-no-story = Another program made this bundle, so it has no account of a task. Its files are below.
evidence-unopened = This file cannot be opened as evidence
evidence-unopened-text = It is another kind of file, or it was damaged on the way. Ask the sender for the zip as Carrel saved it.
evidence-open-other = Open another…
evidence-writeback-not-requested = It records no change to the library.
evidence-writeback-pending-approval = It says that its changes had not been decided.
evidence-writeback-applied = It says that its changes were applied.
evidence-writeback-denied = It says that its changes were declined.
evidence-writeback-failed = It says that its changes failed, or were made only in part.
evidence-save = Save as zip…
evidence-compare = Compare with Zotero now
evidence-connect-first = Connect Zotero first
evidence-open-task = Open task
evidence-working = Working
evidence-saved-signed = Saved and signed
evidence-saved-unsigned = Saved without a signature
evidence-no-keyring = This desktop has no keyring to keep a signing key in.
evidence-pass-key = Send your public key by another route, so that the recipient can tell this came from you.

evidence-rewritten = Changed after Carrel recorded it
evidence-rewritten-hint = It can no longer be shown or shared. The task still has what was read and changed, and a backup of its folder brings the evidence back.
evidence-own = This record has not been altered
evidence-own-hint = To share it, save it as a signed zip.
evidence-undone-wholly = These changes were undone on { $when }.
evidence-undone-partly = Some of these changes were undone, last on { $when }.
evidence-undone-later = The record was made before that, so its files and its zip do not mention the undo.
evidence-signed = Signed by { $name }, and unchanged since
evidence-signed-own = Signed by you, and unchanged since
evidence-signed-hint = A signature shows who saved this record. It does not show that the record is true or complete.
evidence-stranger = Signed, but by a key that you do not know
evidence-stranger-hint = Anyone can make a key. Ask the sender for theirs, which their Carrel shows under Evidence › Keys.
evidence-unsigned = Not signed
evidence-unsigned-hint = Nothing shows who made it, or that nobody has edited it. Ask the sender for a signed copy if that matters.
evidence-forged = Changed after it was signed
evidence-changed = Changed after it was made
evidence-changed-hint = Nothing in it can be relied on, so Carrel does not show it. Ask the sender for a fresh copy.
evidence-trust-this = Check the sender’s key…

evidence-files = Files in this bundle
evidence-files-changed = Files that differ
evidence-file-intact = Intact
evidence-file-altered = Altered
evidence-file-missing = Missing
evidence-file-extra = Not listed
evidence-no-preview = There is no preview for this kind of file.
evidence-cut = Only the start of the file is shown.
evidence-altered-preview = This is not the file that was recorded.

evidence-comparison = Compared with Zotero
evidence-compared-at = { $where }, read at { $when }
evidence-verdict-holds =
    { $n ->
        [one] { $n } value is still as recorded
       *[other] { $n } values are still as recorded
    }
evidence-verdict-changed =
    { $n ->
        [one] { $n } value has changed
       *[other] { $n } values have changed
    }
evidence-verdict-absent =
    { $n ->
        [one] { $n } value is not in this library
       *[other] { $n } values are not in this library
    }
evidence-verdict-unknown =
    { $n ->
        [one] { $n } value could not be compared
       *[other] { $n } values could not be compared
    }
evidence-list-holds = Values that are still as recorded
evidence-list-absent = Not in this library
evidence-list-unknown = Could not be compared, as one side is cut or hidden
evidence-not-compared = Not compared ({ $n })
evidence-not-compared-text = These reads were not made again, so they may give other results today.
evidence-no-facts = This bundle records no item's values, so there is nothing to compare.
evidence-recorded = Recorded
evidence-now = Now

evidence-discloses = What this bundle discloses
evidence-discloses-text = Whoever gets the zip can read your request, the agent's summary and your decisions.
evidence-discloses-items =
    { $n ->
        [one] It holds content from { $n } item:
       *[other] It holds content from { $n } items:
    }
evidence-also = It also holds Zotero's answers to:
evidence-never = Carrel leaves out tokens and this computer's paths. Downloaded files appear by name, size and checksum only.
evidence-sign-and-save = Sign and save…
evidence-save-unsigned = Save unsigned…
evidence-new-key = Make a new key

evidence-keys = Keys
evidence-own-key = Your public key
evidence-own-key-text = Give it to co-authors, so that they can tell your bundles from anyone else's.
evidence-no-own-key = It is made when you first sign a bundle, which needs a system keyring to keep its secret half.
evidence-trusted = Keys you trust
evidence-none-trusted = Add a co-author's key, and their bundles will show as theirs.
evidence-remove = Stop trusting
evidence-whose = Whose key is it?
evidence-key = Public key
evidence-key-help = The sender finds it in their Carrel, under Evidence › Keys. Ask for it by phone or in a separate message, since a key that came with the bundle proves nothing.
evidence-trust = Trust key
evidence-match-title = Check the sender’s key
evidence-match-text = Paste the key that the sender gave you. Carrel trusts it only if it is the one that signed this bundle.
evidence-mismatch = This is not the key that signed the bundle.
evidence-mismatch-hint = Check that you pasted all 56 characters. If you did, the bundle may be someone else’s.

evidence-storage = Carrel’s data: { $size }
evidence-storage-title = Disk use
evidence-use-evidence = Evidence
evidence-use-ledger = History
evidence-use-copies = Uploads and results
evidence-older-than = Tasks to delete
evidence-age-year = Finished over a year ago
evidence-age-days = Finished over { $n } days ago
evidence-age-any = All finished tasks
evidence-choose-age = Choose which tasks to delete
evidence-delete-one = Delete this task
evidence-delete-ask = Delete this task?
evidence-delete = Delete
evidence-delete-many =
    { $n ->
        [one] Delete { $n } task
       *[other] Delete { $n } tasks
    }
evidence-delete-warning = This cannot be taken back
evidence-delete-reads = The record of what was read goes too.
evidence-delete-bytes = So does { $size } of evidence.
evidence-delete-undo =
    { $n ->
        [one] { $n } entry leaves History, and its changes can no longer be undone.
       *[other] { $n } entries leave History, and their changes can no longer be undone.
    }
evidence-delete-library = Your library stays as it is.
evidence-delete-none = No task is that old.
evidence-delete-spared =
    { $n ->
        [one] { $n } task stays, because it has a newer undo or something still open.
       *[other] { $n } tasks stay, because each has a newer undo or something still open.
    }
