import type { LoginContract, LoginView } from '../../src/editor/account/login-contract.ts';
import { connect } from '../connect.ts';
import './style.css';

const main = element('main', { ariaLive: 'polite' });
const failure = element('p', { className: 'failure', role: 'alert' });
document.body.append(main, failure);
const request = connect<LoginContract>(render);

function render(view: LoginView): void {
  // Drawing the same view again would wipe the digits that the user is typing.
  const fingerprint = JSON.stringify(view);
  if (main.dataset.view === fingerprint) return;
  main.dataset.view = fingerprint;

  const { heading, detail, warning, qr, ownerCode, pin, isWaiting, button } = view;
  const parts = [
    element('h1', { textContent: heading }),
    warning && element('p', { className: 'warning', textContent: warning }),
    qr && element('img', { src: qr.image, alt: qr.description }),
    ownerCode && element('output', { textContent: ownerCode }),
    isWaiting && element('div', { className: 'spinner' }),
    detail && element('p', { textContent: detail }),
    pin && pinForm(pin),
    button && element('button', { textContent: button.label, onclick: () => attempt(request(button.request)) }),
  ];
  main.replaceChildren(...parts.filter((part) => part instanceof HTMLElement));
  failure.textContent = '';
  main.querySelector('input')?.focus();
}

function pinForm({ label, submit }: NonNullable<LoginView['pin']>): HTMLFormElement {
  const input = element('input', { ariaLabel: label, inputMode: 'numeric', autocomplete: 'off', required: true });
  const form = element('form', {
    onsubmit: (event) => {
      event.preventDefault();
      attempt(request('submitPin', input.value.normalize('NFKC').replace(/\s/g, '')));
      form.reset();
    },
  });
  form.append(input, element('button', { textContent: submit }));
  return form;
}

function attempt(work: Promise<void>): void {
  work.catch((error: Error) => (failure.textContent = error.message));
}

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}
