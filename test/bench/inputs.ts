const LIFE = `周末 咖啡 航班 医生 跑步 电影 猫粮 房租 生日 钢琴 地铁 孩子 学校 旅行 酒店 花生 过敏 喜欢 晚饭 天气
  妈妈 朋友 公园 游泳 火锅 小说 散步 感冒 春节 礼物 邻居 阳台 水果 早起 照片 唱歌 下雨 围巾 爬山 面条`.split(/\s+/);
const WORK = '接口 缓存 部署 测试 订单 支付 登录 权限 日志 索引 迁移 回滚 报表 发票 队列 网关'.split(' ');
const SYLLABLES = 'ka lo mi ne ru sa ti vo ze pa do fe gi hu ja bo'.split(' ');

/** Words and numbers that follow from a seed, so that no run meets the inputs of another unless it asks to. */
export class Inputs {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  below(limit: number) {
    this.#state = (Math.imul(this.#state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((this.#state / 2 ** 32) * limit);
  }

  /** One of 4,096. */
  name() {
    return Array.from({ length: 3 }, () => SYLLABLES[this.below(SYLLABLES.length)]).join('');
  }

  /** Everyday words, with a rarer name among them now and then. It shares none with a project. */
  sentence(words = 8) {
    return this.#mix(words, LIFE, () => `${this.name()}${this.name()[0]}an`);
  }

  workSentence(words = 8) {
    return this.#mix(words, WORK, () => this.name());
  }

  code(lines: number) {
    const line = () => `export const ${this.name()} = ${this.name()}(${this.below(1000)});\n`;
    return Array.from({ length: lines }, line).join('');
  }

  #mix(count: number, common: string[], rare: () => string) {
    const word = () => (this.below(4) === 0 ? ` ${rare()} ` : common[this.below(common.length)]);
    return `${Array.from({ length: count }, word).join('').trim()}。`;
  }
}
