## Ways of joining messages

part-at = { $place }：{ $message }
part-remarked = { $label }（{ $remark }）
part-of = “{ $title }”的{ $label }
part-sentences = { $first }{ $second }
part-lines =
    { $first }
    { $second }

## Faults of files, and of Carrel

file-could-not-read = 无法读取 { $path }：{ $cause }。
file-could-not-write = 无法写入 { $path }：{ $cause }。
file-could-not-write-in = 无法在 { $path } 中写入：{ $cause }。
file-could-not-create = 无法创建 { $path }：{ $cause }。
file-could-not-copy = 无法复制 { $path }：{ $cause }。
file-could-not-lock = 无法锁定 { $path }：{ $cause }。
file-could-not-open = 无法打开 { $path }：{ $cause }。
file-could-not-pack = 无法打包 { $path }：{ $cause }。
file-could-not-remove = 无法删除 { $path }：{ $cause }。
file-could-not-replace = 无法替换 { $path }：{ $cause }。
file-check-path = 请检查路径。
file-choose-another-path = 请选择其他路径。
file-free-some-disk-space = 请释放一些磁盘空间后重试。
file-check-path-permissions = 请检查路径及其权限。
app-carrel-met-unexpected-fault = Carrel 遇到意外错误：{ $cause }
app-try-again-report-message = 请重试；若再次出现，请报告此消息。
file-already-exists = 它已存在
agent-could-not-change = 无法更改 { $path }：{ $cause }。
file-does-not-exist = 它不存在
file-disk-full = 磁盘已满
file-permission-denied = 没有权限
