// The least that a bridge can do: it stores nothing, and has no instructions, tools or history.
import { randomUUID } from 'node:crypto';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';

const [baseUrl, token, modelUrl] = process.argv.slice(2);
const HEADERS = {
  authorization: `Bearer ${token}`,
  authorizationtype: 'ilink_bot_token',
  'x-wechat-uin': btoa('1'),
  'ilink-app-id': 'bot',
  'ilink-app-clientversion': '1',
};

function post(url, body, headers) {
  return new Promise((resolve, reject) => {
    const options = { method: 'POST', headers: { 'content-type': 'application/json', ...headers } };
    request(url, options, (response) => resolve(json(response)))
      .on('error', reject)
      .end(JSON.stringify(body));
  });
}

const call = (endpoint, body) =>
  post(`${baseUrl}/ilink/bot/${endpoint}`, { ...body, base_info: { channel_version: '2.4.9' } }, HEADERS);

async function ask(content) {
  const reply = await post(`${modelUrl}/chat/completions`, { model: 'chat', messages: [{ role: 'user', content }] });
  return reply.choices[0].message.content;
}

// A refused poll has no `msgs`, which ends the program.
for (;;) {
  for (const { from_user_id, context_token, item_list } of (await call('getupdates', {})).msgs) {
    const said = item_list[0].text_item.text;
    const items = [{ type: 1, text_item: { text: said.startsWith('/') ? 'OK' : await ask(said) } }];
    const msg = { to_user_id: from_user_id, client_id: randomUUID(), message_type: 2, context_token, item_list: items };
    await call('sendmessage', { msg });
  }
}
