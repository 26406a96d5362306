/** Whether a reader would see nothing: only white space, control codes, zero-width characters and fillers. */
export function isBlank(text: string): boolean {
  return !/[^\s\p{Cc}\p{Default_Ignorable_Code_Point}\u2800]/u.test(text);
}
