import type { phrases } from './phrases.ts';

export type GroupId = keyof typeof phrases.en.groups;

/** By the start of a setting's name; the first match counts. */
const PATTERNS: [GroupId, RegExp][] = [
  ['providers', /^(?:providers|model|fallbackModels|visionModel|imageModel)$/],
  ['agents', /^(?:agent|turn\.|compaction\.|sessions\.)/],
  ['routing', /^(?:router\.|embeddingModel)/],
  ['replies', /^(?:reply\.|language)/],
  ['access', /^(?:allowFrom|admins|denyFrom|groups\.|guests\.)/],
  ['personas', /^(?:persona|tone)/],
  ['memory', /^memory\./],
  ['speech', /^(?:speech\.|transcriptionModel)/],
  ['tools', /^(?:tools|web)\./],
  ['plugins', /^(?:plugins\.|mcpServers)/],
  ['schedules', /^(?:jobs|watch\.|keepAwake\.)/],
  ['channels', /^(?:channels|ilink)\./],
];

export function groupOf(key: string): GroupId {
  return PATTERNS.find(([, pattern]) => pattern.test(key))?.[0] ?? 'general';
}
