## Tasks, and what they still lack

task-work-outside-any-task = タスク外の作業
task-task-takes-1-characters = タスクの { $part } は 1〜{ $n } 文字で入力してください。
task-say-sentence-two = 1〜2 文で書いてください。
task-task-finished = タスク { $id } は終了しています。
task-start-new-one-carrel = `carrel task start` で新しいタスクを開始してください。
task-decide-proposals-first-nothing = 先に提案を判断してください。何も削除されていません。
task-journeys-are-played-demo = 例を実演できるのはデモライブラリだけです。
task-run-carrel-demo = `carrel demo` を実行してください。
task-read-stopped-before-end = 読み取りが途中で止まっています（{ $read }）。続きを読むか、--all を付けてやり直してください。
task-nothing-read-zotero-changed = Zotero からの読み取りも、Zotero への変更もまだありません。
task-agent-run-no-apply = エージェントの実行 { $id } に適用の受領記録がありません。{ $operation } で結果を送ってください。
task-handoff-prepared-nothing-came = 引き継ぎは準備されましたが、結果が出ていません。この Zotero は結果を適用できないため、変更として提案してください。
task-uploaded-never-attached-propose = 「{ $name }」はアップロードされましたが、添付されていません。{ $id } を指定して item.attachFile を提案してください。
task-prepared-never-downloaded-run = 「{ $name }」は用意されましたが、ダウンロードされていません。{ $id } を指定して `carrel download` を実行してください。
task-step-not-been-done = ステップ「{ $step }」がまだ行われていません（{ $operations }）。
task-not-ended = { $run }：まだ終了しておらず、状態は「{ $state }」です。
task-receipt-reads = { $run }：受領記録の状態は「{ $state }」です。{ $results }
task-ended = { $run }：「{ $state }」で終了しました。
task-items-have-not-been = { $run }：アイテムの変化が収まったことを、まだ確認できていません。
task-items-could-not-read = { $run }：実行後にアイテムを読み取れませんでした。
task-proposal-waits-researcher = 提案 { $id } はレビュー待ちです。
task-outcome-proposal-not-known = 提案 { $id } の結果はまだ分かりません。
task-did-not-read-back = { $changes }が、Zotero で確認すると依頼どおりになっていませんでした（例：{ $id } の「{ $title }」の{ $label }）。
task-researcher-declined-every-change = 提案された変更はすべて見送られました。
task-not-compared = 比較していないもの：{ $items }。
task-kind-takes = 「{ $handle }」の種類は { $kind } ですが、{ $operation } には { $wanted } が必要です。
task-carrel-task-show-lists = タスクのハンドルは `carrel task show` で種類別に一覧できます。

## What an agent looked at

read-counted = { $what }（{ $results }）
read-search = 検索
read-list-items = アイテムの一覧
read-record = 書誌情報
read-notes = ノート
read-attachments = 添付ファイル
read-highlights = ハイライト
read-workflow = ワークフロー
read-check-workflow-input = ワークフローの入力の確認
read-handoff-prepared = 引き継ぎの準備
read-download = ダウンロード
read-upload = アップロード

task-ended-by-researcher = エージェントが終了しないままにしていたため、研究者がこのタスクを終了しました。
task-still-in-use = 「{ $request }」は終了していないか、未完了の変更があります。
code-item-not-found = アイテムが見つかりません
code-collection-not-found = コレクションが見つかりません
code-file-not-found = ファイルが見つかりません
code-workflow-not-found = ワークフローが見つかりません
code-not-found = 見つかりません
code-file-unavailable = ファイルを利用できません
code-file-handle-expired = ハンドルの期限切れ
code-capability-not-found = 未対応の操作
code-host-lacks-operation = 未対応の操作
code-capability-failed = Zotero でエラー
code-host-refused = Zotero が拒否
code-host-token-refused = トークンが無効
code-library-not-loaded = ライブラリが未読み込み
code-reply-lost = 応答が失われました
code-zotero-not-answering = Zotero の応答なし
code-zotero-not-found = Zotero が見つかりません
code-zotero-stopped = Zotero が停止中
tasks-task-already-ended-another = タスク { $id } はすでに別の形で終了しています。
tasks-see-carrel-task-show = `carrel task show` で確認してください。
