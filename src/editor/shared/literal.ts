/** A notification is cut after 1,000 characters, and few read that far. */
const MAX_NOTIFIED_CHARS = 200;

/** Notifications and input boxes turn `[label](command:…)` into a link that runs the command. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', '] (');
}

/** Quick picks and the status bar turn `$(name)` into an icon. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([a-z\d-]+(?:~[a-z]+)?\)/gi, '\\$&');
}

/** Whether a notification would show every character as it is: it folds white space and hides control characters. */
export function fitsNotification(text: string): boolean {
  return (
    text.length <= MAX_NOTIFIED_CHARS &&
    withoutLinks(text) === text &&
    !/[\p{C}\p{Default_Ignorable_Code_Point}]|[^\S ]|^ | $| {2}/u.test(text)
  );
}
