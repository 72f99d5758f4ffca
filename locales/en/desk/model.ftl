## Lists

list-more = { $first }, { $rest }
list-last = { $first } and { $last }

## What sentences speak of: quotations and counts

thing-quoted = “{ $text }”
thing-named-tag = tag “{ $name }”
thing-item =
    { $n ->
        [one] { $n } item
       *[other] { $n } items
    }
thing-change =
    { $n ->
        [one] { $n } change
       *[other] { $n } changes
    }
thing-field =
    { $n ->
        [one] { $n } field
       *[other] { $n } fields
    }
thing-tag =
    { $n ->
        [one] { $n } tag
       *[other] { $n } tags
    }
thing-collection =
    { $n ->
        [one] { $n } collection
       *[other] { $n } collections
    }
thing-note =
    { $n ->
        [one] { $n } note
       *[other] { $n } notes
    }
thing-file =
    { $n ->
        [one] { $n } file
       *[other] { $n } files
    }
thing-payload =
    { $n ->
        [one] { $n } payload
       *[other] { $n } payloads
    }
thing-line =
    { $n ->
        [one] { $n } line
       *[other] { $n } lines
    }
thing-table =
    { $n ->
        [one] { $n } table
       *[other] { $n } tables
    }
thing-image =
    { $n ->
        [one] { $n } image
       *[other] { $n } images
    }
thing-citation =
    { $n ->
        [one] { $n } citation
       *[other] { $n } citations
    }
thing-link =
    { $n ->
        [one] { $n } link
       *[other] { $n } links
    }
thing-byte =
    { $n ->
        [one] { $n } byte
       *[other] { $n } bytes
    }
thing-result =
    { $n ->
        [one] { $n } result
       *[other] { $n } results
    }
thing-more-item =
    { $n ->
        [one] { $n } more item
       *[other] { $n } more items
    }
thing-more-file =
    { $n ->
        [one] { $n } more file
       *[other] { $n } more files
    }

## The names that Carrel gives to people and agents

who-you = You
who-default-agent = Default agent
who-demo-agent = Demo agent

## Libraries, and where an item is

library-my-library = My Library
library-group-library = Group library { $n }
library-unnamed-collection = Collection { $key }

## Whether an item is in the trash

place-library = In the library
place-trash = In the trash

## What stands under a card's title

byline-under = Under “{ $parent }”

## Titles that Carrel gives to proposals

title-change = Change { $fields } of { $items }
title-mixed = { $changes } to { $items }
title-add = Add { $these } to { $those }
title-remove = Remove { $these } from { $those }
title-move-trash = Move { $items } to the trash
title-restore-trash = Restore { $items } from the trash
title-attach = Attach { $files } to { $items }
title-add-line-extra = Add a line to Extra of { $items }
title-change-creators = Change the creators of { $items }
title-store = Store { $payloads } in { $items }
title-edit-note = Edit the note { $note }
title-edit = Edit { $notes }
title-create-collection = Create the collection { $name }
title-add-library = Add { $items } to the library
title-undo = Undo: { $title }
title-run = Run “{ $workflow }”
title-run-on = Run “{ $workflow }” on { $items }
title-send-request-carrel-does = Send a request that Carrel does not know
title-changed-during = Changed during: { $run }

## What a row is about

row-payload-type = Payload { $kind }
row-tag-named = Tag “{ $name }”
row-new-line-extra = New line in Extra
row-creators = Creators
row-tag = Tag
row-tags = Tags
row-collection = Collection
row-collections = Collections
row-location = Location
row-new-note = New note
row-new-attachment = New attachment
row-new-collection = New collection
row-new-item = New item
row-add-paper = Add paper
row-operation = Operation
row-note-markup = Note’s markup
row-image = Image
row-other-lines = Other lines
row-stay-they-are = Stay as they are
row-size = Size
row-inside = Inside
row-page = Page
row-related = Related
row-result = Result for
row-its = Its “{ $name }”
row-file = File
row-not-shown = Not shown
row-rest-result-json = The rest of result.json

## States of proposals, rows and runs, as they stand in a sentence

state-pending = pending
state-applying = applying
state-applied = applied
state-partial = partial
state-failed = failed
state-uncertain = uncertain
state-rejected = rejected
state-withdrawn = withdrawn
state-open = open
state-unchanged = unchanged
state-blocked = blocked
state-declined = declined
state-queued = queued
state-sending = sending
state-unconfirmed = unconfirmed
state-differs = differs
state-stale = stale
state-skipped = skipped
state-waiting = waiting
state-running = running
state-canceled = canceled
state-succeeded = succeeded
state-unknown = unknown
library-untitled = Untitled
thing-edits = edits to { $named }
thing-attachment = { $n } { $n ->
        [one] attachment
       *[other] attachments
    }
thing-annotation = { $n } { $n ->
        [one] annotation
       *[other] annotations
    }
row-replaces = Cited in place of
row-tag-color = Color of “{ $name }”
model-cannot-empty = { $label } cannot be empty.
model-not-color = “{ $text }” is not a color.
model-write-ffd400 = Write it as #ffd400, or as a name such as yellow.
model-zotero-no-library = Zotero has no library { $n }.
model-use-libraryid-read-gives = Use the libraryId that a read gives.
model-find-key-path-library = Find its key or path with library.list_collections.
row-automatic-tag = { $name } (automatic)
