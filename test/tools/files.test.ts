import { chmodSync, copyFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { DiskWorkspace } from '../../src/tools/disk-workspace.ts';
import { projectInstructions } from '../../src/tools/instructions.ts';
import { project } from './support.ts';

const CHINESE = '// 登录页的测试挂了，请修一下这个问题\r\nlet a = 1;\r\n';

describe('editing', () => {
  test.for([
    ['gbk', ''],
    ['utf8', ''],
    ['utf8', '\uFEFF'],
    ['utf16le', '\uFEFF'],
    ['utf16be', '\uFEFF'],
  ] as const)('keeps %s, its mark %j and CRLF', async ([encoding, bom]) => {
    const p = await project({ files: { 'a.ts': iconv.encode(bom + CHINESE, encoding) } });
    expect(await p.text('read_file', { path: 'a.ts' })).toBe(CHINESE.replaceAll('\r', ''));
    await p.call('edit_file', { path: 'a.ts', old_text: '问题\nlet a', new_text: '错误\n\nlet $&' });
    expect(p.bytes('a.ts')).toEqual(
      iconv.encode(bom + CHINESE.replace('问题\r\nlet a', () => '错误\r\n\r\nlet $&'), encoding),
    );
    await p.call('write_file', { path: 'a.ts', content: '你好\n' });
    expect(p.bytes('a.ts')).toEqual(iconv.encode(`${bom}你好\r\n`, encoding));
  });

  test.for(['plain', `${'the other one is in the house '.repeat(50)}café`])(
    'stays UTF-8 with little to go by',
    async (text) => {
      const p = await project({ files: { a: `${text}!` } });
      await p.call('edit_file', { path: 'a', old_text: '!', new_text: '你好' });
      expect(p.read('a')).toBe(`${text}你好`);
    },
  );

  test('leaves mixed line endings and permissions alone', async () => {
    const p = await project({ files: { a: 'a\r\nb\nc\r\nb\nd\n' } });
    chmodSync(join(p.folder, 'a'), 0o755);
    expect(await p.text('edit_file', { path: 'a', old_text: 'b', new_text: 'x' })).toContain('2 times');
    expect(await p.text('edit_file', { path: 'a', old_text: 'z', new_text: 'x' })).toContain('not in the file');
    await p.call('edit_file', { path: 'a', old_text: 'b', new_text: 'x', all: true });
    expect([p.read('a'), statSync(join(p.folder, 'a')).mode & 0o777]).toEqual(['a\r\nx\nc\r\nx\nd\n', 0o755]);
  });

  test('is refused after a lossy decode', async () => {
    const damaged = Buffer.concat([Buffer.from(CHINESE.repeat(5)), Buffer.from([0xff, 0x0a])]);
    const p = await project({ files: { a: damaged } });
    expect(await p.text('edit_file', { path: 'a', old_text: 'let', new_text: 'var', all: true })).toContain(
      'would damage',
    );
    expect(p.bytes('a')).toEqual(damaged);
  });

  test('unsaved work is seen and never overwritten', async () => {
    const workspace = new DiskWorkspace();
    const p = await project({ files: { a: 'saved' }, workspace });
    workspace.unsavedText = async () => 'typed';
    workspace.openFiles = async () => [{ path: join(p.folder, 'a'), unsaved: true }];
    expect(await p.text('read_file', { path: 'a' })).toContain('typed');
    expect(await p.text('search_files', { pattern: 'typed' })).toBe('a:1: typed');
    expect(await p.text('write_file', { path: 'a', content: 'x' })).toContain('unsaved changes');
    expect(p.read('a')).toBe('saved');
  });
});

describe('reading', () => {
  test('goes page by page, in large files and long lines too', async () => {
    const log = Array.from({ length: 100_000 }, (_, index) => `line ${index + 1}\n`).join('');
    const p = await project({ files: { log, min: `${'x'.repeat(24_000)}end`, bin: Buffer.from([1, 0, 2]) } });
    expect(await p.text('read_file', { path: 'log', line: 70_000, limit: 1 })).toBe(
      'line 70000\n\n[lines 70000-70000 of 100000; go on with line=70001]',
    );
    expect(await p.text('read_file', { path: 'min', line: 2 })).toBe('end\n[lines 2-2 of 2]');
    expect(await p.text('read_file', { path: 'bin' })).toContain('binary');
    expect(await p.text('read_file', { path: '.' })).toContain('folder');
    expect(await p.text('read_file', { path: 'gone' })).toBe('There is no file gone.');
  });

  test('gives PDF and docx as text', async () => {
    const pdf = `%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 99]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj
4 0 obj<</Length 37>>stream
BT /F 12 Tf 9 50 Td (Total: 42) Tj ET
endstream endobj
trailer<</Root 1 0 R>>`;
    const p = await project({ files: { 'a.PDF': pdf, 'bad.pdf': 'nonsense' } });
    copyFileSync('node_modules/mammoth/test/test-data/single-paragraph.docx', join(p.folder, 'a.docx'));
    expect(await p.text('read_file', { path: 'a.PDF' })).toBe('[page 1]\nTotal: 42');
    expect(await p.text('read_file', { path: 'a.docx' })).toContain('Walking on imported air');
    expect(await p.text('read_file', { path: 'bad.pdf' })).toContain('Invalid PDF');
  });

  test('sends a file under a display name', async () => {
    const p = await project({ files: { a: 'x' } });
    await p.call('send_file', { path: 'a', name: '报告.txt' });
    expect(p.user.received).toEqual([{ path: join(p.folder, 'a'), name: '报告.txt' }]);
  });

  test('AGENTS.md is bounded, and not read through a link that leaves the folder', async () => {
    const p = await project({ files: { 'AGENTS.md': `\uFEFF${'rule\r\n'.repeat(9000)}`, 'sub/a': '' } });
    expect(await projectInstructions(p.folder)).toMatch(/^(rule\n){3200}\n\[AGENTS.md goes on/);
    symlinkSync('../AGENTS.md', join(p.folder, 'sub/AGENTS.md'));
    expect(await projectInstructions(join(p.folder, 'sub'))).toBeUndefined();
  });

  test('the active editor shows no secret and nothing of other folders', async () => {
    const workspace = new DiskWorkspace();
    const p = await project({ workspace });
    for (const name of ['.env', '../other.ts', 'a.ts']) {
      const path = join(p.folder, name);
      workspace.activeFile = async () => ({ path, unsaved: false, startLine: 1, endLine: 2, selectedText: 'picked' });
      expect((await p.text('active_editor')).includes('picked')).toBe(name === 'a.ts');
    }
  });
});

describe('finding', () => {
  const files = {
    '.gitignore': '\uFEFFdist/\r\n*.log\r\n',
    'dist/out.js': 'needle',
    'node_modules/x/a.js': 'needle',
    'src/.gitignore': '!keep.log\n/made.ts',
    'src/a.ts': 'one\r\nNeedle\r\n',
    'src/b.tsx': iconv.encode(CHINESE, 'gbk'),
    'src/keep.log': '',
    'src/drop.log': 'needle',
    'src/made.ts': 'needle',
  };

  test('honours ignore files at every level', async () => {
    const p = await project({ files });
    expect(await p.text('list_files', { path: 'src' })).toBe('src/.gitignore\nsrc/a.ts\nsrc/b.tsx\nsrc/keep.log');
    expect(await p.text('list_files', { glob: '**/*.{ts,tsx}' })).toBe('src/a.ts\nsrc/b.tsx');
    expect(await p.text('search_files', { pattern: '^needle$' })).toBe('src/a.ts:2: Needle');
    expect(await p.text('search_files', { pattern: 'needle', path: 'dist' })).toBe('dist/out.js:1: needle');
    expect(await p.text('search_files', { pattern: '登录' })).toContain('src/b.tsx:1: // 登录页');
    expect(await p.text('search_files', { pattern: '(' })).toContain('Invalid regular expression');
  });

  test('a pattern that backtracks for ever is cut off', async () => {
    const p = await project({ files: { a: `${'a'.repeat(60)}!` } });
    const result = p.text('search_files', { pattern: '(a+)+$' });
    await expect.poll(() => p.clock.pendingTimers).toBe(1);
    expect(await p.text('search_files', { pattern: 'a!' })).toContain('a:1:');
    await p.clock.advance(30_000);
    expect(await result).toContain('took too long');
  });
});
