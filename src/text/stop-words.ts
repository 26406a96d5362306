/** English words that carry grammar or politeness, not a subject. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about above after again all also am an and any anything are aren as at be because been before being below between
  both but by can cannot could couldn did didn do does doesn doing don done during each either else even ever for from
  had hadn has hasn have haven having he her here hers herself him himself his how however i if in into is isn it its
  itself just let ll me might more most much must my myself no nor not of off ok okay on once only onto or other our ours
  out over own please re really same shall she should shouldn so some something such than thank thanks that the their
  theirs them themselves then there these they this those through to too under until up upon us ve very was wasn we were
  weren what when where whether which while who whom whose why will with within without would wouldn yes yet you your
  yours yourself hello hi hey`.split(/\s+/),
);

/** Chinese particles, pronouns and the like. A pair that holds one is seldom a word. */
export const STOP_CHARACTERS: ReadonlySet<string> = new Set(
  '的了着是在我你您他她它们这那哪个吗呢吧啊呀哦嗯哈嘛啦么什怎也都就还又很太和与或把被给让而且但却得之些有不没谁啥咋',
);

/** Chinese pairs that frame a sentence without saying what it is about. */
export const STOP_PAIRS: ReadonlySet<string> = new Set(
  `可以 可能 应该 如果 因为 所以 然后 已经 曾经 现在 时候 一下 一点 一样 一起 一直 一定 非常 特别 比较 知道 觉得 如何 为何
  多少 请问 谢谢 帮忙 麻烦 需要 想要 关于 对于 以及 进行 通过 其实 真是 自己 东西 事情 看看 提到 说过 告诉 今天`.split(
    /\s+/,
  ),
);
