## Carrel's own lines among the facts of a card

fact-rest = 以及{ $more }
fact-file = { $name }（{ $size }）
fact-preview-cut = … 其余部分未显示。
fact-preview-none = 不是文本。SHA-256 { $digest }

## What a researcher could overlook in a row

caution-changed-zotero-meanwhile-edit = 此值其间已在 Zotero 中被更改。除非勾选此行，否则那次编辑会保留。
caution-zotero-bridge-shows-only = Zotero 的 Bridge 只显示原值的开头部分。其余部分会在看不到的情况下被覆盖。
caution-zotero-bridge-does-not = Zotero 的 Bridge 不显示是否已经如此。
caution-zotero-bridge-cannot-read = Zotero 的 Bridge 无法读取原值。原有内容会在看不到的情况下被覆盖。
caution-html-script-comment-remote = 此 HTML 含有此处未显示的脚本、注释或远程内容。Zotero 会将其一并保存。
caution-plugin-may-link-temporary = 此插件可能只链接到临时副本，而不保存文件。请保留原文件。
caution-if-tag-automatic-undo = 如果这是自动标签，撤销后会恢复为手动标签。
caution-new-text-replacement-marks = 新文本中含有替换符，可能有字符因编码错误而丢失。
caution-only-spacing-differs = 仅空白不同。
caution-only-upper-lower-case = 仅大小写不同。
caution-removes-changes-extra-where = 将删除或更改“其他”字段中的{ $lines }，别的工具会在该字段保存数据。
caution-note-loses = 笔记将丢失{ $parts }。
caution-zotero-deletes-image-good = 图片一旦不再出现在笔记中，Zotero 就会将其永久删除。
caution-words-stay-same-only = 文字不变，仅格式改变。
caution-rewrites-note-much-text = 这会重写笔记，其中大量文字将被丢弃。
caution-old-note-longer-than = 原笔记的长度超出了 Zotero 的 Bridge 能写回的上限。
caution-carrel-cannot-tell-what = Carrel 无法判断此操作的作用。勾选前请先查看原始请求。
caution-can-change-library-inside = 此操作可以在 Zotero 内部更改文库，且不再经过审阅。
caution-debug-operation-can-change = 调试操作可以更改或清除 Zotero 中的任何内容。
caution-zotero-would-write-files = Zotero 会在其所在电脑上，将文件写入所示路径。
caution-carrel-reads-selected-items = Carrel 会在运行前后读取所选条目，并在“任务”中显示变化。
caution-workflow-agent-would-use = 工作流的智能体会不经询问就使用其工具。
caution-zotero-shows-value-but = Zotero 显示了此值，但之前曾拒绝保存。请重启 Zotero 以查看实际保存的内容。
caution-note-edited-after-made = 此笔记创建后被编辑过。除非勾选此行，否则它会保留。
caution-old-value-carrel-last = Bridge 无法完整读取，因此原值是 Carrel 上次看到的值。Zotero 会在写入前核对。
caution-zotero-failed-change = Zotero 在这项更改上出错。
caution-earlier-proposal-sent-too = 先前的提案也发送过此内容，Zotero 中可能已经有了。勾选前请先在 Zotero 中查看。

## Undoing, and why it cannot be done

undo-cannot-undone = 无法撤销：{ $why }。
undo-zotero-bridge-cannot = 此 Zotero 的 Bridge 无法{ $what }
undo-zotero-carries-out-itself = 此操作由 Zotero 自行执行
undo-carrel-never-removes-collection = Carrel 从不删除分类
undo-carrel-does-not-know = Carrel 不知道它创建了什么
undo-old-value-not-known = 原值不完整
undo-change-back-zotero-history = 请在 Zotero 中改回。写入的内容可在“历史记录”中查看。
undo-work-outside-any-task = 任务之外的工作不是一项整体工作。
undo-undo-proposals-one-one = 请逐个撤销其中的提案。
undo-proposal-still-being-applied = 提案 { $id } 仍在应用中。
undo-wait-until-ended = 请等待其结束。
undo-nothing-written-so-there = 没有写入任何内容，因此无需撤销。
undo-pending-proposal-can-withdrawn = 待审阅的提案可以改为撤回。
undo-task-wrote-more-than = 此任务写入了不止一个 Zotero。

## Deciding on a proposal

review-proposal-changed-while-screen = 提案在显示期间发生了变化。
review-look-again = 请重新查看。
review-no-change-ticked = 未勾选任何更改。
review-tick-changes-apply-reject = 请勾选要应用的更改，或拒绝此提案。
review-proposal-now = 提案 { $id } 现在的状态是“{ $state }”。
review-proposal-no-row = 此提案没有第 { $n } 行。
review-rows-are-numbered-0 = 行号从 0 开始，与 `carrel wait` 列出的一致。
review-another-row-item-about = 此条目的另一行已涉及该标签。
review-untick-row-instead = 请改为取消勾选此行。
review-same-changes-are-inbox = 收件箱中已有相同的更改。
review-decide-them-there = 请在收件箱中处理。
review-researcher-made-proposal-so = 此提案由研究者创建，智能体不能撤回。
review-leave-researcher = 请交由研究者处理。
review-no-change-proposal-left = 此提案已没有待写入的更改。
review-see-history-what-became = 其结果可在“历史记录”中查看。
review-empty-which-zotero-bridge = { $label }为空，Zotero 的 Bridge 不接受空值。
review-give-some-text = 请输入一些文字。
review-characters-zotero-bridge-takes = { $label }有 { $n } 个字符，而 Zotero 的 Bridge 最多接受 { $m } 个。
review-shorten = 请缩短内容。
review-change-no-text-edit = 此更改没有可编辑的文字。
review-untick-reject-proposal = 请取消勾选，或拒绝此提案。
review-zotero-would-drop-access = Zotero 会丢弃访问时间“{ $date }”。
review-write-2024-05-31 = 请按 2024-05-31 的格式填写。
review-payload-over-1-mib = 内嵌数据超过了 Zotero 的 Bridge 所接受的 1 MiB。
review-split-attach-file = 请将其拆分，或作为文件附加。
review-item-type-no-field = 此类型的条目没有 { $field } 字段。
review-leave-field-out = 请去掉该字段。
review-only-carrel-runs-apply = 只有 Carrel 能运行其应用工作流。
review-send-changes-carrel-propose = 请用 `carrel propose` 提交更改。

## Applying, and what became of a row

apply-changed-zotero-after-you = 在你查看之后，此值已在 Zotero 中被更改，因此保持原样。
apply-zotero-accepted-change-but = Zotero 接受了更改，但保存的内容与之不同。
apply-zotero-no-longer-apply = Zotero 中已没有应用工作流，因此可撤销的内容比之前告知的少。
apply-look-again-install-workflow = 请重新查看，或在“连接”页面安装该工作流。
apply-item-been-moved-trash = 条目已被移到回收站。
apply-zotero-plugin-changed-version = Zotero 的插件版本其间发生了变化。
apply-apply-again = 请再次应用。
apply-you-stopped-applying = 你已停止应用。
apply-what-not-sent-can = 未发送的更改可以稍后应用。
apply-zotero-reported-fault-here = Zotero 在此处或紧随其后报告了错误。它显示了此更改，但可能并未保存。
apply-may-have-taken-effect = { $problem }不过更改仍可能已经生效。
apply-answer-lost-cannot-read = 回复已丢失且无法回读，因此不确定是否已写入。
apply-applying-interrupted-each-change = 应用被中断。每项更改都标明了是否已写入。
apply-what-not-written-can = 未写入的更改可以再次应用。
apply-nothing-run-written = { $what }。本次运行未写入任何内容。
apply-apply-workflow-did-not = 应用工作流没有运行
apply-something-changed-zotero-meanwhile = 其间 Zotero 中有内容被更改
apply-zotero-failed = Zotero 出错：{ $message }
apply-failed-on = Zotero 处理“{ $title }”时出错：{ $message }
apply-called-off = 运行在 Zotero 启动它之前已被取消
apply-look-marked-rows-then = 请查看标出的行，然后再次应用。
apply-change-now-unticked-apply = 该更改现已取消勾选。请应用其余更改，或拒绝此提案。
apply-carrel-did-not-get = Carrel 未收到 Zotero 的回复，更改也尚未出现。如果 Zotero 的确认对话框仍然开着，批准后仍会写入。
apply-answer-any-prompt-zotero = 如果 Zotero 有确认对话框，请作出回应。Carrel 会继续检查，且不会重复发送。
apply-paper-library-but-zotero = 论文已在文库中，但 Zotero 未能附加其 PDF 或页面。
apply-zotero-could-not-apply = Zotero 未能应用其中 { $n } 项结果。具体见回执。
apply-zotero-took-upload-but = Zotero 接收了上传，但没有返回句柄。
apply-not-file-uploaded-through = “{ $id }”不是通过 Carrel 上传的文件。
apply-run-carrel-upload-path = 请运行 `carrel upload PATH`，并使用它返回的 fileId。
apply-these-changes-take-bytes = 这些更改共 { $n } 字节，而一次运行最多携带 { $m } 字节。
apply-apply-fewer-shorter-changes = 请每次应用更少或更短的更改。
apply-plan-already-been-run = 计划 { $id } 已运行或已作废。
apply-give-each-attempt-id = 请为每次尝试使用单独的 ID。
apply-another-proposal-sent-some = 其间已有另一个提案发送了其中部分更改。

## An agent's results, on their way to Zotero

results-zotero-runs-another-computer = Zotero 在另一台电脑上运行，Carrel 看不到它将要应用的结果。
results-propose-results-changes = 请将结果作为更改提出。
results-request-no-results = 请求中没有结果。
results-see-carrel-call-agent = 请参阅 `carrel call agent_run.apply --help`。
results-result-no-absolute-bundle = “{ $id }”的结果没有绝对路径形式的 bundle.path。
results-give-full-path-folder = 请给出其文件夹或 zip 的完整路径。
results-not-agentrequestid = “{ $id }”不是 agentRequestId。
results-carrel-workflow-inspect-lists = `carrel workflow inspect` 可列出此次交接的请求。
results-carrel-copy-these-results = Carrel 保存的结果副本已被更改或删除，因此未发送任何内容。
results-have-agent-send-them = 请让智能体重新发送。
