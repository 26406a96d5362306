import * as z from 'zod';
import { setting } from '../setting.ts';

const ids = z.array(z.string().trim().min(1));

export const accessSettings = {
  allowFrom: setting(ids, [], {
    en: 'Ids of guests. A guest has a folder and a memory of their own, and no projects. Empty means nobody.',
    zh: '访客的 ID。访客有自己的文件夹和记忆，不能访问项目。留空表示没有访客。',
  }),
  admins: setting(ids, [], {
    en: 'Ids of admins, who can work in your projects and approve steps. The owner always is one.',
    zh: '管理员的 ID。管理员可以在你的项目中工作并批准操作。主人始终是管理员。',
  }),
  denyFrom: setting(ids, [], {
    en: 'Ids that are blocked, whatever the other lists say.',
    zh: '被屏蔽的 ID，优先于其他名单。',
  }),
};
