import * as z from 'zod';
import { secureAddress } from '../address.ts';
import { modelRef } from '../model-ref.ts';
import { setting } from '../setting.ts';

const score = z.number().min(0).max(1);

export const routerSettings = {
  'router.mode': setting(z.enum(['auto', 'ask', 'off']), 'auto', {
    en: 'What happens to a message in Daily that is about an open project: auto goes there, ask shows a menu first, off stays.',
    zh: '在日常里说到某个已打开的项目时：auto 直接进入，ask 先给出菜单，off 留在原处。',
  }),
  'router.enterScore': setting(score.positive(), 0.3, {
    en: 'The score, up to 1, that takes a message into a project. "WeChat: Explain Routing" shows the scores of any text.',
    zh: '消息进入项目所需的得分，最高为 1。“WeChat: 解释路由”可查看任意文字的得分。',
  }),
  'router.margin': setting(score, 0.16, {
    en: 'How far the best project must lead the next. With a smaller lead you get a menu.',
    zh: '得分最高的项目需要领先第二名多少。差距更小时会给出菜单。',
  }),
  'router.leaveExtra': setting(score, 0.1, {
    en: 'Added to both the score and the lead that are needed before another project is offered inside a project.',
    zh: '已在某个项目中时，建议转到另一个项目所需的得分和领先幅度都要再加上这个值。',
  }),
  embeddingModel: setting(modelRef, '', {
    en: "Matches by meaning in routing and memory, as provider/model on an OpenAI-compatible service. That service is sent your messages, your memories, and each project's name, the start of its README and AGENTS.md, and some file names and commit subjects. Empty sends nothing.",
    zh: '让路由和记忆按语义匹配的向量模型，写作 provider/model，服务需兼容 OpenAI 接口。你的消息、记忆，以及各项目的名称、README 和 AGENTS.md 的开头、部分文件名和提交标题会发送给该服务。留空则不发送。',
  }),
  'router.openViking.enabled': setting(z.boolean(), false, {
    en: 'Also ask OpenViking which project a message is about. It is sent the start of each message, and may pass that on to its own embedding service.',
    zh: '同时询问 OpenViking 消息属于哪个项目。每条消息的开头会发送给它，它也可能再转发给自己配置的向量服务。',
  }),
  'router.openViking.url': setting(secureAddress, 'http://127.0.0.1:1933', {
    en: 'The address of the OpenViking server.',
    zh: 'OpenViking 服务的地址。',
  }),
  'router.openViking.apiKeyEnv': setting(z.string().trim(), '', {
    en: "The environment variable that holds OpenViking's API key, if it needs one.",
    zh: '存放 OpenViking API 密钥的环境变量名，不需要密钥则留空。',
  }),
};
