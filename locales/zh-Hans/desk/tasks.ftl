## Tasks, and what they still lack

task-work-outside-any-task = 任务之外的工作
task-task-takes-1-characters = 任务的 { $part } 须为 1 到 { $n } 个字符。
task-say-sentence-two = 请用一两句话说明。
task-task-finished = 任务 { $id } 已结束。
task-start-new-one-carrel = 请用 `carrel task start` 开始新任务。
task-decide-proposals-first-nothing = 请先处理其提案。未删除任何内容。
task-journeys-are-played-demo = 示例只能在演示文库上演示。
task-run-carrel-demo = 请运行 `carrel demo`。
task-read-stopped-before-end = 有一次读取未到末尾就停止了（{ $read }）。请继续读取，或加上 --all 重新读取。
task-nothing-read-zotero-changed = 尚未从 Zotero 读取或更改任何内容。
task-agent-run-no-apply = 智能体运行 { $id } 没有应用回执。请用 { $operation } 发送其结果。
task-handoff-prepared-nothing-came = 交接已准备好，但没有产生结果。此 Zotero 无法应用结果，请将其作为更改提出。
task-uploaded-never-attached-propose = “{ $name }”已上传但未附加。请用 { $id } 提出 item.attachFile。
task-prepared-never-downloaded-run = “{ $name }”已备好但未下载。请用 { $id } 运行 `carrel download`。
task-step-not-been-done = 步骤“{ $step }”尚未完成（{ $operations }）。
task-not-ended = { $run }：尚未结束，状态为“{ $state }”。
task-receipt-reads = { $run }：回执状态为“{ $state }”。{ $results }
task-ended = { $run }：以“{ $state }”状态结束。
task-items-have-not-been = { $run }：尚未确认其条目已不再变化。
task-items-could-not-read = { $run }：运行后无法读取其条目。
task-proposal-waits-researcher = 提案 { $id } 正在等待审阅。
task-outcome-proposal-not-known = 提案 { $id } 的结果尚不明确。
task-did-not-read-back = 有{ $changes }的回读结果与要求不符，例如 { $id } 中“{ $title }”的{ $label }。
task-researcher-declined-every-change = 提出的更改均未被采纳。
task-not-compared = 未比较：{ $items }。
task-kind-takes = “{ $handle }”的类型是 { $kind }，而 { $operation } 需要 { $wanted }。
task-carrel-task-show-lists = `carrel task show` 可按类型列出任务的句柄。

## What an agent looked at

read-counted = { $what }，{ $results }
read-search = 搜索
read-list-items = 条目列表
read-record = 条目信息
read-notes = 笔记
read-attachments = 附件
read-highlights = 高亮
read-workflow = 工作流
read-check-workflow-input = 检查工作流的输入
read-handoff-prepared = 准备交接
read-download = 下载
read-upload = 上传

task-ended-by-researcher = 智能体未结束此任务，因此由研究者将其结束。
task-still-in-use = “{ $request }”尚未结束，或仍有未结的更改。
code-item-not-found = 未找到条目
code-collection-not-found = 未找到分类
code-file-not-found = 未找到文件
code-workflow-not-found = 未找到工作流
code-not-found = 未找到
code-file-unavailable = 文件不可用
code-file-handle-expired = 句柄已过期
code-capability-not-found = 不支持此操作
code-host-lacks-operation = 不支持此操作
code-capability-failed = Zotero 出错
code-host-refused = Zotero 已拒绝
code-host-token-refused = 令牌被拒绝
code-library-not-loaded = 文库未加载
code-reply-lost = 回复丢失
code-zotero-not-answering = Zotero 无响应
code-zotero-not-found = 未找到 Zotero
code-zotero-stopped = Zotero 未运行
tasks-task-already-ended-another = 任务 { $id } 已以其他方式结束。
tasks-see-carrel-task-show = 请用 `carrel task show` 查看。
