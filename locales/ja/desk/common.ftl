## Ways of joining messages

part-at = { $place }：{ $message }
part-remarked = { $label }（{ $remark }）
part-of = 「{ $title }」の{ $label }
part-sentences = { $first }{ $second }
part-lines =
    { $first }
    { $second }

## Faults of files, and of Carrel

file-could-not-read = { $path } を読み込めませんでした：{ $cause }。
file-could-not-write = { $path } を書き込めませんでした：{ $cause }。
file-could-not-write-in = { $path } の中に書き込めませんでした：{ $cause }。
file-could-not-create = { $path } を作成できませんでした：{ $cause }。
file-could-not-copy = { $path } をコピーできませんでした：{ $cause }。
file-could-not-lock = { $path } をロックできませんでした：{ $cause }。
file-could-not-open = { $path } を開けませんでした：{ $cause }。
file-could-not-pack = { $path } を zip にまとめられませんでした：{ $cause }。
file-could-not-remove = { $path } を削除できませんでした：{ $cause }。
file-could-not-replace = { $path } を置き換えられませんでした：{ $cause }。
file-check-path = パスを確認してください。
file-choose-another-path = 別のパスを選んでください。
file-free-some-disk-space = ディスクの空き容量を増やしてから、もう一度お試しください。
file-check-path-permissions = パスとそのアクセス権を確認してください。
app-carrel-met-unexpected-fault = Carrel で予期しないエラーが発生しました：{ $cause }
app-try-again-report-message = もう一度お試しください。繰り返し発生する場合は、このメッセージを報告してください。
file-already-exists = すでに存在します
agent-could-not-change = { $path } を変更できませんでした：{ $cause }。
file-does-not-exist = 存在しません
file-disk-full = ディスクがいっぱいです
file-permission-denied = アクセスが拒否されました
