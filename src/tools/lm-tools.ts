/** The tools that other extensions register with VS Code. */
export type EditorLmTools = object;
