## The app itself

app-carrel-found-no-folder = Carrel found no folder for its data.
app-set-folder = Set { $variable } to a folder.
app-carrel-demo = Carrel (demo)
app-title-pending = Carrel – { $n } to review
app-demo-title-pending = Carrel (demo) – { $n } to review
app-open-carrel = Open Carrel
app-quit-carrel = Quit Carrel
app-quit-while-applying = Quit while applying?
app-carrel-still-applying-changes = Carrel is still applying changes. If you quit now, it sends no more, and checks what was written when you next open it. A prompt that is open in Zotero can still be approved there.
app-quit = Quit
app-keep-applying = Keep applying
app-carrel-quit-while-applying = Carrel quit while applying changes
app-open-carrel-again-see = Open Carrel again to see what was written of “{ $title }”.
app-nothing-waits-your-review = Nothing waits for your review
app-change-waits-your-review = A change waits for your review
app-changes-wait-your-review = { $n } changes wait for your review
app-others = { $title }, and { $n } more
app-review = Review
app-carrel-could-not-start = Carrel could not start
app-carrel-cannot-open-window = Carrel cannot open its window: there is no display.
app-carrel-cannot-open-window-display = Carrel cannot open its window: its display cannot be used.
app-carrel-cannot-open-window-system = Carrel cannot open its window: the system's web view is missing ({ $cause }).
app-start-your-desktop-session = Start it from your desktop session.
app-cannot-open-window = Carrel cannot open its window: { $cause }.
