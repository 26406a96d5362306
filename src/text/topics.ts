import { tokenize, type Tokens } from './tokenize.ts';

/** Everyday subjects, by the words that give them away. Chinese entries have one or two characters, as tokens do. */
const TOPICS = {
  food: `吃 餐 饭 菜 饿 肉 饼 糕 糖 汤 饺 虾 辣 甜 美食 食物 零食 口味 味道 美味 火锅 烧烤 面条 面包 水果 海鲜 外卖 素食 忌口 过敏
    烹饪 烘焙 eat food meal breakfast lunch dinner restaurant cook bake recipe dish snack dessert cake vegan vegetarian allergic`,
  drink: '喝 茶 奶 渴 咖啡 饮料 果汁 啤酒 红酒 白酒 drink coffee tea juice beer wine',
  health: `病 药 医 疼 痛 咳 烧 体检 感冒 过敏 受伤 手术 血压 健康 牙齿 疫苗 health doctor hospital sick ill pain injury medicine
    allergy allergic surgery dentist`,
  sport: `球 泳 跑 运动 锻炼 健身 体育 瑜伽 骑车 滑雪 滑冰 跳绳 爬山 sport exercise gym workout run swim yoga football soccer
    basketball tennis hike cycling marathon`,
  contest: '赛 奖 赢 冠军 名次 决赛 对手 contest competition tournament award prize win champion',
  study: `课 考 题 学习 学校 老师 同学 作业 成绩 大学 毕业 论文 数学 语文 英语 school study class exam teacher homework college
    university degree education course`,
  work: `工作 上班 加班 公司 同事 老板 领导 面试 辞职 升职 职业 会议 客户 job work career office boss colleague interview
    company business`,
  money: '钱 工资 收入 贷款 理财 股票 基金 预算 房租 money salary loan budget invest rent financial',
  family: `爸 妈 爷 哥 姐 弟 妹 奶奶 外婆 外公 父母 父亲 母亲 家人 儿子 女儿 孩子 老婆 老公 妻子 丈夫 family parent mother father
    sister brother son daughter child wife husband grandma grandpa`,
  friend: '朋友 好友 伙伴 闺蜜 室友 邻居 friend buddy neighbor roommate',
  love: '恋爱 约会 结婚 婚礼 分手 离婚 对象 男友 女友 marry wedding boyfriend girlfriend partner relationship divorce',
  travel: `旅 景点 度假 出差 机票 航班 酒店 火车 高铁 签证 露营 海边 公园 郊游 travel trip vacation visit flight hotel tour abroad
    camping beach`,
  pet: '猫 狗 兔 鸟 宠物 动物 仓鼠 乌龟 pet dog cat puppy kitten animal bird',
  music: '歌 唱 琴 音乐 乐队 吉他 演奏 专辑 music song sing band concert guitar piano violin album',
  stage: '舞 表演 演出 演讲 节目 晚会 话剧 排练 perform dance stage theater speech rehearsal',
  art: '画 美术 艺术 手工 书法 摄影 拍照 展览 art paint draw craft photography gallery museum',
  screen: '剧 电影 电视 动画 动漫 影院 导演 movie film tv cinema anime series',
  reading: '书 读 诗 小说 故事 作家 book read novel author poem story',
  play: '玩 棋 游戏 积木 拼图 game play toy chess puzzle',
  celebration:
    '生日 礼物 庆祝 派对 聚会 节日 春节 过年 新年 中秋 圣诞 纪念 birthday gift party celebrate holiday anniversary festival',
  clothing: '衣 裤 裙 鞋 帽 穿 外套 尺码 clothes wear dress shirt shoe jacket',
  home: '搬家 房子 房间 住在 小区 装修 家务 打扫 地址 home house apartment live address',
  weather: '雨 雪 雷 天气 气温 台风 weather rain snow storm',
  sleep: '睡 梦 失眠 起床 熬夜 sleep insomnia dream nap',
  joy: '开心 高兴 快乐 兴奋 激动 幸福 happy joy excited glad',
  sadness: '哭 难过 伤心 失望 沮丧 失落 孤单 孤独 委屈 sad cry upset lonely disappointed depressed',
  fear: '怕 紧张 焦虑 担心 恐惧 压力 不安 afraid scared nervous anxious worry stress',
  anger: '生气 愤怒 吵架 争吵 讨厌 烦 angry annoyed argue hate',
};

const TOPICS_BY_TERM = Map.groupBy(
  Object.entries(TOPICS).flatMap(([topic, entries]) =>
    entries.split(/\s+/).map((entry) => ({ term: tokenize(entry).words[0] ?? entry, topic: `#${topic}` })),
  ),
  ({ term }) => term,
);

/** Terms such as `#food`, through which "晚饭吃什么" meets "对海鲜过敏" although they share no word. */
export function topicsOf({ words, fragments }: Tokens): string[] {
  const topics: string[] = [];
  for (const term of words.concat(fragments)) {
    const entries = TOPICS_BY_TERM.get(term);
    if (entries) for (const { topic } of entries) if (!topics.includes(topic)) topics.push(topic);
  }
  return topics;
}
