agents-title = 智能体
agents-clients = 智能体客户端
agents-clients-text = 设置客户端会把 Carrel 加入它的配置。之后它将通过 Carrel 读取你的文库，所请求的每项更改都会在收件箱中等待你处理。
agents-others = 其他智能体
agents-others-text = 未指定智能体的命令或脚本以默认智能体的身份调用。添加智能体后，它便有自己的名称和令牌。
agents-limit = 令牌用于区分各个智能体。以你的身份运行的程序可以读取任何令牌，因此令牌无法约束这类程序。任何令牌都不能批准更改。

agents-ready = 已设置
agents-outdated = 需要更新
agents-revoked = 已吊销
agents-read-only = 只读
agents-unused = 从未使用
agents-last-used = 上次使用：{ $when }
agents-may-propose = 允许提案
agents-setup = 设置…
agents-update = 更新…
agents-unset = 取消设置…
agents-connect = 连接方式…
agents-renew = 重新签发令牌
agents-revoke = 吊销
agents-revoke-title = 要吊销 { $name } 的令牌吗？
agents-revoke-text = 在你重新签发令牌之前，它的调用都会被拒绝。它已提交的提案仍留在收件箱中等你决定。
agents-revoke-default = 此令牌的所有副本都将失效，Carrel 自己的文件中会换上新令牌。若要禁止此智能体提案，请关闭“允许提案”。

agents-add = 添加智能体
agents-add-title = 添加智能体
agents-name-help = 会显示在它的每个提案上。
agents-name-placeholder = 阅读清单脚本

agents-connect-title = 连接 { $name }
agents-way-mcp = MCP 客户端请将此命令设为服务器
agents-way-command = 能运行命令的智能体从这里开始
agents-way-exec = 使用原版 zotero-bridge 工具的脚本可这样运行
agents-way-profile = 或为该工具指定这个含有令牌的配置文件

agents-setup-title = 设置 { $name }
agents-unset-title = 从 { $name } 中移除 Carrel
agents-write-entry = 写入 Carrel 的 MCP 配置，文件其余内容不变
agents-write-skill = 写入技能
agents-remove-entry = 移除 Carrel 的 MCP 配置，文件其余内容不变
agents-remove-skill = 移除技能
agents-added-text = 写入的内容
agents-write = 确认更改
agents-restart = 已完成。请重启 { $name } 使其生效。
