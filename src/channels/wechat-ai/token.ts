import { readFile } from 'node:fs/promises';
import { parseEnv } from 'node:util';
import { type ChannelParts, NotDoneError } from '../optional/backend.ts';
import { findSecret } from '../optional/secrets.ts';

const VARIABLE = 'WECHAT_AI_MCP_TOKEN';
const FACTORY_TOKEN = 'wechat';

/** From SecretStorage, the environment or wechat-ai's own dotenv file, in that order. */
export async function findToken({ secrets, settings }: Pick<ChannelParts, 'secrets' | 'settings'>): Promise<string> {
  const file = settings.get('channels.wechatAi.envFile');
  const elsewhere = async (): Promise<string> => process.env[VARIABLE] || (file && (await readDotenv(file)));
  const token = await findSecret(secrets, ['wechat-ai', 'token'], elsewhere);
  if (token === FACTORY_TOKEN) throw new NotDoneError(`The factory token is always refused. Change ${VARIABLE}`);
  return token;
}

async function readDotenv(file: string): Promise<string> {
  const token = parseEnv(new TextDecoder().decode(await readFile(file)))[VARIABLE];
  if (!token) throw new NotDoneError(`${file} has no line that gives a token in ${VARIABLE}`);
  return token;
}
