## What adding a paper is likely to do

ingest-no-item-title-so = No item has this title, so Zotero is likely to create one.
ingest-zotero-will-download = Zotero will download { $url }
ingest-zotero-also-takes-any = Zotero also takes any item whose Extra contains the PMID or arXiv id for a match, which Carrel cannot check.
ingest-zotero-looks-identifier-up = Zotero looks the identifier up online. If it finds a record, that replaces the details shown here.
ingest-zotero-finds-no-item = Zotero finds no item like it, and would create one.
ingest-zotero-likely-take-existing = Zotero is likely to take the existing item “{ $title }” for this paper, by its { $by }. That item keeps its fields, and gains the collection and the PDF.
ingest-by-title = title
ingest-title-identifier = title or identifier
ingest-no-item-title-identifier = No item has this title or identifier, so Zotero is likely to create one.
ingest-no-item-title-not = No item has this title. Not every item could be checked for the identifier, so Zotero may still find a match.

## What a host cannot do. The phrases complete "cannot …"

cannot-zotero-host-bridge-cannot = This Zotero's Host Bridge cannot { $what }.
cannot-in-dialect = This Zotero's Host Bridge ({ $dialect }) cannot { $what }.
cannot-write-field-over-4 = write a field of over 4,000 characters
cannot-write-note-over-50 = write a note of over 50,000 characters
cannot-make-note-empty = make a note empty
cannot-remove-payload = remove a payload
cannot-add-line-extra = add a line to Extra
cannot-move-anything-trash = move anything to or from the trash
cannot-create-note-group-library = create a note in a group library
cannot-change-status-tag-other = change a status: tag other than by statusTags.transition
cannot-change-creators = change creators
cannot-move-items-trash = move items to or from the trash
cannot-run-input = run { $operation } with this input
cannot-create-collections = create collections
cannot-create-collection-inside-another = create a collection inside another
cannot-give-collection-name-over = give a collection a name of over { $n } characters
cannot-ingest-paper-without-title = ingest a paper without a title
cannot-ingest-paper-without-collection = ingest a paper without a collection
cannot-attach-files = attach files
cannot-zotero-host-bridge-cannot-take = This Zotero's Host Bridge cannot take uploads.
cannot-install-apply-workflow-carrel = Install the apply workflow on Carrel's Connections screen.
cannot-make-change-zotero = Make this change in Zotero.
cannot-leave-change-out-make = Leave this change out, or make it in Zotero.
cannot-attach-file-zotero-update = Attach the file in Zotero, or update the Zotero Agents plugin.

## What a host lacks

lacks-creating-collections = creating collections
lacks-attaching-files = attaching files
lacks-receipts-lost-replies = receipts for lost replies
lacks-products = products
lacks-reading-extra-type-specific = reading Extra and type-specific fields
lacks-changing-creators = changing creators
lacks-trash = the trash
lacks-tagging-several-items-one = tagging several items with one prompt
lacks-collection-names = collection names

## Talking to Zotero

host-zotero-did-not-answer = Zotero did not answer within { $n } seconds.
host-wait-until-zotero-responds = Wait until Zotero responds again, or restart it.
host-zotero-not-running-host = Zotero is not running, or its Host Bridge is off: nothing answers at { $endpoint }.
host-start-zotero-check-host = Start Zotero, and check that the Host Bridge is on in the Zotero Agents settings.
host-connection-zotero-broke-before = The connection to Zotero broke before its answer arrived.
host-check-zotero-still-running = Check that Zotero is still running.
host-endpoint-carrel-own-gateway = This endpoint is Carrel's own gateway, not Zotero.
host-use-endpoint-shown-zotero = Use the endpoint shown in the Zotero Agents settings.
host-zotero-speaks-carrel-speaks = Zotero speaks { $protocol }. Carrel speaks host-bridge.v1 and host-bridge.v2.
host-host-bridge-whose-writes = a Host Bridge whose writes Carrel does not know
host-update-carrel-go-back = Update Carrel, or go back to an earlier Zotero Agents plugin.
host-zotero-no-item = Zotero has no item { $item }.
host-zotero-no-item-id = Zotero has no item with id { $n }.
host-zotero-no-collection = Zotero has no collection { $collection }.
host-note-changed-while-carrel = The note changed while Carrel was reading it.
host-try-again = Try again.
host-could-key-id = "{ $text }" could be a key or an id.
host-names-group-number-zotero = { $link } names its group by the number on zotero.org, which the Bridge cannot look up.
host-id-key-library-given = The id, key and library given for { $item } do not all belong to it.
host-not-key-id-zotero = { $text } is not a key, an id or a Zotero link.
host-program-address-not-zotero = The program at this address is not Zotero's Host Bridge.
host-check-endpoint-zotero-agents = Check the endpoint in the Zotero Agents settings. If Zotero is closed, start it.
host-zotero-refused-carrel-token = Zotero refused Carrel's token.
host-copy-host-bridge-token = Copy the Host Bridge token from the Zotero Agents settings into Carrel's Connections screen, or restart Zotero.
host-zotero-not-loaded-library = Zotero has not loaded this library since it started.
host-click-library-zotero-left = Click the library in Zotero's left pane, then try again.
host-zotero-own-prompt-denied = Zotero's own prompt was denied or closed.
host-go-ahead-apply-again = To go ahead, apply again and choose Approve once in Zotero.
host-version-zotero-agents-plugin = This version of the Zotero Agents plugin lacks the operation.
host-list-file-owner-again = List the file's owner again for a new handle.
host-check-input-carrel-call = Check the input with `carrel call OPERATION --help`.
host-zotero-answered = Zotero answered: { $message }
host-library-read-only-zotero = The library is read-only. Zotero answered: { $message }.
host-ask-group-owner-write = Ask the group's owner for write access.
host-zotero-refused = Zotero refused it: { $message }.
host-zotero-refused-no-reason = Zotero refused it: no reason given.
host-correct-change-propose-again = Correct the change and propose it again.
host-demo-library-no-zotero = The demo library has no Zotero window.
host-system-could-not-open = The system could not open { $link }: { $cause }.
host-find-item-zotero-title = Find the item in Zotero by its title.
host-check-key-search-item = Check the key with a search. An item in a group needs its library, as in "2:ABCD2345".
host-name-collection-key-id = Name a collection by its key or id, as in "1:ABCD2345", not by its name.
host-write-ref = Write "1:ABCD2345", or { $example }.
host-write-either = Write { $key } or { $id }.
host-use-libraryid-read-item = Use the libraryId that a read of the item gives, as in "2:ABCD2345".
host-all-follows-pages-most = --all follows { $n } pages at most.
host-raise-limit-input-narrow = Raise the limit in the input, or narrow the request.
