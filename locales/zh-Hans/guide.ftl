guide-title = 欢迎使用 Carrel
guide-text = 智能体会提议更改你的 Zotero 文库。你在这里逐项查看、作出决定，事后也可以撤销。
guide-screen = 指南
action-guide = 打开指南
guide-done = 已完成
guide-close = 关闭本指南

guide-zotero = 连接 Zotero
guide-zotero-text = 请安装 Carrel Bridge，一个适用于 Zotero 9 和 10 的小插件。Carrel 会自动发现它。
guide-zotero-done = Carrel 已连接到你的 Zotero。
guide-zotero-pair = Carrel Bridge 已安装。只需配对一次。
guide-zotero-wait = Zotero 就绪后，Carrel 会立即连接。
guide-zotero-plugin = Carrel 已通过 Zotero Agents 连接。在“连接”页面添加 Carrel Bridge 后，每项任务只需确认一次，并能准确撤销。
guide-local = 本机的 Zotero 已就绪。
guide-demo = 试用演示文库
guide-elsewhere = Zotero 在另一台电脑上

guide-agent = 连接智能体
guide-agent-text = 请选择你使用的智能体。写入之前，你可以先查看 Carrel 将添加到其设置中的内容。
guide-agent-done = 智能体已可以使用 Carrel。
guide-next = 还差一步：尚未连接任何智能体。
guide-other = 其他智能体

guide-change = 批准第一项更改
guide-change-text = 让智能体提出一项更改，或让 Carrel 提议给一个条目加标签。你点击“应用”之前，不会写入任何内容。
guide-change-done = 你已应用了一项更改。可在“历史记录”中查看或撤销。
guide-request = 用 Carrel 给我 Zotero 里的一篇论文加上“待读”标签。
guide-trial = 提议添加测试标签
