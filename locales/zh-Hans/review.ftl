review-state-pending = 待审阅
review-state-applying = 正在应用
review-state-waiting = 等待 Zotero
review-state-verified = 已验证
review-state-undone = 已撤销
review-state-partly-undone = 已部分撤销
review-state-accepted = 已交给 Zotero
review-state-unconfirmed = 已发送但未确认
review-state-chosen = 已应用所选
review-state-partial = 部分应用
review-state-differs = 与提案不符
review-state-failed = 失败
review-state-uncertain = 未确定
review-state-rejected = 已拒绝
review-state-cancelled = 已取消
review-state-withdrawn = 已撤回
review-not-applied = 未应用

review-origin-undo = 撤销
review-origin-again = 再次提交
review-tally = 添加 { $added } 项，更改 { $changed } 项，移除 { $removed } 项
review-tally-lead = 更改：
review-tally-added = 添加 { $n }
review-tally-changed = 更改 { $n }
review-tally-removed = 移除 { $n }
review-items = { $n } 个条目
review-agent = 智能体
review-library = 文库
review-connection = 连接
review-task = 任务
review-task-history = 显示此任务的历史记录
review-reversible = 可撤销
review-irreversible = { $n } 项更改无法撤销
review-left-in-place = 先前的 { $n } 项更改无法撤销
review-feedback = 你给智能体的留言

review-decision = 决定
review-apply = 应用 { $n } 项更改
review-apply-some = 应用 { $n } 项中的 { $ticked } 项
review-apply-undo = 撤销 { $n } 项更改
review-apply-undo-some = 撤销 { $n } 项中的 { $ticked } 项
review-not-undone-yet = 尚未撤销任何内容。
review-not-undone-yet-hint = 以下是撤销将带来的更改。请在下方确认。
review-nothing-ticked = 尚未勾选任何更改。
review-unreached = 尚未连接到 Zotero
review-no-prompts = Zotero 不会再次询问
review-prompts = 需在 Zotero 中确认 { $n } 次
review-demo-prompts = 真实的 Zotero 会要求确认 { $n } 次
review-transactions =
    { $n ->
        [1] 全部应用或全不应用
       *[other] 分 { $n } 批应用
    }
review-suggest-bridge = 安装 Carrel Bridge
review-suggest-bridge-help = 安装后，整个提案一次写入，Zotero 不再询问
review-note = 告诉智能体你排除或编辑更改的原因（可选）
review-reject =
    { $n ->
        [1] 拒绝
       *[other] 拒绝 { $n } 个提案
    }
review-reject-reason = 告诉智能体原因（可选）

review-queued = 需等待此 Zotero 的另一次写入完成。
review-call = 第 { $call } 步，共 { $calls } 步
review-prompt-for = 请回应 Zotero 的确认对话框。它针对：
review-sending = 正在发送：
review-reading = 正在核对 Zotero 中的值
review-stop = 停止
review-stopping = 正在停止…
review-answer-to-stop = 请回应 Zotero 当前的确认对话框，此后不会再发送任何内容。

review-uncertain = 没有收到 Zotero 的答复，Carrel 还不知道写入了哪些内容。
review-uncertain-hint = 请回应 Zotero 中的确认对话框；如果没有，请在下方确认。Carrel 不会重复发送，后续写入会等到结果确定后再进行。
review-no-prompt = Zotero 中没有确认对话框

review-ended-first = { $n } 项更改{ $how }
review-ended = { $n } 项{ $how }
review-ending-verified = 已在 Zotero 中确认
review-ending-undone = 已撤销
review-ending-unconfirmed = 未确认
review-ending-uncertain = 未确定
review-ending-differs = 保存结果不一致
review-ending-failed = 失败
review-ending-stale = 存在冲突
review-ending-queued = 排队中
review-ending-skipped = 未发送
review-ending-blocked = 无法发送
review-ending-declined = 未采纳
review-nothing-written = 未写入任何内容
review-nothing-to-read = 此操作没有可确认的值
review-undo = 撤销
review-undo-task = 撤销整个任务
review-again = 重新审阅
review-reopen = 重新打开

review-trashed = { $n } 项将移到回收站
review-parts = 分 { $n } 次发送：即使中途失败，已写入的部分也会保留
review-quoted = “{ $title }”
review-overlaps = 与另一提案重叠
review-overlap = 其中 { $n } 个值也会被{ $titles }更改。
review-overlap-same = 其中 { $n } 项更改也包含在{ $titles }中。
review-overlap-hint = 以先应用的为准。请取消勾选不需要的值。
review-overlap-show = 只看这些
review-clash = 这些提案对同一个值的更改不一致
review-uncertain-bridge-hint = Zotero 恢复后，Carrel 会立即向 Carrel Bridge 查询。不会重复发送，后续写入会等到结果确定。
review-give-up = 放弃确认
review-give-up-title = 放弃确认结果？
review-give-up-text = 如果该 Zotero 或文库不会再恢复，请使用此操作。目前无法读取的更改将记为已发送但未确认。不会再次发送，后续写入将继续。
