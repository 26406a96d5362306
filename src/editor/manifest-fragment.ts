import type { Bilingual } from '../base/language.ts';

/** A feature's part of package.json. `npm run manifest` joins the parts in plain Node, so none may import `vscode`. */
export interface ManifestFragment {
  commands: CommandEntry[];
  /** `initialSize` is a share of the sidebar's height. */
  views?: { id: string; name: Bilingual; initialSize: number }[];
  /** Languages of the feature's own documents, each with the editor settings that it needs. */
  languages?: { id: string; settings: Record<string, unknown> }[];
  /** Shown in a view that is empty. */
  viewsWelcome?: { view: string; when: string; contents: Bilingual }[];
  /** Any other contribution point that is a list, as in package.json, except that each `{ en, zh }` in it is localised. */
  contributes?: Record<string, object[]>;
}

export interface CommandEntry {
  command: string;
  /** The palette puts "WeChat: " before it. */
  title: Bilingual;
  icon?: string;
  /** When the palette offers it; always, if left out. A command that acts on a tree node says `'false'`. */
  palette?: string;
  menus?: { menu: string; when: string; group: string }[];
}

/** A place in the context menu of the tree nodes whose `contextValue` matches, or on the node for the group `inline`. */
export function onNode(contextValue: RegExp, group: string): NonNullable<CommandEntry['menus']>[number] {
  return { menu: 'view/item/context', when: `view =~ /^wechat\\./ && viewItem =~ ${String(contextValue)}`, group };
}
