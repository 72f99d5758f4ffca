guide-title = Welcome to Carrel
guide-text = Your agents propose changes to your Zotero library. You see each one here, decide, and can take it back.
guide-screen = Guide
action-guide = Open the guide
guide-done = Done
guide-close = Close this guide

guide-zotero = Connect Zotero
guide-zotero-text = Install Carrel Bridge, a small plugin for Zotero 9 and 10. Carrel notices it by itself.
guide-zotero-done = Carrel is connected to your Zotero.
guide-zotero-pair = Carrel Bridge is installed. Pair the two, once.
guide-zotero-wait = Carrel connects as soon as Zotero is ready.
guide-zotero-plugin = Carrel is connected through Zotero Agents. For one confirmation a job and exact undo, add Carrel Bridge on the Connections screen.
guide-local = The Zotero on this computer is ready.
guide-demo = Try the demo library
guide-elsewhere = Zotero is on another computer

guide-agent = Connect an agent
guide-agent-text = Choose yours. You see what Carrel adds to its settings before anything is written.
guide-agent-done = An agent can reach Carrel.
guide-next = One step is left: no agent can reach Carrel yet.
guide-other = Other…

guide-change = Approve a first change
guide-change-text = Ask your agent for one, or let Carrel propose a tag for one item. Nothing is written until you apply it.
guide-change-done = You have applied a change. History has it, and can undo it.
guide-request = Use Carrel to tag one of my Zotero papers “to-read”.
guide-trial = Propose a trial tag
