## Carrel's own lines among the facts of a card

fact-rest = and { $more }
fact-file = { $name } ({ $size })
fact-preview-cut = … The rest is not shown.
fact-preview-none = Not text. SHA-256 { $digest }

## What a researcher could overlook in a row

caution-changed-zotero-meanwhile-edit = This was changed in Zotero meanwhile. That edit stays unless you tick the row.
caution-zotero-bridge-shows-only = Zotero's Bridge shows only the first part of the old value. The rest would be overwritten unseen.
caution-zotero-bridge-does-not = Zotero's Bridge does not show whether this is so already.
caution-zotero-bridge-cannot-read = Zotero's Bridge cannot read the old value. Whatever is there would be overwritten unseen.
caution-html-script-comment-remote = The HTML has a script, a comment or remote content that is not shown here. Zotero would store it.
caution-plugin-may-link-temporary = This plugin may link to its temporary copy rather than store the file. Keep the original.
caution-if-tag-automatic-undo = If this tag is automatic, an undo brings it back as a manual one.
caution-new-text-replacement-marks = The new text has replacement marks where characters may have been lost in a wrong encoding.
caution-only-spacing-differs = Only the spacing differs.
caution-only-upper-lower-case = Only upper and lower case differ.
caution-removes-changes-extra-where = Removes or changes { $lines } of Extra, where other tools keep their data.
caution-note-loses = The note loses { $parts }.
caution-zotero-deletes-image-good = Zotero deletes an image for good once its note no longer shows it.
caution-words-stay-same-only = The words stay the same. Only the formatting changes.
caution-rewrites-note-much-text = This rewrites the note, and much of its text is dropped.
caution-carrel-cannot-tell-what = Carrel cannot tell what this does. Read the raw request before you tick it.
caution-can-change-library-inside = This can change the library from inside Zotero, with no further review.
caution-debug-operation-can-change = A debug operation can change or erase anything in Zotero.
caution-zotero-would-write-files = Zotero would write files to the path shown, on its own computer.
caution-carrel-reads-selected-items = Carrel reads the selected items before and after, and shows what changed under Tasks.
caution-workflow-agent-would-use = The workflow's agent would use its tools without asking you.
caution-zotero-shows-value-but = Zotero shows this value, but refused to save it earlier. Restart Zotero to see what it really holds.
caution-zotero-failed-change = Zotero failed on this change.
caution-earlier-proposal-sent-too = An earlier proposal sent this too, and Zotero may have it already. Look there before you tick it.

## Undoing, and why it cannot be done

undo-change-back-zotero-history = Change it back in Zotero. History shows what was written.
undo-work-outside-any-task = Work outside any task is not one job.
undo-undo-proposals-one-one = Undo its proposals one by one.
undo-proposal-still-being-applied = Proposal { $id } is still being applied.
undo-wait-until-ended = Wait until it has ended.
undo-nothing-written-so-there = Nothing of this was written, so there is nothing to undo.
undo-already-undone = All of this is already undone.
undo-undo-the-undo = To bring it back, find the undo in History and undo that alone.
undo-pending-proposal-can-withdrawn = A pending proposal can be withdrawn instead.
undo-task-wrote-more-than = This task wrote to more than one Zotero.

## Deciding on a proposal

review-proposal-changed-while-screen = The proposal changed while it was on screen.
review-look-again = Look at it again.
review-no-change-ticked = No change is ticked.
review-tick-changes-apply-reject = Tick the changes to apply, or reject the proposal.
review-proposal-now = Proposal { $id } is { $state } by now.
review-proposal-no-row = The proposal has no row { $n }.
review-rows-are-numbered-0 = Rows are numbered from 0, as `carrel wait` lists them.
review-another-row-item-about = Another row of this item is about that tag.
review-untick-row-instead = Untick this row instead.
review-same-changes-are-inbox = The same changes are in the Inbox already.
review-decide-them-there = Decide on them there.
review-researcher-made-proposal-so = The researcher made this proposal, so an agent cannot withdraw it.
review-leave-researcher = Leave it to the researcher.
review-no-change-proposal-left = No change of this proposal is left to write.
review-see-history-what-became = See History for what became of it.
review-give-some-text = Give it some text.
review-characters-zotero-bridge-takes = { $label } has { $n } characters, and Zotero's Bridge takes { $m } at most.
review-shorten = Shorten it.
review-change-no-text-edit = This change has no text to edit.
review-untick-reject-proposal = Untick it, or reject the proposal.
review-zotero-would-drop-access = Zotero would drop the access date “{ $date }”.
review-write-2024-05-31 = Write it as 2024-05-31.
review-payload-over-1-mib = The payload is over the 1 MiB that Zotero's Bridge takes.
review-split-attach-file = Split it, or attach it as a file.

## Applying, and what became of a row

apply-changed-zotero-after-you = This was changed in Zotero after you saw it, so it was left as it is.
apply-zotero-accepted-change-but = Zotero accepted the change, but holds something else.
apply-item-been-moved-trash = The item has been moved to the trash.
apply-apply-again = Apply again.
apply-you-stopped-applying = You stopped applying.
apply-what-not-sent-can = What was not sent can be applied later.
apply-zotero-reported-fault-here = Zotero reported a fault here or just after. It shows the change, but may not have saved it.
apply-may-have-taken-effect = { $problem } It may have taken effect all the same.
apply-answer-lost-cannot-read = The answer was lost and this cannot be read back, so it may or may not be written.
apply-applying-interrupted-each-change = Applying was interrupted. Each change shows whether it was written.
apply-what-not-written-can = What was not written can be applied again.
apply-zotero-failed = Zotero failed: { $message }
apply-look-marked-rows-then = Look at the marked rows, then apply again.
apply-change-now-unticked-apply = That change is now unticked. Apply the rest, or reject the proposal.
apply-carrel-did-not-get = Carrel did not get Zotero's answer, and the change does not show yet. If Zotero's prompt is still open, approving it would still write.
apply-answer-any-prompt-zotero = Answer any prompt in Zotero. Carrel keeps checking, and sends nothing twice.
apply-paper-library-but-zotero = The paper is in the library, but Zotero could not attach its PDF or page.
apply-zotero-could-not-apply = Zotero could not apply { $n } of the results. Their receipt says which.
apply-zotero-took-upload-but = Zotero took the upload but gave no handle for it.
apply-not-file-uploaded-through = “{ $id }” is not a file that was uploaded through Carrel.
apply-run-carrel-upload-path = Run `carrel upload PATH`, and use the fileId that it gives.
apply-another-proposal-sent-some = Another proposal has sent some of these changes meanwhile.

## An agent's results, on their way to Zotero

results-zotero-runs-another-computer = Zotero runs on another computer, where Carrel cannot see the results that it would apply.
results-propose-results-changes = Propose the results as changes.
results-request-no-results = The request has no results.
results-see-carrel-call-agent = See `carrel call agent_run.apply --help`.
results-result-no-absolute-bundle = The result for “{ $id }” has no absolute bundle.path.
results-give-full-path-folder = Give the full path of its folder or zip.
results-not-agentrequestid = “{ $id }” is not an agentRequestId.
results-carrel-copy-these-results = Carrel's copy of these results has been changed or removed, so nothing was sent.
results-have-agent-send-them = Have the agent send them again.
review-correct-propose-again = Correct it, and propose again.
review-asks-nothing = It asks for nothing.
thing-proposal = { $n } { $n ->
        [one] proposal
       *[other] proposals
    }
undo-other-item = Cannot be undone. Zotero has another item under this key: this may be another library.
review-undo-change-needs-transaction = undo a change that needs a transaction
caution-in-trash = This item is in the trash.
caution-no-place-in-old-type = This was entered since, and the type { $kind } has no place for it.
apply-made-otherwise = Zotero made it, but with another value for { $label }.
apply-collection-hidden = Zotero took it, but does not show it, as happens when the collection is in the trash.
apply-being-edited = It is being edited in Zotero, so it was left as it is.
apply-held-up = It goes with a change that could not be made, so it was not sent.
apply-added-since = It was left as it is, since it now has { $news }, which you had not seen.
apply-place-in-trash = Where it was to go has been moved to the trash.
caution-duplicate-in-job = This job also adds “{ $title }”, with the same { $shared }.
caution-duplicate = The library has “{ $title }” ({ $key }), with the same { $shared }.
review-refer-what-same-proposal = refer to what the same proposal creates
review-trash = “{ $title }” is in the trash.
review-restore-first = Restore it first.
review-another-library = “{ $title }” is in another library.
review-keep-change-within-one = Keep a change within one library.
review-earlier-change-gives-another = An earlier change gives { $label } of “{ $title }” another value.
review-keep-one-two = Keep one of the two.
caution-takes-along = It takes { $along } with it to the trash.
apply-other-item = This is not the library that was reviewed: in place of “{ $title }”, Zotero has “{ $found }”.
apply-other-item-hint = Open the right library in Zotero. If you changed that item yourself, have the agent propose again.
review-zotero-carries-out-itself = Zotero carries it out by itself.
review-old-value-not-known = The old value is not known in full.
review-carrel-does-not-know = Carrel does not know of anything that it made.
undo-impossible = Cannot be undone. { $why }
caution-added-since = It has been worked on since, and now has { $news }. It stays unless you tick the row.
review-zotero-does-not-let = Zotero does not let “{ $title }” be changed: it is read-only, or someone else's annotation.
review-not-note = “{ $title }” is not a note.
review-find-notes-library-get = Find its notes with library.get.
review-note-which-no-fields = “{ $title }” is a note, which has no fields.
review-use-note-update = Use note.update.
review-annotation-no-field-can = An annotation has no field { $name } that can be changed.
review-use-annotationcomment-annotationcolor = Use annotationComment or annotationColor.
review-no-regular-item-but = “{ $title }” is no regular item, but of the type { $kind }.
review-name-parent-item-instead = Name its parent item instead.
review-annotation-which-zotero-no = “{ $title }” is an annotation, for which Zotero has no trash or related items.
review-name-attachment-instead = Name its attachment instead.
review-cannot-moved-another-item = “{ $title }” cannot be moved to another item.
review-only-notes-attachments-can = Only notes and attachments can.
review-collection-cannot-moved-into = A collection cannot be moved into itself, or into “{ $title }”, which is inside it.
review-choose-another-parent = Choose another parent.
review-creator-role-type-lacks = A creator of “{ $title }” has a role that the type { $kind } lacks.
review-roles = Its roles are: { $roles }.
review-belongs-another-item-cannot = “{ $title }” belongs to another item, so it cannot be in a collection.
review-did-you-mean = Did you mean { $field }?
review-fields = Its fields are: { $fields }.
review-item-type-no-field-2 = An item of the type { $kind } has no field { $field }.
title-create = Create { $things }
caution-file-replaced = The old file is overwritten for good, and its annotations may no longer fit.
caution-type-unforeseeable = Zotero moves fields and changes roles by itself, and Carrel cannot undo that.
caution-type-drops = Zotero may drop { $fields } for good.
row-lost = Lost: { $label }
title-trash-collection = Move the collection “{ $title }” to the trash
title-restore-collection = Restore the collection “{ $title }”
review-merge-items = merge items
title-merge = Merge { $n } copies of “{ $title }”
title-copy = Copy { $n }: { $title }
title-with-key = { $key }: { $title }
review-rename-remove-tag-across = rename or remove a tag across a library
title-rename-tag = Rename { $tags } to { $to } on every item
title-remove-tag = Remove { $tags } from every item
part-change = Change { $n }
review-more = And { $n } more.
review-relate-items = relate items
title-relate = Relate “{ $first }” and “{ $second }”
title-unrelate = Unrelate “{ $first }” and “{ $second }”
title-move = Move “{ $title }” to “{ $parent }”
review-move-note-attachment = move a note or attachment
review-note-no-citation-image = The note has no citation or image { $placeholder }.
review-keep-each-placeholder-read = Keep each placeholder as it was read, or leave it out.
review-add-note-shows-only = add to a note that it shows only in part
caution-field-dropped = The type { $kind } has no such field, so this value is dropped.
title-change-type = Change the type of “{ $title }”
review-change-type-item = change the type of an item
review-tag-name-paper-adds = tag or name a paper as it adds it, or put it in several collections
undo-more-than-most = One undo takes { $n } proposals at most, and more than that are listed.
undo-choose-later-time = Choose a later time, and undo the rest afterwards.
review-later-changes-build-on-merge = Later changes of this proposal build on the merge as it is.
caution-merge-other-doi = The copies have different DOIs, so they may be different works.
caution-merge-unlike = The copies differ in { $fields }, so they may be different works.
caution-merge-no-place = The type { $kind } has no place for { $fields }, which only the copy in the trash will have.
kind-merges = { $n } merge duplicates
kind-tag-renames = { $n } rename a tag on all its items
kind-tag-removals = { $n } remove a tag from all its items
kind-groups = { $n } sets of changes that go together
caution-entry-untitled = Zotero read no title here. If the entry has one, a slip before it has cut the record short.
review-entries-unread = The text has { $begun } entries, and Zotero could read only { $read }. Look for a missing brace, a missing ER line, or a type that it does not know.
review-entries-left-out = { $n } { $n ->
        [one] entry
       *[other] entries
    } left out
review-proposal-holds-rows-most = A proposal holds { $n } rows at most.
review-split-job-into-several = Split the job into several proposals.
