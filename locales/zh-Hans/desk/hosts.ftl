## What adding a paper is likely to do

ingest-no-item-title-so = 没有条目使用此标题，Zotero 很可能会新建一个。
ingest-zotero-will-download = Zotero 将下载 { $url }
ingest-zotero-also-takes-any = Zotero 还会把“其他”字段含有该 PMID 或 arXiv ID 的条目视为匹配，而 Carrel 无法检查这一点。
ingest-zotero-looks-identifier-up = Zotero 会联网查询该标识符。若找到记录，将以其取代此处显示的信息。
ingest-zotero-finds-no-item = Zotero 未找到类似条目，将新建一个。
ingest-zotero-likely-take-existing = Zotero 很可能根据{ $by }把现有条目“{ $title }”认作这篇论文。该条目的字段保持不变，并会加入分类、获得 PDF。
ingest-by-title = 标题
ingest-title-identifier = 标题或标识符
ingest-no-item-title-identifier = 没有条目使用此标题或标识符，Zotero 很可能会新建一个。
ingest-no-item-title-not = 没有条目使用此标题。由于未能对所有条目核对标识符，Zotero 仍可能找到匹配项。

## What a host cannot do. The phrases complete "cannot …"

cannot-zotero-host-bridge-cannot = 此 Zotero 的 Host Bridge 无法{ $what }。
cannot-in-dialect = 此 Zotero 的 Host Bridge（{ $dialect }）无法{ $what }。
cannot-write-field-over-4 = 写入超过 4,000 个字符的字段
cannot-write-note-over-50 = 写入超过 50,000 个字符的笔记
cannot-make-note-empty = 清空笔记
cannot-remove-payload = 移除内嵌数据
cannot-add-line-extra = 向“其他”字段添加一行
cannot-move-anything-trash = 将内容移入或移出回收站
cannot-create-note-group-library = 在群组文库中创建笔记
cannot-change-status-tag-other = 以 statusTags.transition 之外的方式更改 status: 标签
cannot-change-creators = 更改创建者
cannot-move-items-trash = 将条目移入或移出回收站
cannot-run-input = 以此输入运行 { $operation }
cannot-create-collections = 创建分类
cannot-create-collection-inside-another = 在分类中创建子分类
cannot-give-collection-name-over = 为分类设置超过 { $n } 个字符的名称
cannot-ingest-paper-without-title = 导入没有标题的论文
cannot-ingest-paper-without-collection = 在未指定分类时导入论文
cannot-attach-files = 附加文件
cannot-zotero-host-bridge-cannot-take = 此 Zotero 的 Host Bridge 无法接收上传。
cannot-install-apply-workflow-carrel = 请在 Carrel 的“连接”页面安装应用工作流。
cannot-make-change-zotero = 请在 Zotero 中进行此更改。
cannot-leave-change-out-make = 请去掉此更改，或在 Zotero 中进行。
cannot-attach-file-zotero-update = 请在 Zotero 中附加文件，或更新 Zotero Agents 插件。

## What a host lacks

lacks-creating-collections = 创建分类
lacks-attaching-files = 附加文件
lacks-receipts-lost-replies = 回复丢失时的回执
lacks-products = 产物
lacks-reading-extra-type-specific = 读取“其他”及类型专有字段
lacks-changing-creators = 更改创建者
lacks-trash = 回收站
lacks-tagging-several-items-one = 一次确认即为多个条目加标签
lacks-collection-names = 分类名称

## Talking to Zotero

host-zotero-did-not-answer = Zotero 在 { $n } 秒内没有响应。
host-wait-until-zotero-responds = 请等待 Zotero 恢复响应，或将其重启。
host-zotero-not-running-host = Zotero 未运行，或其 Host Bridge 已关闭：{ $endpoint } 没有响应。
host-start-zotero-check-host = 请启动 Zotero，并在 Zotero Agents 设置中确认 Host Bridge 已开启。
host-connection-zotero-broke-before = 与 Zotero 的连接在收到回复前中断了。
host-check-zotero-still-running = 请确认 Zotero 仍在运行。
host-endpoint-carrel-own-gateway = 此端点是 Carrel 自己的网关，不是 Zotero。
host-use-endpoint-shown-zotero = 请使用 Zotero Agents 设置中显示的端点。
host-zotero-speaks-carrel-speaks = Zotero 使用的是 { $protocol }。Carrel 支持 host-bridge.v1 和 host-bridge.v2。
host-host-bridge-whose-writes = 一种 Carrel 不了解其写入方式的 Host Bridge
host-update-carrel-go-back = 请更新 Carrel，或换回较早版本的 Zotero Agents 插件。
host-zotero-no-item = Zotero 中没有条目 { $item }。
host-zotero-no-item-id = Zotero 中没有 ID 为 { $n } 的条目。
host-zotero-no-collection = Zotero 中没有分类 { $collection }。
host-note-changed-while-carrel = 笔记在 Carrel 读取期间发生了变化。
host-try-again = 请重试。
host-could-key-id = "{ $text }" 既可能是键，也可能是 ID。
host-names-group-number-zotero = { $link } 用 zotero.org 上的编号指代群组，而 Bridge 无法查询该编号。
host-id-key-library-given = 为 { $item } 给出的 ID、键和文库并不都属于它。
host-not-key-id-zotero = { $text } 不是键、ID 或 Zotero 链接。
host-program-address-not-zotero = 此地址上的程序不是 Zotero 的 Host Bridge。
host-check-endpoint-zotero-agents = 请在 Zotero Agents 设置中核对端点。如果 Zotero 已关闭，请启动它。
host-zotero-refused-carrel-token = Zotero 拒绝了 Carrel 的令牌。
host-copy-host-bridge-token = 请将 Zotero Agents 设置中的 Host Bridge 令牌复制到 Carrel 的“连接”页面，或重启 Zotero。
host-zotero-not-loaded-library = Zotero 启动后尚未加载此文库。
host-click-library-zotero-left = 请在 Zotero 左侧窗格中点击该文库，然后重试。
host-zotero-own-prompt-denied = Zotero 的确认对话框被拒绝或关闭了。
host-go-ahead-apply-again = 如要继续，请再次应用，并在 Zotero 中选择“Approve once”。
host-version-zotero-agents-plugin = 此版本的 Zotero Agents 插件没有该操作。
host-list-file-owner-again = 请重新列出文件所属的对象，以获取新句柄。
host-check-input-carrel-call = 请用 `carrel call OPERATION --help` 核对输入。
host-zotero-answered = Zotero 回复：{ $message }
host-library-read-only-zotero = 该文库为只读。Zotero 回复：{ $message }。
host-ask-group-owner-write = 请向群组所有者申请写入权限。
host-zotero-refused = Zotero 拒绝了此操作：{ $message }。
host-zotero-refused-no-reason = Zotero 拒绝了此操作，未说明原因。
host-correct-change-propose-again = 请修正更改后重新提出。
host-demo-library-no-zotero = 演示文库没有 Zotero 窗口。
host-system-could-not-open = 系统无法打开 { $link }：{ $cause }。
host-find-item-zotero-title = 请在 Zotero 中按标题查找该条目。
host-check-key-search-item = 请通过搜索核对键。群组中的条目需要带上文库，如 "2:ABCD2345"。
host-name-collection-key-id = 请用键或 ID 指定分类，如 "1:ABCD2345"，而不要用名称。
host-write-ref = 请写成 "1:ABCD2345" 或 { $example }。
host-write-either = 请写成 { $key } 或 { $id }。
host-use-libraryid-read-item = 请使用读取该条目所得的 libraryId，如 "2:ABCD2345"。
host-all-follows-pages-most = --all 最多读取 { $n } 页。
host-raise-limit-input-narrow = 请调高输入中的 limit，或缩小请求范围。
