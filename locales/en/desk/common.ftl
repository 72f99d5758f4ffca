## Ways of joining messages

part-at = { $place }: { $message }
part-remarked = { $label } ({ $remark })
part-of = { $label } of “{ $title }”
part-sentences = { $first } { $second }
part-lines =
    { $first }
    { $second }

## Faults of files, and of Carrel

file-could-not-read = Could not read { $path }: { $cause }.
file-could-not-write = Could not write { $path }: { $cause }.
file-could-not-write-in = Could not write in { $path }: { $cause }.
file-could-not-create = Could not create { $path }: { $cause }.
file-could-not-copy = Could not copy { $path }: { $cause }.
file-could-not-lock = Could not lock { $path }: { $cause }.
file-could-not-open = Could not open { $path }: { $cause }.
file-could-not-pack = Could not pack { $path }: { $cause }.
file-could-not-remove = Could not remove { $path }: { $cause }.
file-could-not-replace = Could not replace { $path }: { $cause }.
file-check-path = Check the path.
file-choose-another-path = Choose another path.
file-free-some-disk-space = Free some disk space and try again.
file-check-path-permissions = Check the path and its permissions.
app-carrel-met-unexpected-fault = Carrel met an unexpected fault: { $cause }
app-try-again-report-message = Try again, and report this message if it comes back.
file-already-exists = it already exists
agent-could-not-change = Could not change { $path }: { $cause }.
file-does-not-exist = it does not exist
file-disk-full = the disk is full
file-permission-denied = permission was denied
