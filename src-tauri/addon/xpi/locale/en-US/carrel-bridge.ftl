carrel-bridge-menu = Carrel Bridge…
carrel-bridge-heading = Pair Zotero with Carrel
carrel-bridge-unpaired = Once paired, Carrel can read your libraries, and apply the changes that you approve in its window.
carrel-bridge-paired = Zotero is paired with Carrel. A new code replaces that pairing, and the Carrel that has it loses its access.
carrel-bridge-code = Switch to Carrel’s window, copy the code from its guide or Connections screen, and paste it here:
carrel-bridge-wrong-code = That is not the code that Carrel shows. Check it and try again.
carrel-bridge-no-offer = No Carrel is waiting to pair. Open its Connections screen.
carrel-bridge-not-saved = Zotero could not save this: { $cause }
carrel-bridge-asks =
    .label = Ask in Zotero as well before each change
carrel-bridge-pair =
    .label = Pair
carrel-bridge-later =
    .label = Not Now
carrel-bridge-unpair =
    .label = Unpair
carrel-bridge-replace =
    .label = Replace Pairing
carrel-bridge-close =
    .label = Close
carrel-bridge-question = Apply these changes from Carrel?
carrel-bridge-size =
    { $count ->
        [one] One item, collection or setting will change.
       *[other] { $count } items, collections or settings will change.
    }
carrel-bridge-apply =
    .label = Apply
carrel-bridge-deny =
    .label = Don’t Apply
