interface EditorHints {
  openFiles: string[];
  symbols: string[];
}

/** An open project, as routing sees it. */
export interface RoutedProject {
  id: string;
  name: string;
  folder: string;
  editorHints(): Promise<EditorHints>;
  /** The text of the latest turns, oldest first. */
  recentTurns(): Promise<string[]>;
}
