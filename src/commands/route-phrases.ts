import type { Verdict } from '../routing/decide.ts';

const zh: Record<Verdict['reason'], string> = {
  off: '自动路由已关闭（wechat.router.mode）',
  pinned: '/stay 已开启',
  'manual-switch': '你刚刚手动切换过',
  'no-match': '没有项目的得分够高',
  'already-there': '已经在得分最高的项目里',
  'small-talk': '这不像是工作',
  'no-clear-lead': '别的项目没有明显领先',
  failed: '路由出错了，详见日志',
  'clear-lead': '有一个项目明显领先',
  'close-call': '前两个项目的得分接近',
  'ask-mode': '已设为每次先询问（wechat.router.mode）',
  'other-project-leads': '另一个项目明显领先',
};

const en: typeof zh = {
  off: 'routing is off (wechat.router.mode)',
  pinned: '/stay is on',
  'manual-switch': 'you have just switched by hand',
  'no-match': 'no project scores high enough',
  'already-there': 'you are in the top project already',
  'small-talk': 'it does not read like work',
  'no-clear-lead': 'no other project is clearly ahead',
  failed: 'routing failed, and the log says why',
  'clear-lead': 'one project is clearly ahead',
  'close-call': 'the top two are close',
  'ask-mode': 'it is set to ask first (wechat.router.mode)',
  'other-project-leads': 'another project is clearly ahead',
};

export const reasons = { zh, en };
