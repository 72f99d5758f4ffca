## Lists

list-more = { $first }、{ $rest }
list-last = { $first }と{ $last }

## What sentences speak of: quotations and counts

thing-quoted = 「{ $text }」
thing-named-tag = タグ「{ $name }」
thing-item = { $n } 件のアイテム
thing-change = { $n } 件の変更
thing-field = { $n } 個のフィールド
thing-tag = { $n } 個のタグ
thing-collection = { $n } 個のコレクション
thing-note = { $n } 件のノート
thing-file = { $n } 個のファイル
thing-payload = { $n } 件のペイロード
thing-line = { $n } 行
thing-table = { $n } 個の表
thing-image = { $n } 枚の画像
thing-citation = { $n } 件の引用
thing-link = { $n } 個のリンク
thing-byte = { $n } バイト
thing-result = { $n } 件
thing-more-item = ほか { $n } 件のアイテム
thing-more-file = ほか { $n } 個のファイル

## The names that Carrel gives to people and agents

who-you = あなた
who-default-agent = 既定のエージェント
who-demo-agent = デモ用エージェント

## Libraries, and where an item is

library-my-library = マイライブラリ
library-group-library = グループライブラリ { $n }
library-unnamed-collection = コレクション { $key }

## Whether an item is in the trash

place-library = ライブラリ内
place-trash = ゴミ箱内

## What stands under a card's title

byline-under = 親アイテム：「{ $parent }」

## Titles that Carrel gives to proposals

title-change = { $items }の{ $fields }を変更
title-mixed = { $items }への{ $changes }
title-add = { $those }に{ $these }を追加
title-remove = { $those }から{ $these }を外す
title-move-trash = { $items }をゴミ箱に移動
title-restore-trash = { $items }をゴミ箱から復元
title-attach = { $items }に{ $files }を添付
title-add-line-extra = { $items }の「その他」に 1 行追加
title-change-creators = { $items }の編著者を変更
title-store = { $items }に{ $payloads }を保存
title-edit-note = ノート{ $note }を編集
title-edit = { $notes }を編集
title-create-collection = コレクション{ $name }を作成
title-add-library = { $items }をライブラリに追加
title-undo = 元に戻す：{ $title }
title-run = 「{ $workflow }」を実行
title-run-on = { $items }に「{ $workflow }」を実行
title-send-request-carrel-does = Carrel が知らないリクエストを送信
title-changed-during = 実行中の変更：{ $run }

## What a row is about

row-payload-type = ペイロード { $kind }
row-tag-named = タグ「{ $name }」
row-new-line-extra = 「その他」の新しい行
row-creators = 編著者
row-tag = タグ
row-tags = タグ
row-collection = コレクション
row-collections = コレクション
row-location = 場所
row-new-note = 新しいノート
row-new-attachment = 新しい添付ファイル
row-new-collection = 新しいコレクション
row-new-item = 新規
row-add-paper = 論文の追加
row-operation = 操作
row-note-markup = ノートのマークアップ
row-image = 画像
row-other-lines = ほかの行
row-stay-they-are = 変更されません
row-size = サイズ
row-inside = 親コレクション
row-page = ページ
row-related = 関連アイテム
row-result = 結果の対象
row-its = 結果の「{ $name }」
row-file = ファイル
row-not-shown = 非表示
row-rest-result-json = result.json の残りの部分

## States of proposals, rows and runs, as they stand in a sentence

state-pending = レビュー待ち
state-applying = 適用中
state-applied = 適用済み
state-partial = 一部適用
state-failed = 失敗
state-uncertain = 未確定
state-rejected = 却下済み
state-withdrawn = 取り下げ済み
state-open = 未決定
state-unchanged = 変更不要
state-blocked = 送信不可
state-declined = 見送り
state-queued = 待機中
state-sending = 送信中
state-unconfirmed = 未確認
state-differs = 不一致
state-stale = Zotero で変更済み
state-skipped = 未書き込み
state-waiting = 回答待ち
state-running = 実行中
state-canceled = キャンセル済み
state-succeeded = 成功
state-unknown = 不明
library-untitled = 無題
thing-edits = { $named }への編集
thing-attachment = { $n } 件の添付ファイル
thing-annotation = { $n } 件の注釈
row-replaces = 統合元
row-tag-color = 「{ $name }」の色
model-cannot-empty = { $label }は空にできません。
model-not-color = 「{ $text }」は色ではありません。
model-write-ffd400 = #ffd400 の形式か、yellow などの名前で指定してください。
model-zotero-no-library = Zotero にライブラリ { $n } はありません。
model-use-libraryid-read-gives = 読み取り結果にある libraryId を使ってください。
model-find-key-path-library = library.list_collections でキーかパスを調べてください。
row-automatic-tag = { $name }（自動）
