import { twoDigits } from './local-time.ts';

const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];

/** Matches what `timeStamp` writes. */
export const TIME_STAMP = /\[\d{4}-\d\d-\d\d [A-Z][a-z]{2} \d\d:\d\d [+-]\d\d:\d\d\]/;

/** Local time as the model sees it before each user message: `[2027-01-02 Sat 13:45 +08:00]`. */
export function timeStamp(ms: number): string {
  const date = new Date(ms);
  const offsetMinutes = -date.getTimezoneOffset();
  const day = `${date.getFullYear()}-${twoDigits(date.getMonth() + 1)}-${twoDigits(date.getDate())}`;
  const time = hoursAndMinutes(date.getHours() * 60 + date.getMinutes());
  const zone = (offsetMinutes < 0 ? '-' : '+') + hoursAndMinutes(Math.abs(offsetMinutes));
  return `[${day} ${WEEKDAYS[date.getDay()]} ${time} ${zone}]`;
}

function hoursAndMinutes(minutes: number): string {
  return `${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}`;
}
