/** Messages and answers carry numbers, by which they are followed from phone to model and back. */

export const messageMark = (id: number) => `msg${id}x`;

export const messagesIn = (text: string) => [...new Set([...text.matchAll(/msg(\d+)x/g)].map(([, id]) => Number(id)))];

/** An answer is named after the last message it covers. Its last paragraph lists them all. */
export function paragraphMark(covers: number[], paragraph: number, paragraphs: number) {
  return `ans${covers.at(-1)}p${paragraph}${paragraph === paragraphs ? `for${covers.join('and')}` : ''}x`;
}

export function paragraphsIn(text: string) {
  return [...text.matchAll(/ans(\d+)p(\d+)(?:for([\dand]+))?x/g)].map(([, answer, paragraph, covers]) => ({
    answer: Number(answer),
    paragraph: Number(paragraph),
    covers: covers?.split('and').map(Number),
  }));
}
