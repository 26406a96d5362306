export type Endpoint =
  | 'get_bot_qrcode'
  | 'get_qrcode_status'
  | 'getupdates'
  | 'sendmessage'
  | 'getconfig'
  | 'sendtyping'
  | 'getuploadurl'
  | 'notifystart'
  | 'notifystop'
  | 'upload'
  | 'download';

/** Only `lost-reply` lets the request take effect. The last two are meant for `upload` and `download`. */
export type Mishap = 'stall' | 'reset' | '403' | '5xx' | 'refuse' | 'lost-reply' | 'cdn-500' | 'cdn-no-header';

export type DuplicateKind = 'same-id' | 'new-id' | 'no-id';

/** Switches stay as set, also across a new scan. Faults of one inbound message are options of `phone.send`. */
export class Faults {
  /** Sends are answered `{"ret":0}` and never arrive. */
  silentDrop = false;
  /** Sends arrive, but are answered `{}`, with no id. */
  emptySuccess = false;
  /** Sends get an id, and arrive only at `sim.releaseHeld()`. */
  holdDelivery = false;
  /** `ret:-2` comes without `errmsg`. */
  bareRefusal = false;
  /** The window closes after 15 hours. */
  shortWindow = false;
  /** A dead token is reported in `ret`, not in `errcode`. */
  deadTokenAsRet = false;
  /** A send during a burst penalty starts it afresh. */
  penaltyGrows = false;
  /** A refused send uses up its `client_id`. */
  refusalBurnsClientId = false;
  /** Every inbound message comes twice. */
  duplicates: DuplicateKind | undefined;
  /** Every batch is handed out once more by the next poll. */
  replayBatches = false;
  /** The next status poll of a QR code answers this, once. */
  unknownQrStatus: string | undefined;
  /** `getuploadurl` gives `upload_param` in place of `upload_full_url`. */
  uploadParamOnly = false;
  /** Every request is reset and open polls get nothing, so that messages pile up. */
  down = false;
  /** Asked about each request that has no mishap queued. */
  decide: ((endpoint: Endpoint) => Mishap | undefined) | undefined;

  readonly #queued = new Map<Endpoint, { mishap: Mishap; times: number }[]>();

  /** Spoils the next requests to arrive; a poll that is already open is not among them (see `sim.endPolls`). */
  next(endpoint: Endpoint, mishap: Mishap, times = 1) {
    this.#queued.set(endpoint, [...(this.#queued.get(endpoint) ?? []), { mishap, times }]);
  }

  clear() {
    Object.assign(this, new Faults());
    this.#queued.clear();
  }

  take(endpoint: Endpoint): Mishap | undefined {
    if (this.down) return 'reset';
    const queue = this.#queued.get(endpoint);
    const first = queue?.[0];
    if (!first) return this.decide?.(endpoint);
    if (--first.times <= 0) queue.shift();
    return first.mishap;
  }
}
