## Agents, and setting their clients up

agent-agent-name-takes-1 = An agent's name takes 1 to { $n } characters, with a letter or a digit.
agent-choose-another-name = Choose another name.
agent-name-taken = That name is taken.
agent-carrel-keeps-most-agents = Carrel keeps at most { $n } agents.
agent-remove-one-you-no = Remove one that you no longer use.
agent-researcher-lets-read-not = The researcher lets { $name } read, and not propose.
agent-tell-researcher-who-can = Tell the researcher, who can allow it on Carrel's Agents screen. Do not try another route.
agent-my-library-no-item = My Library has no item to try a change on.
agent-add-one-zotero-try = Add one in Zotero, or try the demo.
agent-named = The agent “{ $name }”
