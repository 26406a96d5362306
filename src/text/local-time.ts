export const twoDigits = (value: number): string => String(value).padStart(2, '0');

/** Local time for a phone: `14:05` today, `01-02 14:05` this year, and with the year otherwise. */
export function shortTime(at: number, now: number): string {
  const [date, today] = [new Date(at), new Date(now)];
  const time = `${twoDigits(date.getHours())}:${twoDigits(date.getMinutes())}`;
  if (date.toDateString() === today.toDateString()) return time;
  const day = `${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())} ${time}`;
  return date.getFullYear() === today.getFullYear() ? day : `${date.getFullYear()}-${day}`;
}
