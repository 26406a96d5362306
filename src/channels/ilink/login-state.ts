/** Where a login stands. Plain JSON without secrets, fit for a webview. */
export type LoginState =
  | { step: 'starting' }
  /** `qrText` is to be drawn as a QR code; `renewed` says why the code before it ended. */
  | { step: 'waiting'; qrText: string; renewed?: 'expired' | 'blocked' }
  | { step: 'scanned' }
  | { step: 'needs-pin'; wrong: boolean }
  | { step: 'checking-pin' }
  | LoginEnd;

export type LoginEnd =
  | { step: 'confirmed' }
  /** The phone is bound to an account that is stored already. */
  | { step: 'already-bound' }
  /** The last code ran out. */
  | { step: 'expired' }
  /** The last code had too many wrong PINs. */
  | { step: 'blocked' }
  | { step: 'cancelled' }
  | { step: 'failed'; cause: string };
