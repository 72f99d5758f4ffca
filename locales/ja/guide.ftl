guide-title = Carrel へようこそ
guide-text = エージェントによる Zotero の変更を、適用する前にここで確認できます。あとから元にも戻せます。
guide-screen = ガイド
action-guide = ガイドを開く
guide-done = 完了
guide-close = このガイドを閉じる

guide-zotero = Zotero を接続する
guide-zotero-text = Zotero 9 と 10 用の小さなプラグイン、Carrel Bridge をインストールしてください。Carrel が自動で検出します。
guide-zotero-done = Zotero に接続しました。
guide-zotero-pair = Carrel Bridge がインストールされました。最初に一度だけペアリングします。
guide-zotero-wait = Zotero の準備ができしだい、Carrel が接続します。
guide-zotero-plugin = Zotero Agents 経由で接続しました。「接続」画面で Carrel Bridge を追加すると、確認が 1 回で済み、正確に元に戻せます。
guide-local = このコンピューターの Zotero が使えます。
guide-demo = デモライブラリを試す
guide-elsewhere = Zotero は別のコンピューターにある

guide-agent = エージェントを接続する
guide-agent-text = お使いのものを選んでください。設定への追加内容は事前に確認できます。
guide-agent-done = エージェントから Carrel を使えるようになりました。
guide-next = あと一歩です。エージェントがまだ接続されていません。
guide-other = その他…

guide-change = 最初の変更を承認する
guide-change-text = エージェントに頼むか、お試しのタグを使います。適用するまで何も書き込まれません。
guide-change-done = 変更を適用しました。「履歴」で確認でき、元に戻すこともできます。
guide-request = Carrel を使って、Zotero の論文 1 件に「あとで読む」タグを付けて。
guide-trial = お試しのタグを提案
