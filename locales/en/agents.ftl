agents-title = Agents
agents-clients = Agent clients
agents-clients-text = Setting a client up adds Carrel to its settings. It then reads your library through Carrel, and each change that it asks for waits in the Inbox.
agents-others = Other agents
agents-others-text = A command or script that names no agent calls as the default one. Add an agent to give it a name and a token of its own.
agents-limit = Tokens tell your agents apart. They do not confine a program that runs as you, which can read any of them. No token can approve a change.

agents-ready = Ready
agents-outdated = Out of date
agents-revoked = Revoked
agents-read-only = Read-only
agents-unused = Never used
agents-last-used = Last used { $when }
agents-may-propose = May propose
agents-setup = Set up…
agents-update = Update…
agents-unset = Disconnect…
agents-connect = Connect…
agents-renew = New token
agents-revoke = Revoke
agents-revoke-title = Revoke the token of { $name }?
agents-revoke-text = Its calls are refused until you give it a new token. Its proposals stay in the Inbox for you to decide.
agents-revoke-default = Every copy of this token stops working, and a new one takes its place in Carrel's own files. To stop this agent proposing, switch off “May propose”.

agents-add = Add agent
agents-add-title = Add an agent
agents-name-help = Shown on each proposal that it makes.
agents-name-placeholder = Reading list script

agents-connect-title = Connect { $name }
agents-way-mcp = For an MCP client, this is the server's command
agents-way-command = An agent that runs commands starts here
agents-way-exec = Run a script that uses the stock zotero-bridge tool like this
agents-way-profile = Or give that tool this profile, which holds the token

agents-setup-title = Set up { $name }
agents-unset-title = Take Carrel out of { $name }
agents-write-entry = Set Carrel's MCP entry, and keep the rest of the file
agents-write-skill = Write the skill
agents-remove-entry = Remove Carrel's MCP entry, and keep the rest of the file
agents-remove-skill = Remove the skill
agents-added-text = What is written
agents-write = Make these changes
agents-restart = Done. Restart { $name }, so that it notices.
