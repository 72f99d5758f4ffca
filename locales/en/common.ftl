### Words that every screen shares.
cancel = Cancel
close = Close
field-missing = This is needed.
copy = Copy
copied = Copied
show-more = Show { $n } more
retry = Try again
fault = Carrel met an unexpected fault: { $cause }
fault-hint = Try again, and report this message if it comes back.
today = Today
yesterday = Yesterday
just-now = just now
named-state = { $name }: { $state }
# Two whole sentences, one after the other.
sentences = { $first } { $second }
