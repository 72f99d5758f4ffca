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
        [one] needs
       *[other] need
    } no change
flag-all-capitals = It is all in capitals, unlike the others.
flag-loses-capitals = It writes “{ $wrong }” for “{ $right }”.
flag-german-noun = “{ $word }” looks like a German noun, and loses its capital.
flag-starts-small = It starts with a small letter, unlike the others.
flag-subtitle-small = Its subtitle starts with a small letter, unlike the others.
flag-not-title-case = The others are in title case, and this is not.
flag-stray-capital = “{ $word }” has a capital here, and none elsewhere.
flag-item = “{ $title }” ({ $key })
flag-name-garbled = “{ $name }” has the marks of a wrong encoding.
flag-name-twice = It lists { $name } twice.
flag-name-dropped = It drops { $name }.
flag-name-replaced = It turns { $old } into { $new }.
flag-name-added = It adds { $name }, and few other rows add anyone.
flag-names-joined = It puts several people into one name.
flag-names-order = It changes the order of the creators.
flag-name-body = It splits “{ $name }” as if that were a person.
flag-name-swapped = It makes “{ $name }” the family name.
flag-name-shorter = It shortens { $old } to { $new }.
flag-name-role = It changes the role of { $name } to { $role }.
flag-name-one-field = It puts { $name } into one field, unlike the others.
flag-name-case = The capitals of “{ $name }” look wrong.
flag-name-guess = Elsewhere in the library, { $family } with this initial has another given name.
flag-no-year = The new date has no year.
flag-no-such-day = There is no such day as { $date }.
flag-future = { $year } is years from now.
flag-date-form = The others are written as year-month-day, and this is not.
flag-year = The year changes from { $old } to { $new }.
flag-day-month = Day and month change places.
flag-month = The month changes.
flag-day = The day changes.
flag-date-loses = It loses the day or the month.
flag-date-gains = It adds a day or a month that the old date does not have.
flag-date-order = It reads day and month the other way round from the other rows.
flag-year-elsewhere = The item's { $label } has the year { $year }.
flag-others-identifier = Another item has this { $label }: { $item }.
flag-other-identifier = This is another { $label }, not the old one in a new form.
flag-doi-elsewhere = The item's URL or Extra has another DOI: { $doi }.
flag-doi-label = A DOI begins with “10.”, with no address or label before it.
flag-check-digit = This is no valid { $label }: its length or its check digit is wrong.
flag-malformed = This is not a well-formed { $label }.
flag-doi-journal = The other DOIs of “{ $journal }” begin differently.
flag-doi-year = The DOI has the year { $year }, and the item is from { $own }.
flag-emptied = It empties { $label }.
flag-stray = Hardly any other row of this job changes { $label }.
flag-no-twin = The others leave a duplicate behind. No copy of “{ $title }” was found.
flag-near-miss = It is nearly the tag “{ $tag }”, which { $n } { $n ->
        [one] item has
       *[other] items have
    }.
flag-tag-removed-elsewhere = It adds a tag that { $n } other rows remove.
flag-tag-stays = The item keeps “{ $tag }”, which this tag replaces on the others.
flag-tag-list = It looks like several tags, or a sentence, in one.
flag-tag-alone = No other item has this tag or gets it.
flag-tag-replaces-nothing = On the other items this tag replaces one. Here it does not.
flag-tag-topic = The other items that get this tag mention it. This one does not.
flag-tag-unreplaced = The others get “{ $tag }” in its place, and this item does not.
flag-tag-added-elsewhere = It removes a tag that { $n } other rows add.
flag-tag-lost = Few other rows remove this tag, and nothing like it takes its place.
flag-others-value = Another item has this value: { $item }.
flag-odd-replacement = The other rows with this old value make it “{ $usual }”.
flag-broken-markup = It has HTML that Zotero will show as it is typed.
flag-pages = The last page is before the first.
flag-rewrite = The new text has next to nothing in common with the old.
flag-shortened = It keeps only { $n }% of the text.
flag-number = A number changes. { $what }
flag-words = Few other rows change the words. { $what }
flag-reorders = This one puts them in another order.
flag-drops = This one drops “{ $old }”.
flag-adds = This one adds “{ $new }”.
flag-replaces = This one turns “{ $old }” into “{ $new }”.
flag-markup = It loses italics, a subscript or other markup.
flag-sign = It adds or drops “{ $sign }”, which few other rows do.
flag-half-width = Its punctuation becomes half-width, unlike the others'.
flag-joined = It runs two words together.
flag-placeholder = “{ $text }” only stands in for a value.
flag-accents = It loses accents or umlauts.
flag-tag-other = For the tag that this item loses, the others get “{ $tag }”.
flag-tag-seldom = Hardly any other row adds this tag.
flag-date-unfounded = The old date, “{ $old }”, does not have this year.
flag-name-leftover = “{ $word }” is left in the name { $name }.
flag-tag-differs = “{ $new }” takes the place of “{ $old }”, and means something else.
flag-tag-spelt-out = In this item, “{ $old }” stands for something other than “{ $new }”.
flag-unclosed = It trails off, or leaves a bracket or a quotation open.
