inbox-title = Inbox
inbox-queue = Proposals
inbox-filter = Filter
inbox-pending = To review
inbox-decided = Just decided
inbox-no-match = No proposal matches.
inbox-siblings = { $n } related proposals to review
inbox-stacked = One decision for { $n } proposals
inbox-together = Review together
inbox-alone = Review one at a time
inbox-arrived = To review: { $title }

inbox-empty = Nothing to review
inbox-empty-text = When an agent proposes a change to your library, it waits here for your decision.
inbox-set-up-agent = Set up an agent
inbox-offline = Zotero is not connected
inbox-offline-text = Agents can propose changes once Carrel reaches your library.
inbox-open-connections = Open Connections

inbox-show = Show
