## The app itself

app-carrel-found-no-folder = Carrel 找不到存放数据的文件夹。
app-set-folder = 请将 { $variable } 设为一个文件夹。
app-carrel-demo = Carrel（演示）
app-title-pending = Carrel – { $n } 项待审阅
app-demo-title-pending = Carrel（演示）– { $n } 项待审阅
app-open-carrel = 打开 Carrel
app-quit-carrel = 退出 Carrel
app-quit-while-applying = 正在应用更改，要退出吗？
app-carrel-still-applying-changes = Carrel 仍在应用更改。如果现在退出，将不再发送其余更改，并会在下次打开时检查已写入的内容。Zotero 中已打开的确认对话框仍可批准。
app-quit = 退出
app-keep-applying = 继续应用
app-carrel-quit-while-applying = Carrel 在应用更改时退出了
app-open-carrel-again-see = 请重新打开 Carrel，查看“{ $title }”中已写入的内容。
app-nothing-waits-your-review = 没有等待审阅的更改
app-change-waits-your-review = 有一项更改等你审阅
app-changes-wait-your-review = 有 { $n } 项更改等你审阅
app-others = { $title }，以及另外 { $n } 项
app-review = 审阅
app-carrel-could-not-start = Carrel 无法启动
app-carrel-cannot-open-window = Carrel 无法打开窗口：没有显示器。
app-carrel-cannot-open-window-display = Carrel 无法打开窗口：无法使用其显示器。
app-carrel-cannot-open-window-system = Carrel 无法打开窗口：缺少系统的网页视图组件（{ $cause }）。
app-start-your-desktop-session = 请从桌面会话中启动。
app-cannot-open-window = Carrel 无法打开窗口：{ $cause }。
