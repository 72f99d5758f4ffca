## Tasks, and what they still lack

task-work-outside-any-task = Work outside any task
task-task-takes-1-characters = A task's { $part } takes 1 to { $n } characters.
task-say-sentence-two = Say it in a sentence or two.
task-task-finished = Task { $id } is finished.
task-start-new-one-carrel = Start a new one with `carrel task start`.
task-decide-proposals-first-nothing = Decide its proposals first. Nothing was deleted.
task-journeys-are-played-demo = Journeys are played on the demo library only.
task-run-carrel-demo = Run `carrel demo`.
task-read-stopped-before-end = A read stopped before its end ({ $read }). Read on, or repeat it with --all.
task-nothing-read-zotero-changed = Nothing was read from Zotero or changed in it.
task-agent-run-no-apply = Agent run { $id } has no apply receipt. Send its results with { $operation }.
task-handoff-prepared-nothing-came = A handoff was prepared, and nothing came of it. This Zotero cannot apply results, so propose them as changes.
task-uploaded-never-attached-propose = “{ $name }” was uploaded and never attached. Propose item.attachFile with { $id }.
task-prepared-never-downloaded-run = “{ $name }” was prepared and never downloaded. Run `carrel download` with { $id }.
task-step-not-been-done = The step “{ $step }” has not been done ({ $operations }).
task-not-ended = { $run }: it has not ended, and is { $state }.
task-receipt-reads = { $run }: the receipt reads { $state }. { $results }
task-ended = { $run }: it ended as { $state }.
task-items-have-not-been = { $run }: its items have not been read to rest yet.
task-items-could-not-read = { $run }: its items could not be read afterwards.
task-proposal-waits-researcher = Proposal { $id } waits for the researcher.
task-outcome-proposal-not-known = The outcome of proposal { $id } is not known yet.
task-did-not-read-back = { $changes } did not read back as asked, such as { $label } of “{ $title }” in { $id }.
task-researcher-declined-every-change = The researcher declined every change that was proposed.
task-not-compared = Not compared: { $items }.
task-kind-takes = “{ $handle }” is of the kind { $kind }, and { $operation } takes { $wanted }.
task-carrel-task-show-lists = `carrel task show` lists the task's handles by kind.

## What an agent looked at

read-counted = { $what }, { $results }
read-search = Search
read-list-items = List of items
read-record = Record
read-notes = Notes
read-attachments = Attachments
read-highlights = Highlights
read-workflow = Workflow
read-check-workflow-input = Check of a workflow’s input
read-handoff-prepared = Handoff prepared
read-download = Download
read-upload = Upload

task-still-in-use = “{ $request }” is unfinished, or has changes that are still open.
task-ended-by-researcher = The researcher ended this task, which its agent had left open.
code-item-not-found = item_not_found
code-collection-not-found = collection_not_found
code-file-not-found = file_not_found
code-workflow-not-found = workflow_not_found
code-not-found = not_found
code-file-unavailable = file_unavailable
code-file-handle-expired = file_handle_expired
code-capability-not-found = capability_not_found
code-host-lacks-operation = host_lacks_operation
code-capability-failed = capability_failed
code-host-refused = host_refused
code-host-token-refused = host_token_refused
code-library-not-loaded = library_not_loaded
code-reply-lost = reply_lost
code-zotero-not-answering = zotero_not_answering
code-zotero-not-found = zotero_not_found
code-zotero-stopped = zotero_stopped
tasks-task-already-ended-another = Task { $id } has already ended in another way.
tasks-see-carrel-task-show = See `carrel task show`.
