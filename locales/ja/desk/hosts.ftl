## What adding a paper is likely to do

ingest-no-item-title-so = この題名のアイテムはないため、Zotero は新しく作成する見込みです。
ingest-zotero-will-download = Zotero がダウンロードします：{ $url }
ingest-zotero-also-takes-any = Zotero は「その他」に同じ PMID や arXiv ID を含むアイテムも一致とみなしますが、Carrel では確認できません。
ingest-zotero-looks-identifier-up = Zotero は識別子をオンラインで検索します。書誌情報が見つかると、ここに表示された内容はそれに置き換わります。
ingest-zotero-finds-no-item = Zotero に該当するアイテムはなく、新しく作成されます。
ingest-zotero-likely-take-existing = { $by }が一致するため、Zotero は既存のアイテム「{ $title }」をこの論文とみなす見込みです。そのアイテムのフィールドは変わらず、コレクションと PDF が追加されます。
ingest-by-title = 題名
ingest-title-identifier = 題名または識別子
ingest-no-item-title-identifier = この題名や識別子のアイテムはないため、Zotero は新しく作成する見込みです。
ingest-no-item-title-not = この題名のアイテムはありません。識別子はすべてのアイテムでは確認できなかったため、Zotero が一致するものを見つける可能性はあります。

## What a host cannot do. The phrases complete "cannot …"

cannot-zotero-host-bridge-cannot = この Zotero の Host Bridge では{ $what }ことができません。
cannot-in-dialect = この Zotero の Host Bridge（{ $dialect }）では{ $what }ことができません。
cannot-write-field-over-4 = 4,000 文字を超えるフィールドを書き込む
cannot-write-note-over-50 = 50,000 文字を超えるノートを書き込む
cannot-make-note-empty = ノートを空にする
cannot-remove-payload = ペイロードを削除する
cannot-add-line-extra = 「その他」に行を追加する
cannot-move-anything-trash = ゴミ箱に入れたりゴミ箱から戻したりする
cannot-create-note-group-library = グループライブラリにノートを作成する
cannot-change-status-tag-other = statusTags.transition 以外の方法で status: タグを変更する
cannot-change-creators = 編著者を変更する
cannot-move-items-trash = アイテムをゴミ箱に入れたりゴミ箱から戻したりする
cannot-run-input = この入力で { $operation } を実行する
cannot-create-collections = コレクションを作成する
cannot-create-collection-inside-another = コレクションの中にコレクションを作成する
cannot-give-collection-name-over = コレクションに { $n } 文字を超える名前を付ける
cannot-ingest-paper-without-title = 題名のない論文を取り込む
cannot-ingest-paper-without-collection = コレクションを指定せずに論文を取り込む
cannot-attach-files = ファイルを添付する
cannot-zotero-host-bridge-cannot-take = この Zotero の Host Bridge はアップロードを受け付けません。
cannot-install-apply-workflow-carrel = Carrel の「接続」画面で適用ワークフローをインストールしてください。
cannot-make-change-zotero = この変更は Zotero で行ってください。
cannot-leave-change-out-make = この変更を除外するか、Zotero で行ってください。
cannot-attach-file-zotero-update = Zotero でファイルを添付するか、Zotero Agents プラグインを更新してください。

## What a host lacks

lacks-creating-collections = コレクションの作成
lacks-attaching-files = ファイルの添付
lacks-receipts-lost-replies = 応答が失われたときの受領記録
lacks-products = プロダクト
lacks-reading-extra-type-specific = 「その他」と種類固有フィールドの読み取り
lacks-changing-creators = 編著者の変更
lacks-trash = ゴミ箱
lacks-tagging-several-items-one = 1 回の確認での複数アイテムへのタグ付け
lacks-collection-names = コレクション名

## Talking to Zotero

host-zotero-did-not-answer = Zotero が { $n } 秒以内に応答しませんでした。
host-wait-until-zotero-responds = Zotero が応答するまで待つか、再起動してください。
host-zotero-not-running-host = Zotero が起動していないか、Host Bridge がオフです。{ $endpoint } から応答がありません。
host-start-zotero-check-host = Zotero を起動し、Zotero Agents の設定で Host Bridge がオンになっていることを確認してください。
host-connection-zotero-broke-before = 応答が届く前に Zotero との接続が切れました。
host-check-zotero-still-running = Zotero がまだ起動しているか確認してください。
host-endpoint-carrel-own-gateway = このエンドポイントは Zotero ではなく、Carrel 自身のゲートウェイです。
host-use-endpoint-shown-zotero = Zotero Agents の設定に表示されているエンドポイントを使ってください。
host-zotero-speaks-carrel-speaks = Zotero が使っているのは { $protocol } です。Carrel が対応しているのは host-bridge.v1 と host-bridge.v2 です。
host-host-bridge-whose-writes = Carrel の知らない書き込み方式の Host Bridge
host-update-carrel-go-back = Carrel を更新するか、Zotero Agents プラグインを以前のバージョンに戻してください。
host-zotero-no-item = Zotero にアイテム { $item } はありません。
host-zotero-no-item-id = Zotero に ID { $n } のアイテムはありません。
host-zotero-no-collection = Zotero にコレクション { $collection } はありません。
host-note-changed-while-carrel = Carrel が読み取っている間にノートが変更されました。
host-try-again = もう一度お試しください。
host-could-key-id = "{ $text }" はキーとも ID とも解釈できます。
host-names-group-number-zotero = { $link } は zotero.org 上の番号でグループを指していますが、Bridge はその番号を検索できません。
host-id-key-library-given = { $item } に指定された ID、キー、ライブラリが一致しません。
host-not-key-id-zotero = { $text } はキー、ID、Zotero リンクのいずれでもありません。
host-program-address-not-zotero = このアドレスのプログラムは Zotero の Host Bridge ではありません。
host-check-endpoint-zotero-agents = Zotero Agents の設定でエンドポイントを確認してください。Zotero が終了している場合は起動してください。
host-zotero-refused-carrel-token = Zotero が Carrel のトークンを拒否しました。
host-copy-host-bridge-token = Zotero Agents の設定から Host Bridge のトークンをコピーして Carrel の「接続」画面に入力するか、Zotero を再起動してください。
host-zotero-not-loaded-library = Zotero は起動してからこのライブラリをまだ読み込んでいません。
host-click-library-zotero-left = Zotero の左ペインでライブラリをクリックしてから、もう一度お試しください。
host-zotero-own-prompt-denied = Zotero の確認ダイアログが拒否されたか、閉じられました。
host-go-ahead-apply-again = 続けるには、もう一度適用し、Zotero で「Approve once」を選んでください。
host-version-zotero-agents-plugin = このバージョンの Zotero Agents プラグインには、その操作がありません。
host-list-file-owner-again = ファイルの持ち主をもう一度一覧して、新しいハンドルを取得してください。
host-check-input-carrel-call = `carrel call OPERATION --help` で入力を確認してください。
host-zotero-answered = Zotero の応答：{ $message }
host-library-read-only-zotero = ライブラリは読み取り専用です。Zotero の応答：{ $message }。
host-ask-group-owner-write = グループの所有者に書き込み権限を依頼してください。
host-zotero-refused = Zotero に拒否されました：{ $message }。
host-zotero-refused-no-reason = Zotero に拒否されました。理由は示されていません。
host-correct-change-propose-again = 変更を修正して、もう一度提案してください。
host-demo-library-no-zotero = デモライブラリには Zotero のウィンドウがありません。
host-system-could-not-open = システムが { $link } を開けませんでした：{ $cause }。
host-find-item-zotero-title = Zotero で題名からアイテムを探してください。
host-check-key-search-item = 検索でキーを確認してください。グループのアイテムには、"2:ABCD2345" のようにライブラリの指定が必要です。
host-name-collection-key-id = コレクションは名前ではなく、"1:ABCD2345" のようにキーまたは ID で指定してください。
host-write-ref = "1:ABCD2345" または { $example } の形式で指定してください。
host-write-either = { $key } または { $id } と指定してください。
host-use-libraryid-read-item = "2:ABCD2345" のように、アイテムの読み取り結果にある libraryId を使ってください。
host-all-follows-pages-most = --all でたどれるのは { $n } ページまでです。
host-raise-limit-input-narrow = 入力の limit を増やすか、リクエストを絞り込んでください。
