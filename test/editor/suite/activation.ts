import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { manifests } from '../../../src/editor/manifests.ts';

async function activate() {
  const extension = vscode.extensions.getExtension('wechat-bridge.wechat-bridge');
  assert.ok(extension);
  await extension.activate();
}

export const activationChecks = {
  async 'every declared command exists as soon as the extension is active'() {
    await activate();
    const registered = new Set(await vscode.commands.getCommands());
    const declared = manifests.flatMap(({ commands }) => commands.map(({ command }) => command));
    assert.deepEqual(
      declared.filter((command) => !registered.has(command)),
      [],
    );
  },

  async 'Pause and Resume write the user setting'() {
    await activate();
    const enabled = () => vscode.workspace.getConfiguration('wechat').get('enabled');
    await vscode.commands.executeCommand('wechat.pause');
    assert.equal(enabled(), false);
    await vscode.commands.executeCommand('wechat.resume');
    assert.equal(enabled(), true);
  },
};
