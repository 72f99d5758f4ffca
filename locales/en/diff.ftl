diff-changes = Changes
diff-include = Include { $what }
diff-row-of = { $label } of { $title }
diff-untitled = Untitled
diff-same-change =
    { $n ->
        [one] Same change on { $n } item
       *[other] Same change on { $n } items
    }
diff-ticked-of = { $ticked } of { $open } ticked
diff-show-members =
    { $n ->
        [one] Show the { $n } item
       *[other] Show the { $n } items
    }
diff-hide-members = Hide the items
diff-show-in-zotero = Show in Zotero

diff-status-unchanged = No change
diff-status-blocked = Cannot be sent
diff-status-declined = Declined
diff-status-queued = Queued
diff-status-sending = Sending
diff-status-verified = Verified
diff-status-undone = Undone
diff-status-accepted = Handed to Zotero
diff-status-unconfirmed = Not confirmed
diff-status-differs = Differs
diff-status-stale = Conflict
diff-status-failed = Failed
diff-status-skipped = Not sent
diff-status-uncertain = Uncertain
diff-counted = { $n } { $status }

diff-before = Before
diff-after = After
diff-was = Was
diff-now = Is now
diff-proposed = Proposed
diff-expected = Expected
diff-actual = Zotero holds
diff-added = Added
diff-removed = Removed
diff-empty = empty
diff-cut = may be cut
diff-cut-help = Zotero shows only the start of this value. There may be more.
diff-unreadable = Cannot be read
diff-unreadable-help = Zotero does not show this value. It may not be empty.
diff-character-space = Space
diff-character-tab = Tab
diff-character-newline = Line break
diff-invisible = Invisible character { $code }

diff-show-source = Show source
diff-show-prose = Show formatted
diff-details = Details
diff-raw = Raw JSON
diff-edit = Edit the proposed value
diff-edit-value = Proposed { $label }
diff-save = Save
diff-edited = You edited this. The agent proposed:
diff-revert = Revert
diff-undo-row = Undo this change

diff-search = Search these changes
diff-showing = Showing { $shown } of { $n }.
diff-hidden-apply = Hidden ticks still apply.
diff-show-all = Show all
diff-shown = { $n } shown
diff-as-summary = Show summary
diff-as-cards = Show as cards
diff-look-first = Look at these first
diff-went-wrong = These did not come out as proposed
diff-flagged = { $n } flagged
diff-count =
    { $n ->
        [one] { $n } change
       *[other] { $n } changes
    }
diff-more-kinds = { $n } more changes, of { $kinds } other kinds
diff-together =
    { $n ->
        [one] { $n } change
       *[other] { $n } changes, applied together or not at all
    }
diff-show-rows = Show all { $n } changes
diff-hide-rows = Hide the changes
diff-to-trash = Goes to the trash
diff-trashed = Moved to the trash
diff-recased = This letter had the other case
diff-old-cut = Old value may be cut
diff-old-unreadable = Old value cannot be read
diff-overlap = Another pending proposal changes this value too.
diff-waits-for = Unticked, because it needs a change that is unticked: { $change }
diff-edit-all =
    { $n ->
        [one] Edit the value
       *[other] Edit the value for all { $n }
    }
diff-for-all =
    { $n ->
        [one] For { $n } item
       *[other] For all { $n } items
    }
diff-markdown = Markdown. Citations and images stay.
diff-unchanged-paragraphs =
    { $n ->
        [one] { $n } unchanged paragraph
       *[other] { $n } unchanged paragraphs
    }
