tasks-title = 任务
tasks-search = 搜索任务
tasks-open = 进行中
tasks-outside = 任务之外
tasks-earlier = 显示更早的任务
tasks-empty = 还没有任务
tasks-empty-text = 一个任务就是向智能体提出的一次请求。Carrel 会记录智能体读取和提议的内容。
tasks-no-match = 没有匹配的内容
tasks-no-match-text = 搜索范围包括请求、总结、智能体以及提案涉及的条目。
tasks-state-open = 进行中
tasks-state-completed = 已完成
tasks-state-canceled = 已取消
tasks-state-failed = 失败

tasks-journeys = 任务类型
tasks-read-journeys = 查看七种任务类型
tasks-manual = 手册
tasks-play = 演示示例
tasks-if-needed = （按需）
tasks-optional = 按需
tasks-step-done = 已完成
tasks-step-now = 当前
tasks-step-later = 未开始
tasks-step-skipped = 未执行
tasks-manual-steps = 步骤
tasks-manual-approval = 需要你决定的事
tasks-manual-approval-text =
    { $journey ->
        [current-context-and-library-read] 没有。智能体只读取；只有在你要求查看某项内容时才会操作 Zotero 的窗口。
        [notes-attachments-and-readiness] 没有。智能体只读取。
        [synthesis-research-context] 读取无需你决定。清除或重建插件的数据以及写出文件，都需要等你批准。
        [host-owned-workflow] 启动、停止、答复和恢复工作流都需要等你批准。批准一次运行，也就批准了它在 Zotero 内写入的一切。
        [agent-owned-handoff] 把智能体的结果写入文库需要等你批准，你可以先阅读这些结果。放弃这项工作同样需要批准。
        [products-and-files] 添加附件和移除产物需要等你批准，下载则不需要。
       *[concrete-writeback] 每项更改都会连同新旧值一起等你批准。任何内容都不会被永久删除，只会移入 Zotero 的回收站。
    }
tasks-manual-evidence = 证据能说明什么
tasks-manual-evidence-text =
    { $journey ->
        [current-context-and-library-read] 智能体进行的每次搜索和读取的每条记录，以及得到的结果。
        [notes-attachments-and-readiness] 智能体读过的每条笔记和高亮的文本，以及所获取文件的名称和大小。
        [synthesis-research-context] 智能体读过的每个主题、图谱和分析，以及得到的结果。
        [host-owned-workflow] 运行如何结束，以及所选条目在运行前后的状态。
        [agent-owned-handoff] 你的决定、Zotero 接受了哪些结果，以及所选条目前后的状态。
        [products-and-files] 每个文件的名称、大小和校验和，以及生成的附件。不含文件本身。
       *[concrete-writeback] 每项更改的新旧值、你的决定和修改，以及此后 Zotero 中的实际值。
    }
tasks-manual-recovery = 出现问题时
tasks-manual-recovery-text =
    { $journey ->
        [current-context-and-library-read] 如果智能体不清楚你指的是哪个条目，请在 Zotero 中选中它后再问一次。
        [notes-attachments-and-readiness] 如果无法获取文件，请先在 Zotero 中打开一次，使其保存到本机。
        [synthesis-research-context] 这些结果来自插件自己的数据，可能滞后于文库。可以让智能体对照条目核实。
        [host-owned-workflow] 运行即使报告成功也可能未写入任何内容，请在任务中查看实际变化。Carrel 无法撤销运行。
        [agent-owned-handoff] 结果只发送一次。如果中途中断，任务会显示 Zotero 写入了哪些。Carrel 无法撤销它们。
        [products-and-files] 下载到的文件如有损坏则不会保存，请重新下载。
       *[concrete-writeback] 如果只写入了一部分，提案会指明是哪些，并可再次审阅其余部分。误应用的更改可以在历史记录中撤销。
    }
tasks-manual-agent = 给智能体的说明（英文）
tasks-manual-near-misses = 常见误区
tasks-manual-commands = 智能体使用的命令
tasks-branch = 目标：{ $goal }

tasks-for-you = 有 { $n } 个提案等你审阅
tasks-review = 审阅
tasks-for-zotero = 等待 Zotero
tasks-for-zotero-hint = Zotero 仍在写入或运行。如果出现确认对话框，请作出回应。
tasks-for-answer = 本次运行正在等待答复
tasks-for-answer-hint = 请在 Zotero 中答复，或让智能体提议一个答复。
tasks-for-agent = 等待智能体
tasks-for-agent-hint = 智能体尚未结束此任务。如果它已不再处理，你可以结束该任务。
tasks-end = 结束任务…
tasks-end-ask = 要结束此任务吗？
tasks-end-text = 任务将记为已取消，智能体不能再在其中工作。仍在等你审阅的提案会被撤回。已应用的更改保持不变，且可以撤销。
tasks-end-confirm = 结束任务
tasks-delete = 删除任务…
tasks-earlier-work = 此前已请求过
tasks-earlier-work-text = 另一个任务已先请求过这项工作。它属于那个任务的证据，也应从那里撤销。
tasks-open-other = 打开该任务
tasks-read-failed =
    { $code ->
        [item_not_found] 找不到条目
        [collection_not_found] 找不到分类
        [file_not_found] 找不到文件
        [file_unavailable] 文件不可用
        [host_lacks_operation] 此 Zotero 不支持
        [library_not_loaded] 文库未加载
        [zotero_stopped] Zotero 未运行
        [zotero_not_answering] Zotero 无响应
       *[other] 失败
    }
tasks-details = 技术细节
tasks-missing = 尚缺
tasks-outside-hint = 未指定任务的调用汇总在这里，它们不会留下证据。
tasks-evidence = 打开证据
tasks-undo = 撤销整个任务
tasks-proposals = 提案
tasks-looked-at = 智能体查看过的内容
tasks-latest = 最近 { $shown } 项，共 { $all } 项
tasks-first = 前 { $n } 项（全部见 report.html）
tasks-files = 文件

tasks-changed = 本次运行期间的变化
tasks-reported =
    Zotero 报告：{ $state ->
        [queued] 排队中
        [running] 运行中
        [waiting] 等待答复
        [succeeded] 成功
        [failed] 失败
        [canceled] 已取消
        [partial] 部分成功
        [unknown] 未知
       *[other] { $state }
    }
tasks-running = Carrel 已读取 { $n } 个条目，将在运行结束后进行比较。
tasks-run-settling = Zotero 会在写入之前就报告结束，因此 Carrel 会持续读取，直到条目不再变化。
tasks-run-unread = 运行后未能读取这些条目，因此无法得知有何变化。
tasks-no-selection = Carrel 不知道本次运行选中了哪些条目，因此未作比较。
tasks-unchanged = 所选的 { $n } 个条目没有变化。运行即使报告成功，也可能并未写入。
tasks-compared = Carrel 比较了所选的 { $n } 个条目，你在此期间所做的编辑也会显示。Carrel 无法撤销运行。
tasks-agent-proposed = 智能体提议
