import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import iconv from 'iconv-lite';
import type { ScriptedCall } from '../../simulators/model/step.ts';
import { SharedClock } from '../../support/window-process-clock.ts';
import { openAtRest } from '../bridge.ts';
import { rounded, Table } from '../figures.ts';
import { Inputs } from '../inputs.ts';
import type { Run } from '../section.ts';
import { ANSWER, PATIENCE, type Stage, startStage } from '../stage.ts';
import { seedProfile, seedProject, SIZES } from './seed.ts';
import { Stalls } from './stalls.ts';
import { timeTool } from './tool-call.ts';

const FILES: Record<string, number> = { new: 100, 'a year': 10_000, 'ten times that': 100_000 };
const ROUNDS = 3;
const LARGE_FILE_BYTES = 50e6;
const GBK_BYTES = 2e6;
const NEEDLE = 'needle_in_the_haystack';

/** Each call, and words that its result holds only if it worked. */
function toolCalls(siteUrl: string, inputs: Inputs): Record<string, (round: number) => [ScriptedCall, RegExp]> {
  const call = (name: string, args: object, proof: RegExp): [ScriptedCall, RegExp] => [{ name, args }, proof];
  const edit = (path: string, round: number) =>
    call('edit_file', { path, old_text: `step ${round};`, new_text: `step ${round + 1};` }, /^Changed/);
  return {
    read_file: () => call('read_file', { path: 'README.md' }, /# \w+/),
    write_file: (round) => call('write_file', { path: `new${round}.ts`, content: inputs.code(100) }, /^Created/),
    edit_file: (round) => edit('small.txt', round),
    'edit_file, 2 MB of GBK': (round) => edit('gbk.txt', round),
    list_files: () => call('list_files', {}, /README\.md/),
    'list_files, a rare name': () => call('list_files', { glob: 'needle.*' }, /needle\.ts/),
    'search_files, one match': () => call('search_files', { pattern: NEEDLE }, /needle\.ts:1/),
    run_command: () => call('run_command', { command: 'echo ready' }, /ready/),
    remember: () => call('remember', { text: `港口 ${inputs.sentence()}` }, /^Stored/),
    recall: () => call('recall', { query: '港口' }, /港口/),
    web_search: () => call('web_search', { query: inputs.name() }, /Harbour/),
    fetch_url: () => call('fetch_url', { url: `${siteUrl}/page?${inputs.name()}` }, /ferries/),
  };
}

async function receiveFile(stage: Stage, name: string, bytes: Buffer) {
  await stage.pause();
  const { at } = stage.phone.sendFile(name, bytes);
  stage.phone.send('Keep this file');
  await stage.phone.sees(ANSWER, PATIENCE);
  if (!stage.turns[0]!.raw.includes(name)) throw new Error('The model was not told of the file.');
  return stage.turns[0]!.at - at;
}

async function sendFile(stage: Stage, bytes: Buffer) {
  await stage.pause();
  stage.steps.push({ toolCalls: [{ name: 'send_file', args: { path: 'large.bin' } }] });
  await stage.chat('Send me the file');
  const file = await stage.phone.sees('large.bin', PATIENCE);
  if (!file.bytes?.equals(bytes)) throw new Error('The file arrived damaged.');
  return file.at - stage.turns[0]!.finishedAt!;
}

function seedFolder(folder: string, files: number, inputs: Inputs) {
  seedProject(folder, files, inputs);
  const line = `${inputs.sentence(20)}\r\n`;
  const gbk = iconv.encode(`${line.repeat(GBK_BYTES / iconv.encode(line, 'gbk').length)}step 0;`, 'gbk');
  writeFileSync(join(folder, 'gbk.txt'), gbk);
  writeFileSync(join(folder, 'small.txt'), `${inputs.code(100)}step 0;`);
  writeFileSync(join(folder, 'src', 'part0', 'needle.ts'), NEEDLE);
  return folder;
}

export async function measureTools({ folder, program, seed }: Run) {
  const [table, stalls, inputs] = [new Table('Tools'), new Stalls(program, folder), new Inputs(seed)];
  for (const [column, size] of Object.entries(SIZES)) {
    const files = FILES[column]!;
    table.set('files in the project', column, rounded(files));
    const project = seedFolder(join(folder, `project${files}`), files, inputs);
    const clock = new SharedClock();
    const stage = await startStage(clock);
    const home = join(folder, `home${files}`);
    const { bridge, projects } = await seedProfile(
      stage,
      { program: stalls.program, folder: home, clock },
      size,
      inputs,
    );
    const window = await openAtRest(stage, bridge, stalls, inputs, [...projects, project]);
    await stage.command(`/project ${basename(project)}`, basename(project));
    await stage.command('/stay 2');
    await window.api.projects.setMode(project, 'full-auto');

    const row = stalls.rowsOf(table, column);
    for (const [name, make] of Object.entries(toolCalls(stage.site.url, inputs))) {
      await row(name, ROUNDS, (round) => timeTool(stage, make(round)));
    }
    const bytes = randomBytes(LARGE_FILE_BYTES);
    writeFileSync(join(project, 'large.bin'), bytes);
    await row('50 MB from the phone to the model', ROUNDS, (round) => receiveFile(stage, `upload${round}.bin`, bytes));
    await row('50 MB from send_file to the phone', ROUNDS, () => sendFile(stage, bytes));
    await window.close();
    await stage.close();
    stalls.report(table, column);
  }
  table.print();
}
