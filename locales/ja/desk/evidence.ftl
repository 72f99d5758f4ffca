## What a bundle shows of an item

disclosed-full-record = 書誌情報の全体
disclosed-note-text = ノートの本文
disclosed-start-note = ノートの冒頭
disclosed-old-new-values = 変更前後の値
disclosed-highlights = ハイライト
disclosed-summary = 概要

## Bundles and their keys

evidence-open-evidence = エビデンスを開く
evidence-save-evidence = エビデンスを保存
evidence-task-not-ended-so = タスク { $id } は終了していないため、エビデンスはまだありません。
evidence-end-carrel-task-finish = `carrel task finish` で終了してください。
evidence-evidence-task-changed-removed = タスク { $id } のエビデンスは、Carrel が書き出したあとに変更または削除されています。
evidence-restore-folder-backup = バックアップからフォルダーを復元してください。
evidence-key-no-name = 鍵に名前がありません。
evidence-say-whose = 誰の鍵かを入力してください。
evidence-unlock-then-export-again = ロックを解除してから、もう一度書き出してください。
evidence-keyring-does-not-show = 以前のエビデンスに署名した鍵が、キーリングに見つかりません。
evidence-unlock-keyring-if-key = キーリングのロックを解除してください。鍵が完全に失われた場合は、Carrel の「エビデンス」画面から保存すると新しい鍵を作成できます。
evidence-stored-signing-key-damaged = 保存されている署名鍵が破損しています。
evidence-remove-keyring-carrel-will = キーリングから削除すると、Carrel が新しい鍵を作成します。
evidence-not-minisign-public-key = minisign の公開鍵ではありません。
evidence-give-line-56-characters = RW で始まる 56 文字の行か、それを含む minisign.pub を指定してください。
evidence-damaged = { $name } が破損しています。
evidence-there-signature-but-no = 署名はありますが、{ $name } がありません。
evidence-not-signature = { $signature } はこの { $name } の署名ではありません。
evidence-cannot-read-whole = { $name } を最後まで読み込めません：{ $cause }。
evidence-changed-since-recorded = { $name } は記録後に変更されています。
evidence-disagree-about = { $name } について、{ $one } と { $other } の内容が一致しません。
evidence-does-not-list = { $sums } に { $name } が記載されていません。
evidence-not-part-bundle = { $name } はバンドルの一部ではありません。
evidence-goes-past-limit = { $name } が上限（{ $limit }）を超えています。
evidence-files-bundle = バンドルあたり { $n } ファイル
evidence-gib-bundle = バンドルあたり { $n } GiB
evidence-mib-document = 文書あたり { $n } MiB
evidence-description = 記述ファイル
evidence-split-content-over-several = 内容を複数のバンドルに分けてください。
evidence-missing-there-no = { $name } が見つかりません。{ $path } は存在しません。
evidence-cannot-used = { $name } は使用できません：{ $cause }。
evidence-restore-file-correct-path = ファイルを復元するか、パスを修正してください。
evidence-writing-would-replace-input = { $path } に書き込むと、入力の { $input } が置き換えられてしまいます。
evidence-writing-would-add-file = { $path } に書き込むと、バンドル自体にファイルが追加されてしまいます。
evidence-choose-another-output-path = 別の出力先を選んでください。
evidence-leads-outside-bundle = { $name } はバンドルの外を指しています。
evidence-ask-bundle-holds-own = リンクを使わず、相対名でファイルを収めたバンドルを依頼してください。
evidence-there-are-more = ほかに { $n } 件あります。
evidence-correct-each-problem-ask = 問題をそれぞれ修正するか、作成者に新しいコピーを依頼してください。
evidence-line-not-digest-name = { $file } の { $n } 行目が、ダイジェストと名前の形式になっていません。
evidence-line-lists-second-time = { $file } の { $n } 行目に { $name } が重複して記載されています。
evidence-ask-fresh-copy = 新しいコピーを依頼してください。
evidence-bundle-no = バンドルに { $name } がありません。
evidence-check-right-folder-zip = フォルダーまたは zip が正しいもので、欠けがないことを確認してください。
evidence-not-usable-bundle = { $path } はバンドルとして使用できません：{ $cause }。
evidence-give-folder-zip-ask = フォルダーか zip を指定するか、新しいコピーを依頼してください。
evidence-there-no-folder-zip = その名前のフォルダーや zip ファイルはありません
evidence-no-table-contents-mib = { $n } MiB 以下の目次がありません
evidence-two-entries-have-same = 同じ名前のエントリーが 2 つあります
evidence-encrypted = { $name } は暗号化されています
evidence-one-files-no-name = 名前のないファイルがあります
evidence-holds-twice = { $name } が重複しています

## Faults in a bundle's description

shape-must = { $path } は{ $shape }でなければなりません。
shape-path-must-be-value = { $path } は "{ $value }" でなければなりません。
shape-missing-must = { $path } がありません。{ $shape }が必要です。
shape-not-known-key-keys = { $path } は不明なキーです。ここで使えるキーは { $keys } です。
shape-holds-credential-put-redacted = { $path } に認証情報が含まれています。<redacted> に置き換えてください。
shape-key-credential-private-state = { $path } は認証情報または非公開の状態を表すキーです。
shape-json-value = JSON の値
shape-string = 文字列
shape-non-empty-string = 空でない文字列
shape-date-time-zone-such = タイムゾーン付きの日時（例：2026-03-14T09:26:53Z）
shape-sha-256-digest-64 = 小文字の 16 進数 64 桁の SHA-256 ダイジェスト
shape-object-least-one-key = キーを 1 つ以上持つオブジェクト
shape-array = 配列
shape-array-least-one-entry = 要素を 1 つ以上持つ配列
shape-object = オブジェクト
shape-one = { $values } のいずれか
