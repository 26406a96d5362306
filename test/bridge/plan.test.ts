import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { phrases } from '../../src/bridge/outbox/phrases.ts';
import { planLetter } from '../../src/bridge/outbox/plan.ts';

test('a letter fits its slots and lengths, with room for the last slot’s hint, and loses no word', async () => {
  const layouts = fc.record({
    style: fc.constantFrom('markdown' as const, 'plain' as const),
    maxChars: fc.integer({ min: 300, max: 4000 }),
    slots: fc.integer({ min: 2, max: 10 }),
    canSendFiles: fc.constant(true),
    language: fc.constantFrom('zh' as const, 'en' as const),
  });
  const property = fc.property(fc.integer({ min: 1, max: 3000 }), layouts, (count, layout) => {
    const markdown = Array.from({ length: count }, (_, index) => `w${index}${index % 40 === 39 ? '.\n\n' : ' '}`).join(
      '',
    );
    const planned = planLetter({ markdown, header: '[shop]', footer: '— model' }, layout);
    const texts = planned.flatMap((part) => (part.kind === 'text' ? [part.text] : []));
    const file = planned.find((part) => part.kind === 'document');
    expect(planned.length).toBeLessThanOrEqual(layout.slots);
    for (const text of texts)
      expect(`${text}\n\n${phrases[layout.language].lastSlot}`.length).toBeLessThanOrEqual(layout.maxChars);
    expect([...texts, ...(file?.rest ?? [])].join(' ').match(/w\d+/g)).toEqual(markdown.match(/w\d+/g));
    expect(file?.text ?? markdown).toBe(markdown);
  });
  await fc.assert(property, { seed: 11, numRuns: 60 });
});
