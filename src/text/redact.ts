const MASK = '[redacted]';

const KEY_HEADER = '-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----';
const KEY_BODY = '[^]*?(?:-----END [A-Z ]{1,50}-----|$)';
const PRIVATE_KEY = new RegExp(KEY_HEADER + KEY_BODY, 'g');
/** Code that reads keys names the header too, but no Base64 follows it. */
const PRIVATE_KEY_IN_CODE = new RegExp(`${KEY_HEADER}(?=(?:(?!-----)[^]){0,200}?[A-Za-z0-9+/]{40})${KEY_BODY}`, 'g');

/** Every pattern starts at a fixed word or the start of a run, so that no stretch of text is scanned many times. */
const SELF_EVIDENT_SECRETS = [
  /(?<![\w-])(?:[sr]k[-_](?=[\w-]{0,80}[\dA-Z])|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|AIza|tvly-)[\w-]{16,}/g,
  /\b(?:(?:npm|hf|gsk)_[A-Za-z\d]{30,}|(?:AKIA|ASIA)[A-Z\d]{16}\b|(?:LTAI|AKID)[A-Za-z\d]{12,})/g,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  // GLM keys, Telegram bot tokens and iLink bot tokens.
  /\b[\da-f]{32}\.[A-Za-z\d]{16}\b|(?<!\d)\d{8,10}:[\w-]{35}(?![\w-])|(?<![\w-])[\w-]+@im\.bot:[\w+/=-]{8,}/g,
];

const SECRET_NAME = String.raw`(?:pass(?:word|wd|phrase|code)|pwd|secret|token|(?:api|access|secret|private|aes)[ _-]?key|\bpin|密码|口令|密钥|秘钥|私钥|令牌|验证码|授权码)`;
const VALUE = String.raw`"[^"\n]{1,200}"|'[^'\n]{1,200}'|“[^“”\n]{1,200}”|[!#-&(-~０-９Ａ-Ｚａ-ｚ](?:(?!&\w{1,30}=)[!#-&(-+\--~０-９Ａ-Ｚａ-ｚ]){2,4096}`;
const ASSIGNED = String.raw`["']?[ \t]{0,8}[:=：＝]`;
const SPOKEN = String.raw`(?: (?:for|of)(?: [\w.@-]{1,30}){1,3})? (?:is|was|to)\b:?|[ ]?(?:就?是|为|改成|改为|设为|设成|设置为)[:：]?|[ ]|(?<=[\u4e00-\u9fff])`;

const NAMED_VALUE = new RegExp(String.raw`(${SECRET_NAME}(?:(${ASSIGNED})|${SPOKEN})[ \t]{0,8})(${VALUE})`, 'gi');
const DESCRIPTION =
  /^(?:not|the|too|very|now|still|also|just|only|always|never|wrong|right|correct|incorrect|valid|invalid|weak|strong|empty|blank|long|short|safe|secure|optional|set|sent|kept|shown|hidden|known|unknown|same|for|being|what|your|under|inside|\w+(?:ed|ing|ly))$/i;
const URL_PASSWORD = /(:\/\/[^\s:/@]*:)[^\s/]+(?=@)/g;
const AUTHORIZATION =
  /(\bBearer +(?=[\w.~+/@:-]{0,40}\d)|\bAuthorization["']?: *["']?(?:Bearer|Basic|Token) +)[\w.~+/=@:-]{8,}/gi;
const COOKIE = /(\bCookie: *)[\w.-]+=[^\n]+/gi;
const PHONE_NUMBER =
  /(?<![\w.+-])(?:(?:\+?86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}|\+[1-9](?:[ ()-]{0,2}\d){8,13}|(?:\(\d{3}\) ?|\d{3}-)\d{3}-\d{4}|0\d{2,3}-\d{7,8})(?!\w)/g;

/** `: 'text'` in `shown ? 'password' : 'text'` assigns nothing. */
const KEY_COLON = String.raw`(?<!\? ?["']?[\w.]{1,40}["']? ?):`;
const CODE_ASSIGNED = String.raw`["']?\]?[ \t]{0,40}(?:(?:: ?[\w&|? ]{1,30})?=|:=|=>|${KEY_COLON})[ \t]{0,40}`;
/** The quote in `'token: ' + token` ends a string instead of starting one. */
const AFTER_STRING = String.raw` ?[+.%] |\+[\w.]{1,40}\+|, |\)[;.,\s]`;
const NAMED_LITERAL = new RegExp(
  String.raw`(${SECRET_NAME}${CODE_ASSIGNED}[bru@]?)(["'\x60])(?!${AFTER_STRING})((?:\\.|(?!\2)[^\\\n]){1,4096})\2`,
  'gi',
);
/** Stands for a secret that is kept elsewhere. */
const PLACEHOLDER = /^(?:\$\{[\w.]+\}|\$[A-Z_]+|\{[\w.]*\}|\$?\{\{[\w. ]+\}\}|%s)$/;

/** The text with its secrets and phone numbers masked. */
export function redact(text: string): string {
  return maskSecrets(text).replace(PHONE_NUMBER, MASK);
}

/** A phone number is private, but it is no secret. */
export function containsSecret(text: string): boolean {
  return maskSecrets(text) !== text;
}

/** Source code or a diff with its written-out secrets masked. Names, calls and numbers stay, so that it can be reviewed. */
export function redactCode(text: string): string {
  return maskSelfEvident(text.replace(PRIVATE_KEY_IN_CODE, MASK))
    .replace(AUTHORIZATION, `$1${MASK}`)
    .replace(URL_PASSWORD, (whole, label: string) =>
      PLACEHOLDER.test(whole.slice(label.length)) ? whole : label + MASK,
    )
    .replace(NAMED_LITERAL, (whole, label: string, quote: string, value: string) =>
      PLACEHOLDER.test(value) || (quote === '`' && value.includes('${')) ? whole : label + quote + MASK + quote,
    );
}

function maskSelfEvident(text: string): string {
  return SELF_EVIDENT_SECRETS.reduce((masked, pattern) => masked.replace(pattern, MASK), text);
}

function maskSecrets(text: string): string {
  let masked = maskSelfEvident(text.replace(PRIVATE_KEY, MASK));
  for (const pattern of [URL_PASSWORD, AUTHORIZATION, COOKIE]) masked = masked.replace(pattern, `$1${MASK}`);
  return masked.replace(NAMED_VALUE, (whole, label: string, assignment: string | undefined, value: string) => {
    if (!isSecretValue(label, value, assignment !== undefined)) return whole;
    const quote = /^["']/.exec(value)?.[0] ?? '';
    return label + quote + MASK + quote;
  });
}

/** Tells "the password is hunter2" from "the password is wrong", and `token=abc` from `token: string`. */
function isSecretValue(label: string, value: string, isAssigned: boolean): boolean {
  const bare = value.normalize('NFKC').replace(/^["'“]|["'”.;:!?)]$/g, '');
  if (
    /^(?:\[redacted\]|(?:string|number|boolean|null|undefined|true|false|none)$|\$\{|\$[A-Z_]+$|process\.env)/.test(
      bare,
    )
  ) {
    return false;
  }
  if (isAssigned || /^["'“]/.test(value)) return true;
  const isPassword = /^(?:p|密码|口令|验证码)/i.test(label);
  if (/[\d@#$%^&*!]/.test(bare)) return bare.length >= (isPassword ? 4 : 8);
  // A Latin word is a value in a Chinese sentence; in an English one, only if it does not describe the password.
  return isPassword && (/[是为成]/.test(label) || (/ is\b/.test(label) && !DESCRIPTION.test(bare)));
}
