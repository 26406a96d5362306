import * as z from 'zod';
import { secureAddress } from '../address.ts';
import { setting } from '../setting.ts';

export const ilinkSettings = {
  'ilink.baseUrl': setting(secureAddress, 'https://ilinkai.weixin.qq.com', {
    en: "The address of WeChat's bot service. HTTPS, or plain HTTP on this computer only.",
    zh: '微信机器人服务的地址。须为 HTTPS，仅本机地址可用 HTTP。',
  }),
  'ilink.cdnBaseUrl': setting(secureAddress, 'https://novac2c.cdn.weixin.qq.com/c2c', {
    en: "The address of WeChat's file service. HTTPS, or plain HTTP on this computer only.",
    zh: '微信文件服务的地址。须为 HTTPS，仅本机地址可用 HTTP。',
  }),
  'ilink.useProxy': setting(z.boolean(), true, {
    en: 'Send and receive messages through the proxy, if you have one. Turn it off to reach WeChat directly.',
    zh: '如已配置代理，则通过代理收发消息。关闭后直接连接微信。',
  }),
  'ilink.cdnUseProxy': setting(z.boolean(), true, {
    en: 'Transfer pictures and files through the proxy, if you have one. Turn it off if transfers time out.',
    zh: '如已配置代理，则通过代理传输图片和文件。传输超时时可关闭。',
  }),
};
