import { ADMIN_ID } from '@arcade/protocol/http/keys';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { problemText } from './error-text';
import { meQuery } from './me';
import { ErrorNotice } from './notices';
import { operator } from './operator';
import { useShared } from './shared';
import { isLinkRefused } from './sign-in-link';
import { useTexts } from './texts';

/** A key that has been withdrawn or has expired is signed out this soon, whatever page it has open. */
const CHECK_EVERY_MS = 2000;

/** Says who is signed in, on the pages where that matters. */
export function SignedInAs(): ReactNode {
  const t = useTexts();
  const [path] = useLocation();
  const { token, problem } = useShared(operator) ?? {};
  const hasKeptKey = useShared(isLinkRefused);
  const polling = { enabled: token !== undefined, refetchInterval: CHECK_EVERY_MS, refetchIntervalInBackground: true };
  const { data: me } = useQuery({ ...meQuery, ...polling });

  // The console and Ops say it on their sign-in form.
  if (!token && problem && path.startsWith('/boards'))
    return (
      <div className="signed-in-as">
        <p className="row spread notice warn" role="alert">
          {problemText(t, problem)}
          <button className="button small" onClick={() => operator.set(undefined)}>
            {t('undo.dismiss')}
          </button>
        </p>
      </div>
    );
  if (!token || !/^\/(console|ops|boards)/.test(path)) return null;
  const name = <bdi key="name">{me?.id === ADMIN_ID ? t('keys.admin') : me?.name}</bdi>;
  const rights = me && [t(`role.${me.role}`), ...(me.sites ? [t.intl.formatList(me.sites)] : [])].join(' · ');
  return (
    <div className="signed-in-as">
      <p className="small muted">{me && t.rich('sign-in.as', { name, rights })}</p>
      <ErrorNotice error={hasKeptKey ? t('sign-in.link-refused') : null} />
    </div>
  );
}
