## Agents, and setting their clients up

agent-agent-name-takes-1 = エージェントの名前は 1〜{ $n } 文字で、文字か数字を含める必要があります。
agent-choose-another-name = 別の名前を選んでください。
agent-name-taken = その名前はすでに使われています。
agent-carrel-keeps-most-agents = Carrel に登録できるエージェントは { $n } 件までです。
agent-remove-one-you-no = 使っていないものを削除してください。
agent-researcher-lets-read-not = { $name } に許可されているのは読み取りだけで、提案はできません。
agent-tell-researcher-who-can = 研究者に伝えてください。Carrel の「エージェント」画面で許可できます。別の経路は試さないでください。
agent-my-library-no-item = マイライブラリに、変更を試せるアイテムがありません。
agent-add-one-zotero-try = Zotero でアイテムを追加するか、デモをお試しください。
agent-named = エージェント「{ $name }」
