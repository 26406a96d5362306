import { codeBlock } from '../../src/text/format.ts';
import type { ModelRequest } from '../simulators/model/request.ts';
import type { ScriptedCall, Step } from '../simulators/model/step.ts';

const NOTICE = '> 演示模型，按脚本作答。A scripted demo model, not an AI.';

const MENU = [
  '试试这些 Try these:',
  '',
  '- **read tea-shop** 或 **读 tea-shop**: goes to that project and reads its README.md',
  '- **write** 或 **写**: writes NOTES.md',
  '- **run** 或 **运行**: runs a command, once you approve it',
  '- **/help**: the chat commands',
].join('\n');

const CALLS: [RegExp, ScriptedCall][] = [
  [/\brun\b|运行/i, { name: 'run_command', args: { command: 'echo Hello from your computer' } }],
  [/\bwrite\b|写/i, { name: 'write_file', args: { path: 'NOTES.md', content: 'Written from the phone.\n' } }],
  [/\bread\b|读/i, { name: 'read_file', args: { path: 'README.md' } }],
];

/** Picks a tool by a keyword, and reports what the tool really returned. */
export function demoScript({ lastUserText, toolNames, toolResults }: ModelRequest): Step {
  const results = toolResults.map(({ name, text }) => `\`${name}\`:\n\n${codeBlock(text)}`);
  if (results.length > 0) return [NOTICE, ...results].join('\n\n');
  // Context may come before what the user wrote.
  const request = lastUserText.trim().split('\n').at(-1) ?? '';
  const call = CALLS.find(([keyword]) => keyword.test(request))?.[1];
  if (!call) return `${NOTICE}\n\n${MENU}`;
  if (toolNames.includes(call.name)) return { toolCalls: [call] };
  return `${NOTICE}\n\n这个会话没有 \`${call.name}\`，请先切换到一个项目。This session lacks that tool: switch to a project first.`;
}
