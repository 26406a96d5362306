import type { ModelFault } from './errors.ts';

const SET_UP = 'WeChat: Set Up Model';

const zh: Record<ModelFault, (ref: string, detail: string) => string> = {
  'no-model': () => `还没有设置模型，请在电脑上的 VS Code 里运行“${SET_UP}”。`,
  'unknown-provider': (ref) => `设置里找不到 ${ref} 的服务商，请在 VS Code 里运行“${SET_UP}”添加。`,
  'no-key': (ref) => `${ref} 还没有密钥，请在 VS Code 里运行“${SET_UP}”填写。`,
  'bad-key': (ref) => `${ref} 的密钥无效或已过期，请在 VS Code 里运行“${SET_UP}”重新填写。`,
  'no-consent': (ref) => `VS Code 还没有允许使用 ${ref}，请在电脑上运行“${SET_UP}”并点击允许。`,
  'no-credit': (ref) => `${ref} 的余额或额度已用完，请充值，或用 /model 换一个模型。`,
  forbidden: (ref) => `${ref} 拒绝了这个账号或地区的访问，请检查账号权限和代理，或用 /model 换一个模型。`,
  'unknown-model': (ref) => `服务商没有 ${ref} 这个模型，请用 /model 换一个，或在 VS Code 里运行“${SET_UP}”。`,
  'wrong-address': (ref) => `${ref} 的地址不是模型接口，请检查 wechat.providers 设置里的 baseUrl。`,
  'rate-limited': (ref) => `${ref} 正在限流，请过一会儿再发，或用 /model 换一个模型。`,
  'server-error': (ref) => `${ref} 的服务出了故障，请过一会儿再发，或用 /model 换一个模型。`,
  unreachable: (ref) => `连不上 ${ref}，请检查电脑的网络、代理和服务地址。`,
  'cut-off': (ref) => `${ref} 回答到一半连接断了，请再发一次。`,
  stalled: (ref) => `${ref} 长时间没有响应，请再发一次，或用 /model 换一个模型。`,
  'too-long': (ref) => `对话超出了 ${ref} 能处理的长度，请用 /new 开始新会话，或把消息写短一些。`,
  rejected: (ref, detail) => `${ref} 拒绝了这次请求（${detail}），请用 /new 开始新会话，或用 /model 换一个模型。`,
};

const en: typeof zh = {
  'no-model': () => `No model is set up yet; run "${SET_UP}" in VS Code on your computer.`,
  'unknown-provider': (ref) => `The provider of ${ref} is not in your settings; run "${SET_UP}" in VS Code to add it.`,
  'no-key': (ref) => `There is no key for ${ref}; run "${SET_UP}" in VS Code to enter one.`,
  'bad-key': (ref) => `The key for ${ref} is wrong or has expired; run "${SET_UP}" in VS Code to enter a new one.`,
  'no-consent': (ref) => `VS Code has not allowed the use of ${ref}; run "${SET_UP}" on your computer and allow it.`,
  'no-credit': (ref) => `${ref} is out of credit; top up the account, or pick another model with /model.`,
  forbidden: (ref) =>
    `${ref} refuses this account or region; check the account and your proxy, or pick another model with /model.`,
  'unknown-model': (ref) =>
    `The provider has no model ${ref}; pick another with /model, or run "${SET_UP}" in VS Code.`,
  'wrong-address': (ref) => `The address of ${ref} is not a model API; check its baseUrl in wechat.providers.`,
  'rate-limited': (ref) => `${ref} is getting too many requests; try again soon, or pick another model with /model.`,
  'server-error': (ref) => `The service behind ${ref} is failing; try again soon, or pick another model with /model.`,
  unreachable: (ref) => `${ref} cannot be reached; check the computer's network, its proxy and the service's address.`,
  'cut-off': (ref) => `The connection to ${ref} broke in the middle of the answer; send your message again.`,
  stalled: (ref) => `${ref} stopped responding; send your message again, or pick another model with /model.`,
  'too-long': (ref) => `The conversation is too long for ${ref}; start a new session with /new, or send less at once.`,
  rejected: (ref, detail) =>
    `${ref} refused the request (${detail}); start a new session with /new, or pick another model with /model.`,
};

export const phrases = { zh, en };
