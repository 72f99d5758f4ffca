kind-trash = { $n } { $n ->
        [one] goes
       *[other] go
    } to the trash
kind-trash-collection = { $n } { $n ->
        [one] collection goes
       *[other] collections go
    } to the trash
kind-empty = { $n } { $n ->
        [one] empties
       *[other] empty
    } a field
kind-remove-tag = { $n } { $n ->
        [one] removes
       *[other] remove
    } a tag
kind-leave-collection = { $n } { $n ->
        [one] leaves
       *[other] leave
    } a collection
kind-remove-other = { $n } { $n ->
        [one] removes
       *[other] remove
    } something else
kind-operation = { $n } { $n ->
        [one] runs
       *[other] run
    } inside Zotero
kind-overwrite = { $n } { $n ->
        [one] replaces
       *[other] replace
    } a value that cannot be read
kind-item-type = { $n } { $n ->
        [one] changes
       *[other] change
    } an item's type
kind-words = { $n } { $n ->
        [one] changes
       *[other] change
    } words
kind-identifier = { $n } { $n ->
        [one] changes
       *[other] change
    } an identifier or address
kind-date = { $n } { $n ->
        [one] changes
       *[other] change
    } a date
kind-creators = { $n } { $n ->
        [one] changes
       *[other] change
    } creators
kind-note = { $n } { $n ->
        [one] changes
       *[other] change
    } a note
kind-move = { $n } { $n ->
        [one] moves
       *[other] move
    } to another parent
kind-rename = { $n } { $n ->
        [one] renames
       *[other] rename
    } a collection
kind-other = { $n } { $n ->
        [one] changes
       *[other] change
    } something else
kind-punctuation = { $n } { $n ->
        [one] changes
       *[other] change
    } punctuation but no words
kind-spacing = { $n } { $n ->
        [one] changes
       *[other] change
    } only spacing
kind-case = { $n } { $n ->
        [one] changes
       *[other] change
    } only case
kind-fill = { $n } { $n ->
        [one] fills
       *[other] fill
    } an empty field
kind-add-tag = { $n } { $n ->
        [one] adds
       *[other] add
    } a tag
kind-join-collection = { $n } { $n ->
        [one] joins
       *[other] join
    } a collection
kind-add-other = { $n } { $n ->
        [one] adds
       *[other] add
    } a relation or a line of Extra
kind-restore = { $n } { $n ->
        [one] comes
       *[other] come
    } back from the trash
kind-new-item = { $n } new { $n ->
        [one] item
       *[other] items
    }
kind-new-note = { $n } new { $n ->
        [one] note
       *[other] notes
    }
kind-new-attachment = { $n } new { $n ->
        [one] attachment
       *[other] attachments
    }
kind-new-collection = { $n } new { $n ->
        [one] collection
       *[other] collections
    }
kind-unchanged = { $n } { $n ->
        [one] is
       *[other] are
    } already so
