## The ledger

ledger-written-newer-carrel-left = { $path } was written by a newer Carrel, and was left as it is.
ledger-update-carrel = Update Carrel.
ledger-carrel-could-not-use = Carrel could not use its ledger { $path }: { $cause }.
ledger-check-carrel-data-folder = Check that Carrel's data folder can be written to, and has room.
ledger-carrel-no-proposal = Carrel has no proposal “{ $id }”.
ledger-use-id-carrel-propose = Use the id that `carrel propose` printed.
ledger-proposals-are-waiting-researcher = { $n } proposals are waiting for the researcher already.
ledger-wait-their-decisions-put = Wait for their decisions, and put a whole job into one proposal.
ledger-carrel-no-task = Carrel has no task “{ $id }”.
ledger-use-id-carrel-task = Use the id that `carrel task start` printed, or unset CARREL_TASK.
ledger-empty-missing-but-log = it is empty or missing, but its log is not
ledger-log-damaged = its log is damaged
ledger-some-pages-are-damaged = some of its pages are damaged
ledger-read-only = it is read-only
ledger-left-quit-carrel-move = It was left as it is. Quit Carrel, and move it away together with its log, ledger.sqlite-wal. Then restore a backup, or let Carrel start a new ledger.
ledger-earlier-carrel-took-proposal = An earlier Carrel took this proposal. The item will be made without the related items that it named.
