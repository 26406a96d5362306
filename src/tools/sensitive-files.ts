const SECRET_FOLDERS = new Set(['.ssh', '.gnupg', '.aws', '.azure', '.kube', '.docker', '.secrets']);
const SECRET_NAMES = [
  /^\.env([._-]|$)|\.env$|^\.envrc$|^\.dev\.vars$/,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate|tfstate\.backup)$/,
  /^id_(rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)/,
  /^[._](netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials)$/,
  /^\.?(credentials|secrets?)(\.(json|ya?ml|toml|ini|xml|txt|properties))?$/,
  /^(service[-_]?account|client_secret).*\.json$/,
];
const TEMPLATE_NAME = /^\.env.*\.(example|sample|template|dist)$/;

/** What editors, git, agents, CI and shells load and run without being told to. */
const CODE_RUNNING_FOLDERS = new Set(
  `.git .vscode .vscode-server .idea .devcontainer .husky .githooks .hooks git-hooks .github .circleci .claude .cursor
   .codex .gemini .qwen .opencode .agents .config .cargo .yarn .mvn .venv node_modules launchagents`.split(/\s+/),
);
const CODE_RUNNING_NAMES = [
  /^(agents|claude|gemini|qwen)(\.\w+)?\.md$|^\.cursorrules$|^\.mcp\.json$|^opencode\.jsonc?$/,
  /\.code-workspace$|^\.devcontainer\.json$|^\.gitlab-ci\.yml$/,
  /^\.git(config|modules|attributes)$|^\.pre-commit-config\.ya?ml$|^\.?lefthook.*\.(ya?ml|toml|json)$/,
  /^(pre|post)-(commit|push|merge|checkout|rebase|rewrite|receive)$|^(prepare-)?commit-msg$/,
  // With a HEAD file in it, git takes any folder for a repository and obeys the `config` beside it.
  /^head$/,
  /^\.(bashrc|bash_profile|bash_login|profile|zshrc|zshenv|zprofile|yarnrc|yarnrc\.yml|pnpmfile\.cjs)$|profile\.ps1$/,
  // Editor extensions execute these as soon as they are saved.
  /^(\.(eslint|prettier)rc|(eslint|prettier)\.config)\.[cm]?[jt]s$/,
];

/** Holds passwords or keys. The path is relative to the project, or absolute. */
export function isSecretFile(path: string): boolean {
  const parts = plainParts(path);
  const name = parts.at(-1) ?? '';
  if (parts.some((part) => SECRET_FOLDERS.has(part))) return true;
  // The addresses of remotes often hold a token.
  if (name === 'config' && parts.includes('.git')) return true;
  return !TEMPLATE_NAME.test(name) && SECRET_NAMES.some((pattern) => pattern.test(name));
}

/** Writing it can make another program run code. The path is relative to the project. */
export function runsCode(path: string): boolean {
  const parts = plainParts(path);
  const name = parts.at(-1) ?? '';
  return (
    parts.some((part) => CODE_RUNNING_FOLDERS.has(part)) || CODE_RUNNING_NAMES.some((pattern) => pattern.test(name))
  );
}

/** Each name as the most lenient file system reads it: `.ENV`, `.env.` and `.env::$DATA` can all open `.env`. */
function plainParts(path: string): string[] {
  return path
    .normalize('NFKC')
    .toUpperCase()
    .toLowerCase()
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .split(/[\\/]/)
    .map((part) => part.replace(/:.*/, '').replace(/(?<![. ])[. ]+$/, ''))
    .map((part) => part.replace(/^(git|env|vscode)~\d+$/, '.$1'));
}

/** Why Windows would not take this path for the ordinary file that it seems to name, if it would not. */
export function windowsNameProblem(path: string): string | undefined {
  if (/^[\\/]{2}[?.][\\/]/.test(path)) return 'Device paths are not supported. Use an ordinary path.';
  const odd = path
    .replace(/^[a-z]:[\\/]/i, '')
    .split(/[\\/]/)
    .filter((part) => part !== '.' && part !== '..')
    .find((part) => /:|[. ]$|^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i.test(part));
  return odd === undefined ? undefined : `"${odd}" is not an ordinary file name on Windows.`;
}
