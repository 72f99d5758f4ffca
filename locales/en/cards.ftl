card-keeper = Keep
card-copy = Copy { $n }
card-kept = Kept
card-trashed = To the trash
card-added = Added { $date }
card-children =
    { $n ->
        [0] No notes or files
        [one] { $n } note or file
       *[other] { $n } notes and files
    }
card-no-place = The kept copy's type has no such field.
card-result = The kept copy gets
card-keeper-fixed = Later changes of this proposal rely on which copy is kept.
card-same-fields =
    { $n ->
        [one] { $n } field is the same
       *[other] { $n } fields are the same
    }
card-gains = Also gets
card-earlier-date = The earlier Date Added, { $date }
card-twins = Has already
card-twins-help = The second one goes to the trash.
card-attachment = Attachment
card-annotations =
    { $n ->
        [one] { $n } annotation
       *[other] { $n } annotations
    }
card-note = Note
card-tag = Tag
card-collection = Collection
card-related = Related item
card-show-all = Show all
card-more = and { $n } more
card-on-items =
    { $n ->
        [one] On { $n } item
       *[other] On { $n } items
    }
card-type = Type
card-fate-dropped = Dropped
card-dropped-help = The type { $kind } has no place for it.
card-fate-moved = Moved
card-fate-set = Set
card-creators = Creators
card-name-moved = Moved
card-one-field = One field
card-same-names =
    { $n ->
        [one] Show { $n } unchanged name
       *[other] Show { $n } unchanged names
    }
card-record = Record
card-new = New
card-in-library = In the library
card-in-proposal = Earlier in this proposal
card-filed = Filed under
card-tree = Collections afterwards
card-renamed = was “{ $name }”
card-moved = moved from { $place }
card-moved-from-top = moved from the top level
card-restored = Restored
card-items-in =
    { $n ->
        [one] +{ $n } item
       *[other] +{ $n } items
    }
card-items-out =
    { $n ->
        [one] −{ $n } item
       *[other] −{ $n } items
    }
