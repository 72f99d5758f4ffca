## Agents, and setting their clients up

agent-agent-name-takes-1 = 智能体的名称须为 1 到 { $n } 个字符，且包含文字或数字。
agent-choose-another-name = 请换一个名称。
agent-name-taken = 该名称已被使用。
agent-carrel-keeps-most-agents = Carrel 最多保留 { $n } 个智能体。
agent-remove-one-you-no = 请移除一个不再使用的智能体。
agent-researcher-lets-read-not = 研究者只允许 { $name } 读取，不允许提出提案。
agent-tell-researcher-who-can = 请告知研究者，对方可在 Carrel 的“智能体”页面允许。不要尝试其他途径。
agent-my-library-no-item = 我的文库中没有可用来试做更改的条目。
agent-add-one-zotero-try = 请在 Zotero 中添加一个条目，或试用演示。
agent-named = 智能体“{ $name }”
