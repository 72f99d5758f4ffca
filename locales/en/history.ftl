history-title = History
history-timeline = Proposals by day
history-search = Search papers and tasks
history-outcome = Outcome
history-any-outcome = Any outcome
history-agent = Agent
history-any-agent = Any agent
history-task = Task
history-any-task = Show all tasks
history-only-task = Only the selected proposal's task
history-earlier = Show earlier
history-empty = No history yet
history-empty-text = Every proposal is kept here with its diff and outcome, and can be undone from here.
history-open-inbox = Open the Inbox
history-no-match = No proposal matches
history-no-match-text = Try other words, or take the filters off.
history-clear = Clear the filters
history-since = Written since
history-any-time = Any time
history-since-hour = Written in the last hour
history-since-today = Written today
history-since-week = Written in the last 7 days
history-since-chosen = Written since…
history-pick = Select
history-stop-picking = Cancel
history-picked = Selected for undo
history-picked-count = { $n } selected
history-pick-all = Select all
history-undo-picked = Undo together…
history-undo-all = Undo all of these…
history-fate-undone = Undone
history-fate-partly-undone = Partly undone
history-fate-finished = Finished by Review again
history-fate-continued = The rest was offered again
history-fate-changed = Changed by a later proposal
history-open-undone = Show the undo
history-open-finished = Show that review
history-open-continued = Show that review
history-open-changed = Show it
history-changed-in-zotero =
    { $n ->
        [one] One value has
       *[other] { $n } values have
    } since changed in Zotero
history-open-rows =
    { $n ->
        [one] Show its row
       *[other] Show their rows
    }
history-not-compared = Zotero could not be asked about later edits.
history-compared-some = The first { $read } of its { $written } items were compared with Zotero.
history-papers = Timelines
history-paper-timeline = Timeline
history-paper-open = Timeline of this item
history-paper-end = That is all that Carrel has written to it. Edits made in Zotero are not listed.
history-paper-empty = Carrel has not written anything to this item.
history-open-entry = Open in History
history-edited = edited by you
