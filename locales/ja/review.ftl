review-state-pending = レビュー待ち
review-state-applying = 適用中
review-state-waiting = Zotero の応答待ち
review-state-verified = 検証済み
review-state-undone = 元に戻しました
review-state-partly-undone = 一部を元に戻しました
review-state-accepted = Zotero に引き渡し済み
review-state-unconfirmed = 送信済み・未確認
review-state-chosen = 選択分を適用
review-state-partial = 一部適用
review-state-differs = 提案と不一致
review-state-failed = 失敗
review-state-uncertain = 未確定
review-state-rejected = 却下済み
review-state-cancelled = キャンセル済み
review-state-withdrawn = 取り下げ済み
review-not-applied = 未適用

review-origin-undo = 元に戻す提案
review-origin-again = 再提案
review-tally = 追加 { $added } 件、変更 { $changed } 件、削除 { $removed } 件
review-tally-lead = 変更の内訳：
review-tally-added = 追加 { $n }
review-tally-changed = 変更 { $n }
review-tally-removed = 削除 { $n }
review-items = { $n } 件のアイテム
review-agent = エージェント
review-library = ライブラリ
review-connection = 接続
review-task = タスク
review-task-history = このタスクの履歴を表示
review-reversible = 元に戻せます
review-irreversible = { $n } 件の変更は元に戻せません
review-left-in-place = 以前の変更のうち { $n } 件は元に戻せません
review-feedback = エージェントへのコメント

review-decision = 判断
review-apply = { $n } 件の変更を適用
review-apply-some = { $n } 件中 { $ticked } 件を適用
review-apply-undo = { $n } 件の変更を元に戻す
review-apply-undo-some = { $n } 件中 { $ticked } 件を元に戻す
review-not-undone-yet = まだ元に戻していません。
review-not-undone-yet-hint = 元に戻すと次のように変わります。下のボタンで確定してください。
review-nothing-ticked = チェックした変更がありません。
review-unreached = Zotero に接続できていません
review-no-prompts = Zotero での再確認なし
review-prompts = Zotero で { $n } 回確認されます
review-demo-prompts = 実際の Zotero では { $n } 回確認されます
review-transactions =
    { $n ->
        [1] すべてまとめて適用
       *[other] { $n } 回に分けて適用
    }
review-suggest-bridge = Carrel Bridge をインストール
review-suggest-bridge-help = 提案全体をまとめて適用でき、Zotero での確認も不要になります
review-note = 変更を除外・編集した理由をエージェントに伝える（任意）
review-reject =
    { $n ->
        [1] 却下
       *[other] { $n } 件の提案を却下
    }
review-reject-reason = 理由をエージェントに伝える（任意）

review-queued = この Zotero への別の書き込みが終わるのを待っています。
review-call = ステップ { $call }/{ $calls }
review-prompt-for = Zotero の確認ダイアログに答えてください。対象：
review-sending = 送信中：
review-reading = Zotero の値を確認しています
review-stop = 中止
review-stopping = 中止しています…
review-answer-to-stop = 表示中の Zotero の確認ダイアログに応答してください。その後は何も送信しません。

review-uncertain = Zotero の応答が届かなかったため、何が書き込まれたかまだ分かりません。
review-uncertain-hint = Zotero に確認ダイアログが出ていれば応答し、出ていなければ下のボタンを押してください。Carrel が同じ内容を二度送ることはなく、後続の書き込みは結果が確定するまで待機します。
review-no-prompt = Zotero に確認ダイアログは出ていない

review-ended-first = { $how } { $n } 件
review-ended = { $how } { $n } 件
review-ending-verified = Zotero で確認済み
review-ending-undone = 元に戻した変更
review-ending-unconfirmed = 未確認
review-ending-uncertain = 未確定
review-ending-differs = 異なる値で保存
review-ending-failed = 失敗
review-ending-stale = 競合
review-ending-queued = 送信待ち
review-ending-skipped = 未送信
review-ending-blocked = 送信不可
review-ending-declined = 見送り
review-nothing-written = 何も書き込まれていません
review-nothing-to-read = この操作には、反映を確認できる値がありません
review-undo = 元に戻す
review-undo-task = タスク全体を元に戻す
review-again = もう一度レビュー
review-reopen = レビュー待ちに戻す

review-trashed = { $n } 件をゴミ箱に移動
review-parts = { $n } 回に分けて送信します。途中で失敗しても、書き込み済みの分は残ります
review-quoted = 「{ $title }」
review-overlaps = 別の提案と重複
review-overlap = { $n } 件の値は{ $titles }でも変更されます。
review-overlap-same = { $n } 件の変更は{ $titles }にも含まれています。
review-overlap-hint = 先に適用したほうが優先されます。不要な値のチェックを外してください。
review-overlap-show = 該当する変更を表示
review-clash = 提案どうしで値が食い違っています
review-uncertain-bridge-hint = Zotero に接続でき次第、Carrel Bridge に確認します。同じ内容を二度送ることはなく、確定するまで後続の書き込みは待機します。
review-give-up = 確認をやめる
review-give-up-title = 結果の確認をやめますか？
review-give-up-text = その Zotero やライブラリにもう接続できない場合に使います。いま読み取れない変更は「送信済み・未確認」として記録されます。再送信はせず、後続の書き込みは再開されます。
