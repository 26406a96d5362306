import { STOP_CHARACTERS } from './stop-words.ts';
import { tokenize } from './tokenize.ts';

/** Words so common in any talk that sharing one means next to nothing. */
export const COMMON_WORDS = `get make go come take give put use want need know think see look find tell say ask try keep help show call turn
  work run set check change open close start stop move read write send mean seem like love good bad best better great nice new old
  first last next long short big small little high low right wrong real sure many few lot less every another one two three
  thing way time day week month year hour minute today now still always never back away around well maybe people name number
  part place case point kind end top line problem issue question information reason able possible available easy simple free
  full different instead via per etc allow provide include follow correct ensure avoid prevent www com org github 问题 时间
  使用 开始 结束 继续 完成 出现 发现 存在 导致 无法 解决 情况 方式 方法 内容 信息 相关 部分 所有 全部 其他 一般 基本 主要 简单
  正常 正确 直接 重新 之前 之后 以后 以前 后面 前面 里面 上面 下面 目前 当前 最近 最后 最新 第一 一次 每次 地方 大家 个人 感觉 希望
  喜欢 欢迎 感谢 包括 包含 提供 具有 基于 能够 只能 只要 为了 介绍 说明 了解 选择 建议 注意 名字 名称 电话 系统 服务 工作 中国
  出来 起来 上去 下来 过来 回来 看到 找到 打开 关闭 改成 改为 改下 加上 去掉 好像 更多 多种 各种 小时 分钟 大小 结果 效果 原因`;

export const COMMON_TERMS: ReadonlySet<string> = new Set(tokenize(COMMON_WORDS).words);

/** Numerals, directions, auxiliaries, prepositions and adverbs. Unlike particles, they are also parts of real words. */
const FUNCTION_CHARACTERS: ReadonlySet<string> = new Set(
  '一二两几次点样上下里中前后来去到起出过得地会要能想可对为以于从跟向比只才再已最更多少大小好说看做用人时',
);

/** Whether a Chinese character or pair is made of grammar alone. */
export function isFunctional(term: string): boolean {
  return Array.from(term).every((character) => FUNCTION_CHARACTERS.has(character) || STOP_CHARACTERS.has(character));
}
