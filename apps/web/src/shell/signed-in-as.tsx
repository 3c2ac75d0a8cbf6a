import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ADMIN_ID } from '@arcade/protocol/http/keys';
import { meQuery } from './me';
import { useTexts } from './texts';

/** A key that has been withdrawn or has expired is signed out this soon, whatever page it has open. */
const CHECK_EVERY_MS = 2000;

export function SignedInAs({ isShown }: { isShown: boolean }): ReactNode {
  const t = useTexts();
  const { data: me } = useQuery({ ...meQuery, refetchInterval: CHECK_EVERY_MS, refetchIntervalInBackground: true });
  if (!isShown) return null;
  const rights = me && [t(`role.${me.role}`), ...(me.sites ? [t.intl.formatList(me.sites)] : [])].join(' · ');
  return (
    <p className="signed-in-as small muted">
      {me &&
        t.rich('sign-in.as', { name: <bdi key="name">{me.id === ADMIN_ID ? t('keys.admin') : me.name}</bdi>, rights })}
    </p>
  );
}
