/** The abort reason when the bridge closes. An agent then writes nothing more, so its turn resumes as after a crash. */
export class ShutdownError extends Error {
  override readonly name = 'ShutdownError';

  constructor() {
    super('The bridge is shutting down');
  }
}
