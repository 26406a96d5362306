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
