tasks-title = Tasks
tasks-search = Search tasks
tasks-open = Open
tasks-outside = Outside any task
tasks-earlier = Show earlier tasks
tasks-empty = No tasks yet
tasks-empty-text = A task is one request to an agent. Carrel records what the agent reads and proposes.
tasks-no-match = Nothing matches
tasks-no-match-text = The search covers requests, summaries, agents and the items of proposals.
tasks-state-open = Open
tasks-state-completed = Completed
tasks-state-canceled = Cancelled
tasks-state-failed = Failed

tasks-journeys = Kinds of task
tasks-read-journeys = See the seven kinds of task
tasks-manual = Manual
tasks-play = Play an example
tasks-if-needed = (if needed)
tasks-optional = If needed
tasks-step-done = Done
tasks-step-now = Now
tasks-step-later = Not yet
tasks-step-skipped = Not done
tasks-manual-steps = Steps
tasks-manual-approval = What waits for you
tasks-manual-approval-text =
    { $journey ->
        [current-context-and-library-read] Nothing. The agent only reads, and moves Zotero’s window only if you ask to be shown something.
        [notes-attachments-and-readiness] Nothing. The agent only reads.
        [synthesis-research-context] Reading needs nothing from you. Clearing or rebuilding the plugin’s data, and writing files, each wait in the Inbox.
        [host-owned-workflow] Starting, stopping, answering and resuming a workflow each wait in the Inbox. When you approve a run, you also approve whatever it writes inside Zotero.
        [agent-owned-handoff] Writing the agent’s results to the library waits in the Inbox, where you can read them first. So does giving the work up.
        [products-and-files] Attaching a file and removing a product wait in the Inbox. Downloads do not.
       *[concrete-writeback] Every change waits in the Inbox, with its old and new value. Nothing is ever deleted for good: it goes to Zotero’s trash.
    }
tasks-manual-evidence = What its evidence shows
tasks-manual-evidence-text =
    { $journey ->
        [current-context-and-library-read] Each search and each record that the agent read, with the answer that it got.
        [notes-attachments-and-readiness] The text of each note and highlight that the agent read, and the name and size of each file that it fetched.
        [synthesis-research-context] Each topic, graph and analysis that the agent read, with the answer that it got.
        [host-owned-workflow] How the run ended, and the selected items as they were before it and after it.
        [agent-owned-handoff] Your decision, which results Zotero took, and the selected items before and after.
        [products-and-files] The name, size and checksum of each file, and the attachment that was made. The files themselves are left out.
       *[concrete-writeback] Each change with its old and new value, your decision and edits, and what Zotero held afterwards.
    }
tasks-manual-recovery = When it goes wrong
tasks-manual-recovery-text =
    { $journey ->
        [current-context-and-library-read] If the agent cannot tell which item you mean, select it in Zotero and ask again.
        [notes-attachments-and-readiness] If a file cannot be fetched, open it once in Zotero, so that it is on this computer.
        [synthesis-research-context] These answers come from the plugin’s own data, which can lag behind the library. Ask the agent to check them against the item.
        [host-owned-workflow] A run can report success and write nothing, so look at what changed under its task. Carrel cannot undo a run.
        [agent-owned-handoff] Results are sent once. If that breaks off, the task shows which of them Zotero wrote. Carrel cannot undo them.
        [products-and-files] A download that arrives damaged is not saved. Ask for it again.
       *[concrete-writeback] If only a part was written, the proposal says which, and offers the rest again. If you applied something by mistake, undo it from History.
    }
tasks-manual-agent = What the agent is told
tasks-manual-near-misses = Near misses
tasks-manual-commands = The agent's commands
tasks-branch = To { $goal }

tasks-for-you =
    { $n ->
        [one] Waiting for you: { $n } proposal to review
       *[other] Waiting for you: { $n } proposals to review
    }
tasks-review = Review
tasks-for-zotero = Waiting for Zotero
tasks-for-zotero-hint = It is still writing or running. Answer any prompt that it shows.
tasks-for-answer = The run is waiting for an answer
tasks-for-answer-hint = Answer it in Zotero, or have the agent propose a reply.
tasks-for-agent = Waiting for the agent
tasks-for-agent-hint = It has not finished this task. If it has stopped working on it, you can end the task.
tasks-end = End task…
tasks-end-ask = End this task?
tasks-end-text = It is recorded as cancelled, and the agent can no longer work in it. Its proposals that still wait for you are withdrawn. Changes that were applied stay, and can be undone.
tasks-end-confirm = End task
tasks-delete = Delete task…
tasks-earlier-work = Asked for before
tasks-earlier-work-text = Another task asked for this first. It belongs to that task’s evidence, and is undone from there.
tasks-open-other = Open that task
tasks-read-failed =
    { $code ->
        [item_not_found] No such item
        [collection_not_found] No such collection
        [file_not_found] No such file
        [file_unavailable] File not available
        [host_lacks_operation] Not possible in this Zotero
        [library_not_loaded] Library not loaded
        [zotero_stopped] Zotero was closed
        [zotero_not_answering] Zotero did not answer
       *[other] Failed
    }
tasks-details = Technical details
tasks-missing = Still needed
tasks-outside-hint = Calls that name no task are gathered here. They leave no evidence.
tasks-evidence = Open evidence
tasks-undo = Undo whole task
tasks-proposals = Proposals
tasks-looked-at = What the agent looked at
tasks-latest = latest { $shown } of { $all }
tasks-first = first { $n }; report.html has all
tasks-files = Files

tasks-changed = What changed during this run
tasks-reported = Zotero reports: { $state }
tasks-running =
    { $n ->
        [one] Carrel has read { $n } item, and will compare when the run ends.
       *[other] Carrel has read { $n } items, and will compare when the run ends.
    }
tasks-run-settling = Zotero reports the end before it writes, so Carrel reads until the items stand still.
tasks-run-unread = The items could not be read afterwards, so what changed is not known.
tasks-no-selection = The run had no selected items that Carrel knows of, so nothing was compared.
tasks-unchanged =
    { $n ->
        [one] Nothing changed in the { $n } selected item. A run can report success and fail to write.
       *[other] Nothing changed in the { $n } selected items. A run can report success and fail to write.
    }
tasks-compared =
    { $n ->
        [one] Carrel compared { $n } selected item. Your own edits in that time show too. Carrel cannot undo a run.
       *[other] Carrel compared { $n } selected items. Your own edits in that time show too. Carrel cannot undo a run.
    }
tasks-agent-proposed = Agent proposed
