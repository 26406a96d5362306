/** Words so common in any talk that sharing one with a project means next to nothing. */
export const COMMON = `get make go come take give put use want need know think see look find tell say ask try keep help show call turn
  work run set check change open close start stop move read write send mean seem like love good bad best better great nice new old
  first last next long short big small little high low right wrong real sure many few lot less every another one two three
  thing way time day week month year hour minute today now still always never back away around well maybe people name number
  part place case point kind end top line problem issue question information reason able possible available easy simple free
  full different instead via per etc allow provide include follow correct ensure avoid prevent www com org github 问题 时间
  使用 开始 结束 继续 完成 出现 发现 存在 导致 无法 解决 情况 方式 方法 内容 信息 相关 部分 所有 全部 其他 一般 基本 主要 简单
  正常 正确 直接 重新 之前 之后 以后 以前 后面 前面 里面 上面 下面 目前 当前 最近 最后 最新 第一 一次 每次 地方 大家 个人 感觉 希望
  喜欢 欢迎 感谢 包括 包含 提供 具有 基于 能够 只能 只要 为了 介绍 说明 了解 选择 建议 注意 名字 名称 电话 系统 服务 工作 中国
  出来 起来 上去 下来 过来 回来 看到 找到 打开 关闭 改成 改为 改下 加上 去掉 好像 更多 多种 各种 小时 分钟 大小 结果 效果 原因`;

/** Signs that the message is about life and not work. */
export const LIFE = `晚上 早上 中午 下午 今晚 周末 下班 放假 回家 出门 附近 周边 老婆 老公 孩子 妈妈 爸爸 我妈 我爸 朋友 女友 男友 家里
  我家 同事 邻居 吃饭 好吃 晚饭 午饭 早饭 餐厅 餐馆 酒店 景点 电影 旅游 超市 睡觉 心情 医院 身体 衣服 生日 便宜 划算 多少钱 哈哈
  tonight weekend morning evening dinner lunch breakfast wife husband mother father friend family restaurant hotel flight
  movie song car bank vacation birthday doctor grocery`;

/** Wording that asks for general knowledge, which belongs to no project. */
export const GENERAL_QUESTION =
  /区别|原理|什么是|是什么|是啥|什么意思|哪个[好更]|怎么(?:学|写|用|选|理解)|如何|入门|面试|解释|讲讲|推荐[一几个本]|值得|优缺点|\b(?:difference|versus|vs|explain|what(?: is|'s| are)|how (?:do|to|can|does)|should i|learn|recommend|best (?:way|practice))/i;

/** Wording that points at something both sides already know, or asks to change it. */
export const REQUEST =
  /那块|那边|那个|这块|[加改修补删]一?[个下]|改成|去掉|排查|不对|没反应|不了|\b(?:doesn't|isn't|won't|not working)\b/i;

/** People talk about themselves and each other in small talk, and seldom in a change request. */
export const PERSONAL = /(?<![帮给])我(?!们)|[你您他她]|\b(?:i|my|me|he|she|your)\b/i;
