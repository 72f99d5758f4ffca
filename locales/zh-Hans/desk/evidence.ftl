## What a bundle shows of an item

disclosed-full-record = 完整的条目信息
disclosed-note-text = 笔记正文
disclosed-start-note = 笔记开头
disclosed-old-new-values = 新旧值
disclosed-highlights = 高亮
disclosed-summary = 概要

## Bundles and their keys

evidence-open-evidence = 打开证据
evidence-save-evidence = 保存证据
evidence-task-not-ended-so = 任务 { $id } 尚未结束，因此还没有证据。
evidence-end-carrel-task-finish = 请用 `carrel task finish` 结束它。
evidence-evidence-task-changed-removed = 任务 { $id } 的证据在 Carrel 写出后被更改或删除了。
evidence-restore-folder-backup = 请从备份恢复其文件夹。
evidence-key-no-name = 密钥没有名称。
evidence-say-whose = 请注明它属于谁。
evidence-unlock-then-export-again = 请解锁后重新导出。
evidence-keyring-does-not-show = 密钥环中找不到为你之前的证据签名的密钥。
evidence-unlock-keyring-if-key = 请解锁密钥环。如果密钥已彻底丢失，请从 Carrel 的“证据”页面保存，那里可以生成新密钥。
evidence-stored-signing-key-damaged = 保存的签名密钥已损坏。
evidence-remove-keyring-carrel-will = 将其从密钥环中删除后，Carrel 会生成新的密钥。
evidence-not-minisign-public-key = 这不是 minisign 公钥。
evidence-give-line-56-characters = 请提供以 RW 开头的那行 56 个字符，或包含该行的 minisign.pub。
evidence-damaged = { $name } 已损坏。
evidence-there-signature-but-no = 有签名，但没有 { $name }。
evidence-not-signature = { $signature } 不是此 { $name } 的签名。
evidence-cannot-read-whole = 无法完整读取 { $name }：{ $cause }。
evidence-changed-since-recorded = { $name } 在记录之后已被更改。
evidence-disagree-about = { $one } 与 { $other } 对 { $name } 的记载不一致。
evidence-does-not-list = { $sums } 未列出 { $name }。
evidence-not-part-bundle = { $name } 不属于此证据包。
evidence-goes-past-limit = { $name } 超出了上限（{ $limit }）。
evidence-files-bundle = 每个证据包 { $n } 个文件
evidence-gib-bundle = 每个证据包 { $n } GiB
evidence-mib-document = 每份文档 { $n } MiB
evidence-description = 描述文件
evidence-split-content-over-several = 请将内容拆分到多个证据包中。
evidence-missing-there-no = { $name } 缺失：{ $path } 不存在。
evidence-cannot-used = 无法使用 { $name }：{ $cause }。
evidence-restore-file-correct-path = 请恢复该文件，或修正其路径。
evidence-writing-would-replace-input = 写入 { $path } 会替换输入文件 { $input }。
evidence-writing-would-add-file = 写入 { $path } 会向证据包本身添加文件。
evidence-choose-another-output-path = 请选择其他输出路径。
evidence-leads-outside-bundle = { $name } 指向证据包之外。
evidence-ask-bundle-holds-own = 请索取自带文件、使用相对名称且不含链接的证据包。
evidence-there-are-more = 另有 { $n } 个问题。
evidence-correct-each-problem-ask = 请逐一修正这些问题，或向文件的制作者索取新的副本。
evidence-line-not-digest-name = { $file } 的第 { $n } 行不是“摘要加名称”的格式。
evidence-line-lists-second-time = { $file } 的第 { $n } 行重复列出了 { $name }。
evidence-ask-fresh-copy = 请索取新的副本。
evidence-bundle-no = 证据包中没有 { $name }。
evidence-check-right-folder-zip = 请确认文件夹或 zip 选择正确且内容完整。
evidence-not-usable-bundle = { $path } 不是可用的证据包：{ $cause }。
evidence-give-folder-zip-ask = 请提供文件夹或 zip，或索取新的副本。
evidence-there-no-folder-zip = 没有该名称的文件夹或 zip 文件
evidence-no-table-contents-mib = 它没有不超过 { $n } MiB 的目录
evidence-two-entries-have-same = 其中有两项同名
evidence-encrypted = { $name } 已加密
evidence-one-files-no-name = 其中有一个文件没有名称
evidence-holds-twice = 其中 { $name } 出现了两次

## Faults in a bundle's description

shape-must = { $path } 必须是{ $shape }。
shape-path-must-be-value = { $path } 必须是 "{ $value }"。
shape-missing-must = 缺少 { $path }；它必须是{ $shape }。
shape-not-known-key-keys = { $path } 不是已知的键；此处可用的键为 { $keys }。
shape-holds-credential-put-redacted = { $path } 含有凭据；请以 <redacted> 代替。
shape-key-credential-private-state = { $path } 是用于凭据或私有状态的键。
shape-json-value = JSON 值
shape-string = 字符串
shape-non-empty-string = 非空字符串
shape-date-time-zone-such = 带时区的日期和时间，例如 2026-03-14T09:26:53Z
shape-sha-256-digest-64 = 由 64 位小写十六进制数字组成的 SHA-256 摘要
shape-object-least-one-key = 至少有一个键的对象
shape-array = 数组
shape-array-least-one-entry = 至少有一项的数组
shape-object = 对象
shape-one = { $values } 之一
