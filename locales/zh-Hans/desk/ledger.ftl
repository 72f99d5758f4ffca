## The ledger

ledger-written-newer-carrel-left = { $path } 由更新版本的 Carrel 写入，已保持原样。
ledger-update-carrel = 请更新 Carrel。
ledger-carrel-could-not-use = Carrel 无法使用其台账 { $path }：{ $cause }。
ledger-check-carrel-data-folder = 请确认 Carrel 的数据文件夹可写且有剩余空间。
ledger-carrel-no-proposal = Carrel 中没有提案“{ $id }”。
ledger-use-id-carrel-propose = 请使用 `carrel propose` 输出的 ID。
ledger-proposals-are-waiting-researcher = 已有 { $n } 个提案在等待审阅。
ledger-wait-their-decisions-put = 请等待这些提案得到处理，并把整项工作放进一个提案。
ledger-carrel-no-task = Carrel 中没有任务“{ $id }”。
ledger-use-id-carrel-task = 请使用 `carrel task start` 输出的 ID，或取消设置 CARREL_TASK。
ledger-empty-missing-but-log = 台账为空或缺失，但其日志仍在
ledger-log-damaged = 其日志已损坏
ledger-some-pages-are-damaged = 其部分页面已损坏
ledger-read-only = 它是只读的
ledger-left-quit-carrel-move = 台账已保持原样。请退出 Carrel，将它连同日志 ledger.sqlite-wal 一起移走，然后恢复备份，或让 Carrel 新建台账。
ledger-earlier-carrel-took-proposal = 此提案由较早版本的 Carrel 接收。创建条目时不会带上其中指定的关联条目。
