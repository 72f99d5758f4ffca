## Carrel's own lines among the facts of a card

fact-rest = { $more }
fact-file = { $name }（{ $size }）
fact-preview-cut = … 以降は表示されません。
fact-preview-none = テキストではありません。SHA-256 { $digest }

## What a researcher could overlook in a row

caution-changed-zotero-meanwhile-edit = この値はその後 Zotero で変更されました。この行にチェックを入れない限り、その編集は残ります。
caution-zotero-bridge-shows-only = Zotero の Bridge は元の値の先頭部分しか返しません。残りは確認できないまま上書きされます。
caution-zotero-bridge-does-not = すでにこの状態かどうかは、Zotero の Bridge からは分かりません。
caution-zotero-bridge-cannot-read = Zotero の Bridge は元の値を読み取れません。値があっても、確認できないまま上書きされます。
caution-html-script-comment-remote = この HTML には、ここに表示されないスクリプト、コメント、または外部コンテンツが含まれています。Zotero にはそのまま保存されます。
caution-plugin-may-link-temporary = このプラグインは、ファイルを保存せずに一時コピーへリンクすることがあります。元のファイルは残しておいてください。
caution-if-tag-automatic-undo = 自動タグの場合、元に戻すと手動タグとして復元されます。
caution-new-text-replacement-marks = 新しいテキストに置換文字があります。文字コードの誤りで文字が失われた可能性があります。
caution-only-spacing-differs = 違いは空白だけです。
caution-only-upper-lower-case = 違いは大文字と小文字だけです。
caution-removes-changes-extra-where = 「その他」の{ $lines }を削除または変更します。この欄にはほかのツールもデータを保存しています。
caution-note-loses = ノートから{ $parts }が失われます。
caution-zotero-deletes-image-good = ノートに表示されなくなった画像は、Zotero が完全に削除します。
caution-words-stay-same-only = 文面は同じで、書式だけが変わります。
caution-rewrites-note-much-text = ノートが書き直され、本文の多くが失われます。
caution-old-note-longer-than = 元のノートは、Zotero の Bridge が書き戻せる長さを超えています。
caution-carrel-cannot-tell-what = この操作の内容を Carrel は判断できません。チェックを入れる前に、元のリクエストを確認してください。
caution-can-change-library-inside = この操作は、以降のレビューなしに Zotero の内部からライブラリを変更できます。
caution-debug-operation-can-change = デバッグ操作は、Zotero 内のあらゆるデータを変更・消去できます。
caution-zotero-would-write-files = Zotero が動作しているコンピューター上の、表示されたパスにファイルが書き込まれます。
caution-carrel-reads-selected-items = Carrel は選択されたアイテムを実行の前後に読み取り、変更点を「タスク」に表示します。
caution-workflow-agent-would-use = ワークフローのエージェントは、確認を求めずにツールを使用します。
caution-zotero-shows-value-but = Zotero はこの値を表示していますが、以前に保存を拒否しています。実際の値を確かめるには Zotero を再起動してください。
caution-note-edited-after-made = このノートは作成後に編集されています。この行にチェックを入れない限り残ります。
caution-old-value-carrel-last = Bridge が全体を読み取れないため、元の値は Carrel が最後に見たものです。書き込む前に Zotero が照合します。
caution-zotero-failed-change = この変更で Zotero の処理が失敗しました。
caution-earlier-proposal-sent-too = 以前の提案でも同じものが送信されており、すでに Zotero にある可能性があります。チェックを入れる前に Zotero で確認してください。

## Undoing, and why it cannot be done

undo-cannot-undone = 元に戻せません：{ $why }。
undo-zotero-bridge-cannot = この Zotero の Bridge では{ $what }ことができません
undo-zotero-carries-out-itself = Zotero 自身が実行する操作です
undo-carrel-never-removes-collection = Carrel はコレクションを削除しません
undo-carrel-does-not-know = 何が作成されたかを Carrel は把握していません
undo-old-value-not-known = 元の値の全体が分かりません
undo-change-back-zotero-history = Zotero で元に戻してください。書き込まれた内容は「履歴」で確認できます。
undo-work-outside-any-task = タスク外の作業は、ひとまとまりの作業ではありません。
undo-undo-proposals-one-one = 提案を 1 件ずつ元に戻してください。
undo-proposal-still-being-applied = 提案 { $id } はまだ適用中です。
undo-wait-until-ended = 終了するまでお待ちください。
undo-nothing-written-so-there = 何も書き込まれていないため、元に戻すものはありません。
undo-pending-proposal-can-withdrawn = レビュー待ちの提案は、代わりに取り下げることができます。
undo-task-wrote-more-than = このタスクは複数の Zotero に書き込みました。

## Deciding on a proposal

review-proposal-changed-while-screen = 表示している間に提案が変更されました。
review-look-again = もう一度確認してください。
review-no-change-ticked = チェックされた変更がありません。
review-tick-changes-apply-reject = 適用する変更にチェックを入れるか、提案を却下してください。
review-proposal-now = 提案 { $id } の状態はすでに「{ $state }」です。
review-proposal-no-row = この提案に行 { $n } はありません。
review-rows-are-numbered-0 = 行番号は `carrel wait` の一覧と同じく 0 から始まります。
review-another-row-item-about = このアイテムの別の行が、すでにそのタグを扱っています。
review-untick-row-instead = 代わりに、この行のチェックを外してください。
review-same-changes-are-inbox = 同じ変更がすでに受信トレイにあります。
review-decide-them-there = 受信トレイで判断してください。
review-researcher-made-proposal-so = この提案は研究者が作成したため、エージェントは取り下げられません。
review-leave-researcher = 研究者の判断に任せてください。
review-no-change-proposal-left = この提案に、書き込まれていない変更は残っていません。
review-see-history-what-became = 結果は「履歴」で確認してください。
review-empty-which-zotero-bridge = { $label }が空です。Zotero の Bridge は空の値を受け付けません。
review-give-some-text = テキストを入力してください。
review-characters-zotero-bridge-takes = { $label }は { $n } 文字ありますが、Zotero の Bridge の上限は { $m } 文字です。
review-shorten = 短くしてください。
review-change-no-text-edit = この変更には編集できるテキストがありません。
review-untick-reject-proposal = チェックを外すか、提案を却下してください。
review-zotero-would-drop-access = アクセス日時「{ $date }」は Zotero に保存されません。
review-write-2024-05-31 = 2024-05-31 の形式で入力してください。
review-payload-over-1-mib = ペイロードが Zotero の Bridge の上限である 1 MiB を超えています。
review-split-attach-file = 分割するか、ファイルとして添付してください。
review-item-type-no-field = この種類のアイテムにフィールド { $field } はありません。
review-leave-field-out = そのフィールドを除外してください。
review-only-carrel-runs-apply = 適用ワークフローを実行できるのは Carrel だけです。
review-send-changes-carrel-propose = 変更は `carrel propose` で送ってください。

## Applying, and what became of a row

apply-changed-zotero-after-you = 確認後に Zotero で変更されたため、そのままにしました。
apply-zotero-accepted-change-but = Zotero は変更を受け付けましたが、保存されている値が異なります。
apply-zotero-no-longer-apply = Zotero から適用ワークフローがなくなったため、元に戻せる範囲が表示より狭くなっています。
apply-look-again-install-workflow = もう一度確認するか、「接続」画面でワークフローをインストールしてください。
apply-item-been-moved-trash = アイテムはゴミ箱に移動されています。
apply-zotero-plugin-changed-version = 途中で Zotero のプラグインのバージョンが変わりました。
apply-apply-again = もう一度適用してください。
apply-you-stopped-applying = 適用を中止しました。
apply-what-not-sent-can = 送信されなかった変更は、あとで適用できます。
apply-zotero-reported-fault-here = この変更かその直後で、Zotero がエラーを報告しました。変更は表示されていますが、保存されていない可能性があります。
apply-may-have-taken-effect = { $problem }それでも反映されている可能性があります。
apply-answer-lost-cannot-read = 応答が失われ、読み戻しもできないため、書き込まれたかどうかは不明です。
apply-applying-interrupted-each-change = 適用が中断されました。書き込まれたかどうかは、変更ごとに表示されています。
apply-what-not-written-can = 書き込まれなかった変更は、もう一度適用できます。
apply-nothing-run-written = { $what }。今回の実行では何も書き込まれていません。
apply-apply-workflow-did-not = 適用ワークフローが実行されませんでした
apply-something-changed-zotero-meanwhile = 途中で Zotero 側に変更がありました
apply-zotero-failed = Zotero の処理が失敗しました：{ $message }
apply-failed-on = 「{ $title }」で Zotero の処理が失敗しました：{ $message }
apply-called-off = Zotero が開始する前に実行が取り消されました
apply-look-marked-rows-then = 印の付いた行を確認してから、もう一度適用してください。
apply-change-now-unticked-apply = その変更のチェックを外しました。残りを適用するか、提案を却下してください。
apply-carrel-did-not-get = Zotero からの応答がなく、変更もまだ確認できません。Zotero の確認ダイアログが開いたままの場合、承認すると書き込まれます。
apply-answer-any-prompt-zotero = Zotero に確認ダイアログが出ていれば応答してください。Carrel は確認を続け、同じものを二度送ることはありません。
apply-paper-library-but-zotero = 論文はライブラリに追加されましたが、Zotero は PDF またはページを添付できませんでした。
apply-zotero-could-not-apply = Zotero は結果のうち { $n } 件を適用できませんでした。どれかは受領記録で確認できます。
apply-zotero-took-upload-but = Zotero はアップロードを受け付けましたが、ハンドルを返しませんでした。
apply-not-file-uploaded-through = 「{ $id }」は Carrel 経由でアップロードされたファイルではありません。
apply-run-carrel-upload-path = `carrel upload PATH` を実行し、返された fileId を使ってください。
apply-these-changes-take-bytes = これらの変更は { $n } バイトありますが、1 回の実行で送れるのは { $m } バイトまでです。
apply-apply-fewer-shorter-changes = 一度に適用する変更を減らすか、短くしてください。
apply-plan-already-been-run = プラン { $id } はすでに実行されたか、取り消されています。
apply-give-each-attempt-id = 試行ごとに別の ID を付けてください。
apply-another-proposal-sent-some = これらの変更の一部は、その間に別の提案によって送信されました。

## An agent's results, on their way to Zotero

results-zotero-runs-another-computer = Zotero が別のコンピューターで動作しているため、適用される結果を Carrel は確認できません。
results-propose-results-changes = 結果を変更として提案してください。
results-request-no-results = リクエストに結果が含まれていません。
results-see-carrel-call-agent = `carrel call agent_run.apply --help` を参照してください。
results-result-no-absolute-bundle = 「{ $id }」の結果に、絶対パスの bundle.path がありません。
results-give-full-path-folder = フォルダーまたは zip のフルパスを指定してください。
results-not-agentrequestid = 「{ $id }」は agentRequestId ではありません。
results-carrel-workflow-inspect-lists = 引き継ぎのリクエストは `carrel workflow inspect` で一覧できます。
results-carrel-copy-these-results = Carrel が保管していた結果のコピーが変更または削除されたため、何も送信しませんでした。
results-have-agent-send-them = エージェントにもう一度送らせてください。
