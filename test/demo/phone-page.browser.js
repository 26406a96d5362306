const byId = (id) => document.getElementById(id);
const create = (tag, properties) => Object.assign(document.createElement(tag), properties);
const scrollDown = () => byId('chat').scrollTo(0, byId('chat').scrollHeight);
let quoteId = '';

async function post(path, body) {
  const problem = await fetch(path, { method: 'POST', body }).then(
    (response) => response.text(),
    () => 'The demo has stopped.',
  );
  Object.assign(byId('problem'), { textContent: problem, hidden: !problem });
  return !problem;
}

function quote(bubble) {
  quoteId = bubble?.id ?? '';
  byId('quote').hidden = !bubble;
  byId('quoted').textContent = bubble ? bubble.text || bubble.fileName || bubble.kind : '';
  byId('text').focus();
}

function contentOf({ id, kind, text, fileName = kind, size, broken }) {
  if (broken) return `This ${kind} cannot be opened.`;
  if (size === undefined) return text;
  if (kind === 'image') return create('img', { src: `media/${id}`, alt: 'Picture', onload: scrollDown });
  const textContent = `${fileName} (${Math.ceil(size / 1024)} KB)`;
  return create('a', { href: `media/${id}`, download: fileName, textContent });
}

function show(bubble) {
  const row = create('div', { className: `row ${bubble.from}` });
  row.appendChild(create('div', { className: 'bubble' })).append(contentOf(bubble));
  row.append(create('button', { className: 'quote', textContent: 'Quote', onclick: () => quote(bubble) }));
  byId('chat').append(row);
}

const events = new EventSource('events');
events.addEventListener('error', () => (byId('status').textContent = 'The demo has stopped.'));
events.addEventListener('message', ({ data }) => {
  const { bound, pin, typing, sendsLeft, from, bubbles } = JSON.parse(data);
  byId('title').textContent = typing ? 'Typing…' : 'ClawBot';
  byId('status').textContent = bound ? `Sends left for the bot: ${sendsLeft}` : 'Run “WeChat: Log In”, then scan.';
  byId('scan').classList.toggle('primary', !bound);
  byId('pin').hidden = !pin;
  byId('digits').textContent = pin ?? '';
  byId('controls').disabled = !bound;
  if (from === 0) byId('chat').replaceChildren();
  bubbles.forEach(show);
  if (bubbles.length > 0) scrollDown();
});

byId('scan').addEventListener('click', () => post('scan'));
byId('unquote').addEventListener('click', () => quote());
byId('attach').addEventListener('click', () => byId('files').click());
byId('files').addEventListener('change', async ({ target }) => {
  for (const file of target.files) await post(`file?name=${encodeURIComponent(file.name)}`, file);
  target.value = '';
});
byId('text').addEventListener('keydown', (event) => {
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  byId('composer').requestSubmit();
});
byId('composer').addEventListener('submit', async (event) => {
  event.preventDefault();
  const [text, path] = [byId('text').value, `text?quote=${quoteId}`];
  if (!text.trim()) return;
  byId('text').value = '';
  quote();
  if (!(await post(path, text))) byId('text').value ||= text;
});
