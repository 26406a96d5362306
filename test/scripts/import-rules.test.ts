import { expect, it } from 'vitest';
import { importViolations } from '../../scripts/import-rules.ts';

it.each([
  ['text/a.ts', "import type { B } from '../bridge/b.ts';"],
  ['text/a.ts', "export {\n  b,\n} from '../bridge/b.ts';"],
  ['text/deep/a.ts', "await import('../../net/b.ts');"],
  ['memory/a.ts', "import '../routing/b.ts';"],
  ['bridge/a.ts', "import type * as vscode from 'vscode';"],
  ['editor/a.ts', "import { b } from '../../test/b.ts';"],
  ['unknown/a.ts', ''],
])('refuses in %s: %j', (path, source) => expect(importViolations(path, source)).toHaveLength(1));

it.each([
  ['extension.ts', "import 'vscode'; import './editor/b.ts';"],
  ['bridge/deep/a.ts', "import '../b.ts'; import '../../base/b.ts'; import 'zod';"],
])('allows in %s: %j', (path, source) => expect(importViolations(path, source)).toEqual([]));
