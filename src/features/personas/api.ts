export interface PersonaView {
  /** The value of `wechat.persona`. */
  id: string;
  name: string;
  emoji: string;
  summary: string;
  /** Its Markdown file; a built-in persona has none. */
  path: string | undefined;
}

export interface PersonasApi {
  /** The built-in ones, named in `wechat.language`, and then the user's. */
  list(): Promise<PersonaView[]>;
  /** Writes a Markdown file to start from, and returns its path. */
  create(name: string): Promise<string>;
  /** Copies a Markdown persona, or runs a LingShu module once in a separate process and keeps it as Markdown. */
  import(path: string): Promise<PersonaView>;
  /** `own` is the chat's override, and `effective` what applies. */
  ofChat(contactId: string): Promise<{ own: string | undefined; effective: string }>;
  /** `undefined` goes back to `wechat.persona`. */
  choose(contactId: string, personaId: string | undefined): Promise<void>;
}
