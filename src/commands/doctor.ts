import { joinBlocks } from '../bridge/outbox/plan.ts';
import { selfTest } from '../features/doctor/self-test.ts';
import type { Command } from './command.ts';

const MARKS = { passed: '✓', failed: '✗', skipped: '–' };

export const doctorCommands: Command[] = [
  {
    name: 'doctor',
    aliases: ['自检'],
    usage: { en: '[text]', zh: '[文字]' },
    summary: { en: 'runs a self-test', zh: '逐步自检，指出哪一步有问题' },
    async run(context) {
      const { language, contact, argument } = context;
      const { verdict, steps } = await selfTest(context, { language, contact, text: argument });
      const lines = steps.map(({ name, outcome, detail }) => `- ${MARKS[outcome]} **${name}** ${detail}`);
      return { text: joinBlocks(verdict, lines.join('\n')) };
    },
  },
];
