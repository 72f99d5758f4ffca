## The app itself

app-carrel-found-no-folder = Carrel のデータ用フォルダーが見つかりません。
app-set-folder = { $variable } にフォルダーを設定してください。
app-carrel-demo = Carrel（デモ）
app-title-pending = Carrel – レビュー待ち { $n } 件
app-demo-title-pending = Carrel（デモ）– レビュー待ち { $n } 件
app-open-carrel = Carrel を開く
app-quit-carrel = Carrel を終了
app-quit-while-applying = 変更の適用中に終了しますか？
app-carrel-still-applying-changes = Carrel はまだ変更を適用しています。いま終了すると、残りは送信されません。どこまで書き込まれたかは、次回の起動時に確認します。Zotero で開いている確認ダイアログを承認すると、その変更は書き込まれます。
app-quit = 終了
app-keep-applying = 適用を続ける
app-carrel-quit-while-applying = 変更の適用中に Carrel が終了しました
app-open-carrel-again-see = 「{ $title }」のどこまでが書き込まれたかは、Carrel をもう一度開くと確認できます。
app-nothing-waits-your-review = レビュー待ちの変更はありません
app-change-waits-your-review = レビュー待ちの変更があります
app-changes-wait-your-review = レビュー待ちの変更が { $n } 件あります
app-others = { $title }、ほか { $n } 件
app-review = レビュー
app-carrel-could-not-start = Carrel を起動できませんでした
app-carrel-cannot-open-window = ディスプレイがないため、Carrel はウィンドウを開けません。
app-carrel-cannot-open-window-display = ディスプレイを使用できないため、Carrel はウィンドウを開けません。
app-carrel-cannot-open-window-system = システムのウェブビューがないため、Carrel はウィンドウを開けません（{ $cause }）。
app-start-your-desktop-session = デスクトップセッションから起動してください。
app-cannot-open-window = Carrel のウィンドウを開けません：{ $cause }。
