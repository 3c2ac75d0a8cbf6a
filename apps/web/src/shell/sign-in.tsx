import { type ReactNode, useState } from 'react';
import { api } from './api';
import { ErrorNotice, Message } from './notices';
import { operator, tokenIn } from './operator';
import { useStored } from './stored';
import { useAction } from './use-api';

/** Shows its children to the operator, and a sign-in form to anyone else. */
export function SignInGate({ children }: { children: ReactNode }): ReactNode {
  const { token, refusal } = useStored(operator) ?? {};
  return token ? children : <SignIn refusal={refusal} />;
}

function SignIn({ refusal }: { refusal?: string }): ReactNode {
  const [text, setText] = useState('');
  const signIn = useAction(async () => {
    const token = tokenIn(text);
    if (!/^[ -~]+$/.test(token)) throw new Error('That is not a token. Paste the sign-in link as it was printed.');
    await api('/api/boxes', { token });
    operator.set({ token });
  });

  return (
    <Message title="Sign in">
      <p>
        This page is for the operator. Open the sign-in link that the arcade printed when it started, or paste it here.
      </p>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          signIn.run();
        }}
      >
        <label className="field">
          Sign-in link or admin token
          <input
            type="password"
            autoComplete="current-password"
            required
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
        </label>
        <ErrorNotice error={signIn.error ?? refusal} />
        <button className="button primary" disabled={signIn.busy}>
          Sign in
        </button>
      </form>
    </Message>
  );
}
