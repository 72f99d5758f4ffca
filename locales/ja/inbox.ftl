inbox-title = 受信トレイ
inbox-queue = 提案
inbox-filter = 絞り込み
inbox-pending = レビュー待ち
inbox-decided = 処理済み
inbox-no-match = 一致する提案はありません。
inbox-siblings = 関連するレビュー待ちの提案が { $n } 件あります
inbox-stacked = { $n } 件の提案をまとめて判断します
inbox-together = まとめてレビュー
inbox-alone = 1 件ずつレビュー
inbox-arrived = レビュー待ち：{ $title }

inbox-empty = レビュー待ちの提案はありません
inbox-empty-text = エージェントがライブラリの変更を提案すると、ここに届きます。判断するまで適用されません。
inbox-set-up-agent = エージェントを設定
inbox-offline = Zotero に接続していません
inbox-offline-text = Carrel がライブラリに接続すると、エージェントが変更を提案できるようになります。
inbox-open-connections = 「接続」を開く

inbox-show = 表示
