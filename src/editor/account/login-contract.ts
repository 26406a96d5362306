/** What the login page draws, already in the editor's language. It holds no token. */
export interface LoginView {
  heading: string;
  detail?: string;
  warning?: string;
  /** A data: address. */
  qr?: { image: string; description: string };
  ownerCode?: string;
  pin?: { label: string; submit: string };
  isWaiting?: boolean;
  button?: { label: string; request: 'scanAgain' | 'setUpModel' | 'close' };
}

export interface LoginContract {
  state: LoginView;
  requests: {
    submitPin(pin: string): Promise<void>;
    scanAgain(): Promise<void>;
    setUpModel(): Promise<void>;
    close(): Promise<void>;
  };
}
