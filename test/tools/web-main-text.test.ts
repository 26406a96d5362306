import { expect, test } from 'vitest';
import { mainText } from '../../src/tools/web/main-text.ts';

test("an official account's article is read although it starts hidden, and other hidden text is not", () => {
  const body = '<p>这是公众号的正文，讲了很多有意思的事情。</p>'.repeat(30);
  const text = mainText(`<div id="js_content" style="visibility: hidden; opacity: 0;">${body}
    <p style="display: none">藏起来的话</p></div><div>微信扫一扫</div>`);
  expect(text).toContain('这是公众号的正文');
  expect(text).not.toContain('藏起来的话');
});
