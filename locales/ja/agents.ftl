agents-title = エージェント
agents-clients = エージェントクライアント
agents-clients-text = クライアントを設定すると、その設定に Carrel が追加されます。以後は Carrel 経由でライブラリを読み、求めた変更はすべて受信トレイで判断を待ちます。
agents-others = その他のエージェント
agents-others-text = エージェントを指定しないコマンドやスクリプトは、既定のエージェントとして動作します。エージェントを追加すると、専用の名前とトークンを持たせられます。
agents-limit = トークンはエージェントを区別するためのものです。あなたの権限で動くプログラムはどのトークンも読めるため、そうしたプログラムの制限には使えません。トークンで変更を承認することはできません。

agents-ready = 設定済み
agents-outdated = 更新が必要
agents-revoked = 失効
agents-read-only = 読み取り専用
agents-unused = 未使用
agents-last-used = 最終使用：{ $when }
agents-may-propose = 提案を許可
agents-setup = 設定…
agents-update = 更新…
agents-unset = 設定を解除…
agents-connect = 接続方法…
agents-renew = トークンを再発行
agents-revoke = 失効させる
agents-revoke-title = { $name } のトークンを失効させますか？
agents-revoke-text = 新しいトークンを発行するまで、このエージェントの呼び出しは拒否されます。提出済みの提案は受信トレイに残ります。
agents-revoke-default = このトークンのコピーはすべて使えなくなり、Carrel のファイルには新しいトークンが書き込まれます。提案を止めたい場合は「提案を許可」をオフにしてください。

agents-add = エージェントを追加
agents-add-title = エージェントの追加
agents-name-help = このエージェントの提案に表示されます。
agents-name-placeholder = 文献リスト用スクリプト

agents-connect-title = { $name } の接続方法
agents-way-mcp = MCP クライアントには、このコマンドをサーバーとして設定します
agents-way-command = コマンドを実行できるエージェントは、ここから始めます
agents-way-exec = 標準の zotero-bridge ツールを使うスクリプトは、このように実行します
agents-way-profile = または、トークンの入ったこのプロファイルをそのツールに指定します

agents-setup-title = { $name } の設定
agents-unset-title = { $name } から Carrel を取り除く
agents-write-entry = Carrel の MCP 設定を書き込みます（ほかの内容はそのままです）
agents-write-skill = スキルを書き込みます
agents-remove-entry = Carrel の MCP 設定を削除します（ほかの内容はそのままです）
agents-remove-skill = スキルを削除します
agents-added-text = 書き込む内容
agents-write = 変更を実行
agents-restart = 完了しました。反映するには { $name } を再起動してください。
