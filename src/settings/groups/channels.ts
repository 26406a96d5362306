import * as z from 'zod';
import { secureAddress } from '../address.ts';
import { setting } from '../setting.ts';

const text = z.string().trim();

export const channelsSettings = {
  'channels.ownNames': setting(z.array(text.min(1)), [], {
    en: 'Further names that count as a mention after an @, such as the nickname of the account in a group.',
    zh: '跟在 @ 后面也算提及本账号的其他名字，例如本账号的群昵称。',
  }),
  'channels.wechatAi.enabled': setting(z.boolean(), false, {
    en: 'Use wechat-ai. It automates a personal WeChat client through third-party software, which can get that account restricted or banned.',
    zh: '使用 wechat-ai。它通过第三方软件自动操作个人微信客户端，可能导致该账号被限制或封禁。',
  }),
  'channels.wechatAi.url': setting(secureAddress, 'http://127.0.0.1:8100/mcp', {
    en: "The address of wechat-ai's MCP server. HTTPS, or plain HTTP on this computer only.",
    zh: 'wechat-ai 的 MCP 服务地址。须为 HTTPS，仅本机地址可用 HTTP。',
  }),
  'channels.wechatAi.envFile': setting(text, '', {
    en: "The path of wechat-ai's `.env` file. It can supply the token, and received files are read from the `config` folder beside it.",
    zh: 'wechat-ai 的 `.env` 文件路径。可从中读取令牌；收到的文件从它旁边的 `config` 文件夹读取。',
  }),
  'channels.wechatAi.ownId': setting(text, '', {
    en: 'The wxid of the account. Needed only when wechat-ai does not tell its data folder.',
    zh: '本账号的 wxid。仅在 wechat-ai 不提供数据目录时需要填写。',
  }),
  'channels.wechatAi.pollSeconds': setting(z.number().min(0.1).max(60), 2.5, {
    en: 'Seconds between two looks for new messages.',
    zh: '两次检查新消息之间的秒数。',
  }),
  'channels.readerHook.enabled': setting(z.boolean(), false, {
    en: "Use WeChatAgent's Reader and Hook. They automate a personal WeChat client through third-party software, which can get that account restricted or banned.",
    zh: '使用 WeChatAgent 的 Reader 和 Hook。它们通过第三方软件自动操作个人微信客户端，可能导致该账号被限制或封禁。',
  }),
  'channels.readerHook.readerUrl': setting(secureAddress, 'http://127.0.0.1:5031', {
    en: 'The address of the Reader, which receives.',
    zh: 'Reader（负责接收）的地址。',
  }),
  'channels.readerHook.hookUrl': setting(secureAddress, 'http://127.0.0.1:30001', {
    en: 'The address of the Hook, which sends.',
    zh: 'Hook（负责发送）的地址。',
  }),
  'channels.readerHook.workspace': setting(text, '', {
    en: "WeChatAgent's `data/workspace` folder. Both tokens and the staging folder are found through it.",
    zh: 'WeChatAgent 的 `data/workspace` 文件夹。两个令牌和暂存文件夹都通过它找到。',
  }),
  'channels.readerHook.stagingFolder': setting(text, '', {
    en: "The folder from which the Hook sends files. Empty means the one that follows from WeChatAgent's configuration.",
    zh: 'Hook 发送文件所用的暂存文件夹。留空则根据 WeChatAgent 的配置推算。',
  }),
  'channels.dsh.enabled': setting(z.boolean(), false, { en: 'Use DSH Chat.', zh: '使用 DSH Chat。' }),
  'channels.dsh.url': setting(z.union([z.literal(''), secureAddress]), '', {
    en: 'The address of the DSH Chat server. HTTPS, or plain HTTP on this computer only.',
    zh: 'DSH Chat 服务器的地址。须为 HTTPS，仅本机地址可用 HTTP。',
  }),
  'channels.dsh.webSocket': setting(z.boolean(), true, {
    en: 'Receive through a WebSocket, and poll only when that fails. Turn it off to always poll.',
    zh: '通过 WebSocket 接收，失败时才改为轮询。关闭后始终轮询。',
  }),
};
