tasks-title = タスク
tasks-search = タスクを検索
tasks-open = 進行中
tasks-outside = タスク外
tasks-earlier = 以前のタスクを表示
tasks-empty = タスクはまだありません
tasks-empty-text = タスクとは、エージェントへの 1 回の依頼です。Carrel は、エージェントが読み取った内容と提案を記録します。
tasks-no-match = 一致するものはありません
tasks-no-match-text = 検索の対象は、依頼、要約、エージェント、提案に含まれるアイテムです。
tasks-state-open = 進行中
tasks-state-completed = 完了
tasks-state-canceled = キャンセル済み
tasks-state-failed = 失敗

tasks-journeys = タスクの種類
tasks-read-journeys = 7 種類のタスクを見る
tasks-manual = マニュアル
tasks-play = 例を実演
tasks-if-needed = （必要な場合）
tasks-optional = 必要な場合
tasks-step-done = 完了
tasks-step-now = 現在
tasks-step-later = 未着手
tasks-step-skipped = 未実施
tasks-manual-steps = 手順
tasks-manual-approval = 判断が必要なこと
tasks-manual-approval-text =
    { $journey ->
        [current-context-and-library-read] ありません。エージェントは読み取るだけです。Zotero の画面を動かすのは、表示を頼まれたときだけです。
        [notes-attachments-and-readiness] ありません。エージェントは読み取るだけです。
        [synthesis-research-context] 読み取りに判断は不要です。プラグインのデータの消去や再構築、ファイルの書き出しは、あなたの承認を待ちます。
        [host-owned-workflow] ワークフローの開始、停止、回答、再開は、それぞれ承認を待ちます。実行を承認すると、その実行が Zotero 内で書き込む内容も承認したことになります。
        [agent-owned-handoff] エージェントの結果をライブラリに書き込む前に承認を待ちます。結果は事前に読めます。作業の放棄にも承認が必要です。
        [products-and-files] ファイルの添付とプロダクトの削除は承認を待ちます。ダウンロードに承認は不要です。
       *[concrete-writeback] すべての変更が、変更前後の値とともに承認を待ちます。完全に削除されるものはなく、Zotero のゴミ箱に移されます。
    }
tasks-manual-evidence = エビデンスで分かること
tasks-manual-evidence-text =
    { $journey ->
        [current-context-and-library-read] エージェントが行った検索と読み取ったレコード、およびその結果。
        [notes-attachments-and-readiness] エージェントが読んだノートとハイライトの本文、および取得したファイルの名前とサイズ。
        [synthesis-research-context] エージェントが読んだトピック、グラフ、分析、およびその結果。
        [host-owned-workflow] 実行がどう終わったか、および対象アイテムの実行前後の状態。
        [agent-owned-handoff] あなたの判断、Zotero が受け付けた結果、および対象アイテムの前後の状態。
        [products-and-files] 各ファイルの名前、サイズ、チェックサム、および作成された添付ファイル。ファイルそのものは含まれません。
       *[concrete-writeback] 各変更の前後の値、あなたの判断と編集、およびその後 Zotero に保存されていた値。
    }
tasks-manual-recovery = うまくいかないとき
tasks-manual-recovery-text =
    { $journey ->
        [current-context-and-library-read] どのアイテムのことか伝わらないときは、Zotero で選択してからもう一度依頼してください。
        [notes-attachments-and-readiness] ファイルを取得できないときは、Zotero で一度開いて、このコンピューターに保存してください。
        [synthesis-research-context] 結果はプラグイン独自のデータに基づくため、ライブラリより古いことがあります。アイテムと照合するようエージェントに依頼してください。
        [host-owned-workflow] 成功と報告されても何も書き込まれていないことがあります。タスクで変更内容を確認してください。実行の結果を Carrel で元に戻すことはできません。
        [agent-owned-handoff] 結果は一度だけ送信されます。途中で止まった場合は、Zotero が書き込んだものがタスクに表示されます。Carrel で元に戻すことはできません。
        [products-and-files] 破損して届いたファイルは保存されません。もう一度ダウンロードしてください。
       *[concrete-writeback] 一部だけ書き込まれた場合は、提案にその範囲が表示され、残りをもう一度レビューできます。誤って適用した変更は、履歴から元に戻せます。
    }
tasks-manual-agent = エージェントへの指示（英語）
tasks-manual-near-misses = よくある間違い
tasks-manual-commands = エージェントが使うコマンド
tasks-branch = 目的：{ $goal }

tasks-for-you = { $n } 件の提案がレビューを待っています
tasks-review = レビュー
tasks-for-zotero = Zotero の応答待ち
tasks-for-zotero-hint = 書き込みまたは実行が続いています。確認ダイアログが出たら応答してください。
tasks-for-answer = ワークフローが回答を待っています
tasks-for-answer-hint = Zotero で回答するか、エージェントに回答を提案させてください。
tasks-for-agent = エージェントの応答待ち
tasks-for-agent-hint = このタスクはまだ終了していません。エージェントが作業をやめている場合は、ここで終了できます。
tasks-end = タスクを終了…
tasks-end-ask = このタスクを終了しますか？
tasks-end-text = キャンセル済みとして記録され、エージェントはこのタスクで作業できなくなります。レビュー待ちの提案は取り下げられます。適用済みの変更はそのまま残り、元に戻すこともできます。
tasks-end-confirm = タスクを終了
tasks-delete = タスクを削除…
tasks-earlier-work = 以前に依頼済みの作業
tasks-earlier-work-text = 別のタスクが先に依頼した作業です。そのタスクのエビデンスに含まれ、元に戻す操作もそちらから行います。
tasks-open-other = そのタスクを開く
tasks-read-failed =
    { $code ->
        [item_not_found] アイテムが見つかりません
        [collection_not_found] コレクションが見つかりません
        [file_not_found] ファイルが見つかりません
        [file_unavailable] ファイルを利用できません
        [host_lacks_operation] この Zotero では実行できません
        [library_not_loaded] ライブラリが未読み込みです
        [zotero_stopped] Zotero が起動していません
        [zotero_not_answering] Zotero が応答しません
       *[other] 失敗
    }
tasks-details = 技術的な詳細
tasks-missing = 未完了
tasks-outside-hint = タスクを指定しない呼び出しは、ここにまとめられます。エビデンスは残りません。
tasks-evidence = エビデンスを開く
tasks-undo = タスク全体を元に戻す
tasks-proposals = 提案
tasks-looked-at = エージェントが参照した内容
tasks-latest = { $all } 件中、最新の { $shown } 件
tasks-first = 最初の { $n } 件（すべては report.html に記載）
tasks-files = ファイル

tasks-changed = この実行中に変わった内容
tasks-reported =
    Zotero の報告：{ $state ->
        [queued] 待機中
        [running] 実行中
        [waiting] 回答待ち
        [succeeded] 成功
        [failed] 失敗
        [canceled] キャンセル済み
        [partial] 一部成功
        [unknown] 不明
       *[other] { $state }
    }
tasks-running = { $n } 件のアイテムを読み取りました。実行が終わったら比較します。
tasks-run-settling = Zotero は書き込む前に終了を報告するため、アイテムが変化しなくなるまで読み取りを続けます。
tasks-run-unread = 実行後にアイテムを読み取れなかったため、何が変わったかは分かりません。
tasks-no-selection = この実行の対象アイテムを Carrel は把握していないため、比較していません。
tasks-unchanged = 対象の { $n } 件のアイテムに変化はありません。成功と報告されても、書き込まれていないことがあります。
tasks-compared = 対象の { $n } 件のアイテムを比較しました。その間にご自身で行った編集も含まれます。実行の結果を Carrel で元に戻すことはできません。
tasks-agent-proposed = 元の提案
