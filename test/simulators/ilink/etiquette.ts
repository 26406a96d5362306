import type { Exchange } from '../loopback.ts';
import type { RequestBody } from './wire.ts';

const PLUGIN_VERSION = /^(1\.0|2\.[0-4]|3\.0)\.\d+/;

/** Mistakes that the real service may let pass today and punish tomorrow. */
export function* apiViolations({ request: { headers, method } }: Exchange, body: RequestBody, isLogin: boolean) {
  if (headers['ilink-app-id'] !== 'bot') yield 'iLink-App-Id is missing or not "bot"';
  if (!/^\d+$/.test(String(headers['ilink-app-clientversion'])))
    yield 'iLink-App-ClientVersion is missing or no number';
  if (headers['transfer-encoding']) yield 'the body is chunked';
  if (method === 'POST' && !headers['content-type']?.startsWith('application/json'))
    yield 'the body is not labelled JSON';
  const version = body.base_info?.channel_version;
  if (!isLogin && !PLUGIN_VERSION.test(version ?? '')) yield `channel_version ${version} is no plugin version`;
}

export function* cdnViolations({ request: { headers, rawHeaders }, url }: Exchange, tokens: Iterable<string>) {
  const exposed = [...rawHeaders, ...url.searchParams.values()].join('\n');
  if (headers.authorization || [...tokens].some((token) => exposed.includes(token)))
    yield 'a bot token went to the CDN';
  if (headers['transfer-encoding']) yield 'the body is chunked';
}

/** Undefined unless all three headers of authentication are in order. */
export function bearerToken({ request: { headers } }: Exchange) {
  const uin = Buffer.from(String(headers['x-wechat-uin'] ?? ''), 'base64').toString();
  if (headers.authorizationtype !== 'ilink_bot_token' || !/^\d{1,10}$/.test(uin)) return undefined;
  return /^Bearer (.+)$/.exec(headers.authorization ?? '')?.[1];
}
