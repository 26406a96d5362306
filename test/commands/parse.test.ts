import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCommand } from '../../src/commands/parse.ts';
import { commands } from '../../src/commands/table.ts';

const fullWidth = (text: string) => text.replace(/[!-~]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) + 0xfee0));

test('no two commands share a name or an alias', () => {
  const names = commands.flatMap(({ name, aliases }) => [name, ...aliases]);
  expect(names).toEqual([...new Set(names)]);
});

test('every name works as a phone types it, and the argument is never altered', async () => {
  const typed = fc.constantFrom(
    fullWidth,
    (text: string) => text.toUpperCase(),
    (text: string) => `\u200b ${text}`,
  );
  const argument = fc.stringMatching(/^([a-zA-Z０-９中文][a-z /０-９中文]{0,12}[a-z])?$/);
  const ending = fc.constantFrom('', '。', ' ', '\n');
  const property = fc.property(
    fc.constantFrom(...commands.filter(({ usage }) => usage)),
    fc.nat(),
    typed,
    argument,
    ending,
    (command, pick, type, words, end) => {
      const names = [command.name, ...command.aliases];
      const line = `${type(`/${names[pick % names.length]}`)}${words && `\u3000${words}`}${end}`;
      expect(parseCommand(line, commands)).toEqual({ kind: 'command', command, argument: words });
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 500 });
});

test.for([
  '/etc/hosts 是什么',
  '/home/me/app',
  '/tmp 满了',
  '/usr',
  '/node 怎么升级',
  '/home 目录满了',
  '/new.txt',
  '// note',
  '、还有呢',
  'status',
  '/',
])('%s is text', (text) => {
  expect(parseCommand(text, commands)).toEqual({ kind: 'text' });
});

test.for([
  ['/停止，', 'stop', ''],
  ['/stop 吧', 'stop', ''],
  ['/项目shop', 'project', 'shop'],
  ['/project【my shop】', 'project', 'my shop'],
])('%s is /%s', ([text, name, argument]) => {
  expect(parseCommand(text!, commands)).toMatchObject({ kind: 'command', command: { name }, argument });
});
