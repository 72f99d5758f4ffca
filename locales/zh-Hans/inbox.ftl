inbox-title = 收件箱
inbox-queue = 提案
inbox-filter = 筛选
inbox-pending = 待审阅
inbox-decided = 刚刚处理
inbox-no-match = 没有匹配的提案。
inbox-siblings = 有 { $n } 个相关提案待审阅
inbox-stacked = 对 { $n } 个提案一并作出决定
inbox-together = 一并审阅
inbox-alone = 逐个审阅
inbox-arrived = 待审阅：{ $title }

inbox-empty = 没有待审阅的提案
inbox-empty-text = 智能体提议更改你的文库时，提案会在这里等你决定。
inbox-set-up-agent = 设置智能体
inbox-offline = 尚未连接 Zotero
inbox-offline-text = Carrel 连接到你的文库后，智能体才能提议更改。
inbox-open-connections = 打开“连接”

inbox-show = 查看
