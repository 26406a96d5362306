import { type ComponentChildren, h, type JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { blockTokens, inlineTokens, isNestedTooDeeply, type Node, toTree } from '../../src/text/markdown.ts';

const PLAIN_TAGS = /^(?:p|ul|li|blockquote|strong|em|s|table|thead|tbody|tr|th|td)$/;

/** Built from elements and text nodes, never from HTML. A link or picture shows its address and leads nowhere. */
export function Markdown({ text }: { text: string }): JSX.Element {
  return useMemo(() => {
    const tokens = blockTokens(text);
    if (isNestedTooDeeply(tokens)) return <p class="verbatim">{text}</p>;
    return <div class="markdown">{toTree(tokens).map(render)}</div>;
  }, [text]);
}

function render({ token, children }: Node): ComponentChildren {
  const inner = children.map(render);
  switch (token.type) {
    case 'inline':
      return toTree(inlineTokens(token.content)).map(render);
    case 'fence':
    case 'code_block':
      return <pre>{token.content}</pre>;
    case 'code_inline':
      return <code>{token.content}</code>;
    case 'softbreak':
    case 'hardbreak':
      return <br />;
    case 'hr':
      return <hr />;
    case 'heading_open':
      return <h4>{inner}</h4>;
    case 'ordered_list_open':
      return <ol start={Number(token.attrGet('start') ?? 1)}>{inner}</ol>;
    case 'link_open':
      return token.markup === 'autolink' ? inner : ['[', inner, `](${token.attrGet('href')})`];
    case 'image':
      return `![${token.content}](${token.attrGet('src')})`;
    default:
      return PLAIN_TAGS.test(token.tag) ? h(token.tag, null, inner) : [token.content, inner];
  }
}
