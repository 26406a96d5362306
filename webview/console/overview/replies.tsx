import type { JSX } from 'preact';
import { local } from '../../shared/language.ts';
import { useQuery } from '../host.ts';
import { nameOf } from '../phrases.ts';
import { phrases } from './phrases.ts';

/** The sidebar lists every contact. Here are the latest, and any whose replies are held. */
const RECENT_CHATS = 6;

export function Replies(): JSX.Element {
  const say = local(phrases);
  const { value: contacts = [] } = useQuery(['contacts'], 'contacts');
  const shown = contacts
    .filter(({ role }) => role !== 'stranger' && role !== 'blocked')
    .filter(({ heldReplies }, index) => index < RECENT_CHATS || heldReplies > 0);
  return (
    <section aria-label={say.replies}>
      <h2>{say.replies}</h2>
      <p class="muted">{shown.length > 0 ? say.budgetHint : say.noContacts}</p>
      {shown.length > 0 && (
        <table class="figures">
          <thead>
            <tr>
              {say.columns.map((column) => (
                <th key={column}>{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((contact) => (
              <tr key={contact.id}>
                <td>{nameOf(contact)}</td>
                <td>{contact.sendsLeft ?? say.unlimited}</td>
                <td class={contact.heldReplies > 0 ? 'warning' : undefined}>{contact.heldReplies}</td>
                <td class={contact.unconfirmedSends > 0 ? 'warning' : undefined}>{contact.unconfirmedSends}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
