import '../records.css';
import { ADMIN_ID, type KeyInfo, type NewToken } from '@arcade/protocol/http/keys';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useRef, useState } from 'react';
import { Link } from 'wouter';
import { withQuery } from '../../shell/api';
import { confirmFirst } from '../../shell/confirm';
import { momentText } from '../../shell/formats';
import { useMe } from '../../shell/me';
import { Awaiting } from '../../shell/notices';
import { operator, operatorApi } from '../../shell/operator';
import { Outdated } from '../../shell/outdated';
import { operatorQuery, refresh } from '../../shell/queries';
import { useTexts } from '../../shell/texts';
import { useTitle } from '../../shell/title';
import { AddKeyDialog } from './add-key';
import { showLink } from './new-link';

/** No news tells that a key has expired, or that another owner has made one. */
const REFRESH_MS = 5000;

export const keysQuery = operatorQuery<KeyInfo[]>('/api/keys');

export function KeysPage(): ReactNode {
  const t = useTexts();
  useTitle(t('keys.title'));
  const me = useMe();
  const keys = useQuery({ ...keysQuery, refetchInterval: REFRESH_MS });
  const [isAdding, setAdding] = useState(false);
  const addButton = useRef<HTMLButtonElement>(null);

  const withdraw = async ({ id, name }: KeyInfo): Promise<void> => {
    const isWithdrawn = await confirmFirst({
      title: t('keys.withdraw.title', { name }),
      consequence: t('keys.withdraw.consequence', { isOwn: id === me?.id }),
      label: t('keys.withdraw'),
      run: () => operatorApi(`/api/keys/${id}`, { method: 'DELETE' }).finally(() => void refresh('/api/keys')),
    });
    // Its row is about to go, and the keyboard's place with it.
    if (isWithdrawn) requestAnimationFrame(() => addButton.current?.focus());
  };
  const renewAdmin = (): Promise<boolean> =>
    confirmFirst({
      title: t('keys.renew.title'),
      consequence: t('keys.renew.consequence'),
      label: t('keys.renew'),
      run: async () => {
        const { token } = await operatorApi<NewToken>('/api/admin-token', { method: 'POST' });
        if (me?.id === ADMIN_ID) operator.set({ token });
        showLink({ token });
      },
    });

  return (
    <>
      <section className="card stack" aria-label={t('keys.title')}>
        <div className="row spread">
          <h1>{t('keys.title')}</h1>
          <button type="button" className="button primary" ref={addButton} onClick={() => setAdding(true)}>
            {t('keys.add')}
          </button>
        </div>
        <p className="small muted">{t('keys.help')}</p>
        {keys.data ? <Outdated query={keys} /> : <Awaiting query={keys} />}
        {keys.data?.length === 0 && <p className="empty">{t('keys.none')}</p>}
        {!!keys.data?.length && <KeyTable keys={keys.data} onWithdraw={(key) => void withdraw(key)} />}
      </section>
      <section className="card stack" aria-label={t('keys.admin')}>
        <h2>{t('keys.admin')}</h2>
        <p className="small muted">{t('keys.admin.help')}</p>
        <div className="row">
          <button type="button" className="button" onClick={() => void renewAdmin()}>
            {t('keys.renew')}
          </button>
        </div>
      </section>
      {isAdding && <AddKeyDialog onClose={() => setAdding(false)} />}
    </>
  );
}

/** A key's last day was chosen in the browser's time zone, so it is shown in that. */
function KeyTable({ keys, onWithdraw }: { keys: KeyInfo[]; onWithdraw: (key: KeyInfo) => void }): ReactNode {
  const t = useTexts();
  return (
    <table className="table records">
      <thead>
        <tr>
          <th>{t('console.field.name')}</th>
          <th>{t('keys.role')}</th>
          <th>{t('keys.sites')}</th>
          <th>{t('keys.lasts')}</th>
          <th aria-label={t('boards.column.actions')} />
        </tr>
      </thead>
      <tbody>
        {keys.map((key) => (
          <tr key={key.id}>
            <th scope="row">
              <bdi>{key.name}</bdi>
            </th>
            <td className="records-whole">
              <span className="badge">{t(`role.${key.role}`)}</span>
            </td>
            <td className="records-line">{key.sites ? t.intl.formatList(key.sites) : t('keys.all-sites')}</td>
            <td>
              {key.expired ? (
                <span className="badge warn">{t('keys.expired')}</span>
              ) : key.expiresAt ? (
                t('keys.until', { moment: momentText(t, key.expiresAt, undefined) })
              ) : (
                t('keys.no-end')
              )}
            </td>
            <td className="records-actions">
              <div className="row">
                <Link href={withQuery('/console/audit', { key: key.id })} className="button small quiet">
                  {t('keys.changes')}
                </Link>
                <button type="button" className="button small" onClick={() => onWithdraw(key)}>
                  {t('keys.withdraw')}
                </button>
              </div>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
