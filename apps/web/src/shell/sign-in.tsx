import type { ReactNode } from 'react';
import { textIn, useAction } from './actions';
import { api } from './api';
import { PageError } from './error-text';
import { ErrorNotice, Message } from './notices';
import { operator, tokenIn } from './operator';
import { useShared } from './shared';
import { useTexts } from './texts';

/** Shows its children to the operator, and a sign-in form to anyone else. */
export function SignInGate({ children }: { children: ReactNode }): ReactNode {
  const { token, wasRefused } = useShared(operator) ?? {};
  return token ? children : <SignIn wasRefused={wasRefused} />;
}

function SignIn({ wasRefused }: { wasRefused?: boolean }): ReactNode {
  const t = useTexts();
  const signIn = useAction(async (form: FormData) => {
    const token = tokenIn(textIn(form, 'token') ?? '');
    if (!/^[ -~]+$/.test(token)) throw new PageError('sign-in.not-a-token');
    await api('/api/boxes', { token });
    operator.set({ token });
  });

  return (
    <Message title={t('sign-in.title')}>
      <p>{t('sign-in.help')}</p>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          signIn.run(new FormData(event.currentTarget));
        }}
      >
        <label className="field">
          {t('sign-in.field')}
          <input name="token" type="password" autoComplete="current-password" required />
        </label>
        <ErrorNotice error={signIn.error ?? (wasRefused ? t('sign-in.refused') : null)} />
        <button className="button primary" aria-busy={signIn.isBusy}>
          {t('sign-in.title')}
        </button>
      </form>
    </Message>
  );
}
