## The ledger

ledger-written-newer-carrel-left = { $path } は新しいバージョンの Carrel で書き込まれたため、そのままにしました。
ledger-update-carrel = Carrel を更新してください。
ledger-carrel-could-not-use = Carrel は台帳 { $path } を使用できませんでした：{ $cause }。
ledger-check-carrel-data-folder = Carrel のデータフォルダーが書き込み可能で、空き容量があることを確認してください。
ledger-carrel-no-proposal = Carrel に提案「{ $id }」はありません。
ledger-use-id-carrel-propose = `carrel propose` が出力した ID を使ってください。
ledger-proposals-are-waiting-researcher = すでに { $n } 件の提案がレビューを待っています。
ledger-wait-their-decisions-put = それらの判断を待ち、ひとつの作業は 1 件の提案にまとめてください。
ledger-carrel-no-task = Carrel にタスク「{ $id }」はありません。
ledger-use-id-carrel-task = `carrel task start` が出力した ID を使うか、CARREL_TASK の設定を解除してください。
ledger-empty-missing-but-log = 台帳が空か存在しないのに、ログは残っています
ledger-log-damaged = ログが破損しています
ledger-some-pages-are-damaged = 一部のページが破損しています
ledger-read-only = 読み取り専用です
ledger-left-quit-carrel-move = 台帳はそのままにしてあります。Carrel を終了し、ログ（ledger.sqlite-wal）と一緒に別の場所へ移してください。その後、バックアップを復元するか、Carrel に新しい台帳を作らせてください。
ledger-earlier-carrel-took-proposal = この提案は以前のバージョンの Carrel が受け付けたものです。アイテムは、指定された関連アイテムなしで作成されます。
