## Lists

list-more = { $first }、{ $rest }
list-last = { $first }和{ $last }

## What sentences speak of: quotations and counts

thing-quoted = “{ $text }”
thing-named-tag = 标签“{ $name }”
thing-item = { $n }个条目
thing-change = { $n }项更改
thing-field = { $n }个字段
thing-tag = { $n }个标签
thing-collection = { $n }个分类
thing-note = { $n }条笔记
thing-file = { $n }个文件
thing-payload = { $n }份内嵌数据
thing-line = { $n }行
thing-table = { $n }个表格
thing-image = { $n }张图片
thing-citation = { $n }处引注
thing-link = { $n }个链接
thing-byte = { $n }字节
thing-result = { $n }条结果
thing-more-item = 另外{ $n }个条目
thing-more-file = 另外{ $n }个文件

## The names that Carrel gives to people and agents

who-you = 你
who-default-agent = 默认智能体
who-demo-agent = 演示智能体

## Libraries, and where an item is

library-my-library = 我的文库
library-group-library = 群组文库 { $n }
library-unnamed-collection = 分类 { $key }

## Whether an item is in the trash

place-library = 在文库中
place-trash = 在回收站中

## What stands under a card's title

byline-under = 父条目：“{ $parent }”

## Titles that Carrel gives to proposals

title-change = 更改{ $items }的{ $fields }
title-mixed = 对{ $items }的{ $changes }
title-add = 将{ $these }添加到{ $those }
title-remove = 从{ $those }中移除{ $these }
title-move-trash = 将{ $items }移到回收站
title-restore-trash = 从回收站恢复{ $items }
title-attach = 为{ $items }附加{ $files }
title-add-line-extra = 在{ $items }的“其他”字段中添加一行
title-change-creators = 更改{ $items }的创建者
title-store = 在{ $items }中保存{ $payloads }
title-edit-note = 编辑笔记{ $note }
title-edit = 编辑{ $notes }
title-create-collection = 创建分类{ $name }
title-add-library = 将{ $items }添加到文库
title-undo = 撤销：{ $title }
title-run = 运行“{ $workflow }”
title-run-on = 对{ $items }运行“{ $workflow }”
title-send-request-carrel-does = 发送 Carrel 不认识的请求
title-changed-during = 运行期间的更改：{ $run }

## What a row is about

row-payload-type = 内嵌数据 { $kind }
row-tag-named = 标签“{ $name }”
row-new-line-extra = “其他”中的新行
row-creators = 创建者
row-tag = 标签
row-tags = 标签
row-collection = 分类
row-collections = 分类
row-location = 位置
row-new-note = 新笔记
row-new-attachment = 新附件
row-new-collection = 新分类
row-new-item = 新条目
row-add-paper = 添加论文
row-operation = 操作
row-note-markup = 笔记的格式标记
row-image = 图片
row-other-lines = 其他各行
row-stay-they-are = 保持不变
row-size = 大小
row-inside = 上级分类
row-page = 页面
row-related = 关联条目
row-result = 结果对应的请求
row-its = 结果中的“{ $name }”
row-file = 文件
row-not-shown = 未显示
row-rest-result-json = result.json 的其余部分

## States of proposals, rows and runs, as they stand in a sentence

state-pending = 待审阅
state-applying = 应用中
state-applied = 已应用
state-partial = 部分应用
state-failed = 失败
state-uncertain = 未确定
state-rejected = 已拒绝
state-withdrawn = 已撤回
state-open = 未决定
state-unchanged = 无需更改
state-blocked = 无法发送
state-declined = 未采纳
state-queued = 排队中
state-sending = 发送中
state-unconfirmed = 未确认
state-differs = 不一致
state-stale = 已在 Zotero 中改动
state-skipped = 未写入
state-waiting = 等待答复
state-running = 运行中
state-canceled = 已取消
state-succeeded = 成功
state-unknown = 未知
library-untitled = 无标题
thing-edits = 对{ $named }的编辑
thing-attachment = { $n }个附件
thing-annotation = { $n }条注释
row-replaces = 在引注中取代
row-tag-color = “{ $name }”的颜色
model-cannot-empty = { $label }不能为空。
model-not-color = “{ $text }”不是颜色。
model-write-ffd400 = 请写成 #ffd400 的形式，或使用 yellow 等名称。
model-zotero-no-library = Zotero 中没有文库 { $n }。
model-use-libraryid-read-gives = 请使用读取结果中的 libraryId。
model-find-key-path-library = 请用 library.list_collections 查找其键或路径。
row-automatic-tag = { $name }（自动）
