import { type Role, ROLES } from '@arcade/protocol';
import type { KeyWithToken, NewKey } from '@arcade/protocol/http/keys';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { textIn } from '../../shell/actions';
import { Dialog } from '../../shell/dialog';
import { PageError } from '../../shell/error-text';
import { operatorApi } from '../../shell/operator';
import { refresh } from '../../shell/queries';
import { useTexts } from '../../shell/texts';
import { boxesQuery } from '../boxes';
import { sitesOf } from '../desk';
import { showLink } from './new-link';

export function AddKeyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTexts();
  const [role, setRole] = useState<Role>('viewer');
  const [isLimited, setLimited] = useState(false);
  const hasSites = isLimited && role !== 'owner';

  const run = async (form: FormData): Promise<void> => {
    const [name, lastDay, newSite] = ['name', 'lastDay', 'newSite'].map((field) => textIn(form, field));
    const sites = [...(form.getAll('site') as string[]), ...(newSite ? [newSite] : [])];
    if (!name) throw new PageError('keys.add.no-name');
    if (hasSites && sites.length === 0) throw new PageError('keys.add.no-site');
    const expiresAt = lastDay && new Date(`${lastDay}T23:59:59`).toISOString();
    const body: NewKey = { name, role, sites: hasSites ? sites : null, expiresAt };
    showLink(await operatorApi<KeyWithToken>('/api/keys', { method: 'POST', body }));
    void refresh('/api/keys');
    onClose();
  };

  return (
    <Dialog title={t('keys.add')} onClose={onClose} action={{ label: t('keys.add.confirm'), run }}>
      <label className="field">
        {t('keys.add.name')}
        <input name="name" maxLength={60} autoComplete="off" />
      </label>
      <fieldset className="console-group">
        <legend className="eyebrow">{t('keys.role')}</legend>
        {ROLES.map((each) => (
          <label key={each} className="records-choice">
            <input type="radio" name="role" checked={each === role} onChange={() => setRole(each)} />
            <span>
              {t(`role.${each}`)} <small>{t(`role.${each}.help`)}</small>
            </span>
          </label>
        ))}
      </fieldset>
      {role !== 'owner' && (
        <label className="field inline">
          <input type="checkbox" checked={isLimited} onChange={({ target }) => setLimited(target.checked)} />
          {t('keys.add.limit')}
        </label>
      )}
      {hasSites && <SiteChoice />}
      <label className="field">
        {t('keys.add.last-day')}
        <input name="lastDay" type="date" max="9999-12-30" />
        <small>{t('keys.add.last-day-help')}</small>
      </label>
    </Dialog>
  );
}

function SiteChoice(): ReactNode {
  const t = useTexts();
  const { data: boxes = [] } = useQuery(boxesQuery);
  return (
    <fieldset className="console-group">
      <legend className="eyebrow">{t('keys.sites')}</legend>
      {sitesOf(boxes).map((site) => (
        <label key={site} className="records-choice">
          <input type="checkbox" name="site" value={site} />
          {site}
        </label>
      ))}
      <label className="field">
        {t('keys.add.new-site')}
        <input name="newSite" maxLength={80} autoComplete="off" />
      </label>
    </fieldset>
  );
}
