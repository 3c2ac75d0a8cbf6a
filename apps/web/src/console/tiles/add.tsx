import { GUEST_PREFIX, boxIdSchema } from '@arcade/protocol';
import type { BoxWithToken } from '@arcade/protocol/http/boxes';
import { type ReactNode, useState } from 'react';
import { textIn } from '../../shell/actions';
import { Dialog } from '../../shell/dialog';
import { PageError } from '../../shell/error-text';
import { useMe } from '../../shell/me';
import { operatorApi } from '../../shell/operator';
import { useTexts } from '../../shell/texts';
import { putBoxes } from '../boxes';
import { SITES_LIST, useKnownGames } from '../desk';
import { GameOptions } from '../fields';
import { showTokens } from '../tokens';
import { ImportDialog } from './import';

/** Registers one box from a form, or many from a spreadsheet, and shows their tokens. */
export function AddButtons(): ReactNode {
  const t = useTexts();
  const games = useKnownGames();
  const ownSites = useMe()?.sites;
  const [open, setOpen] = useState<'add' | 'tablet' | 'import'>();
  const isTablet = open === 'tablet';
  const close = (): void => setOpen(undefined);

  const add = async (form: FormData): Promise<void> => {
    const id = isTablet
      ? `tablet-${Math.random().toString(36).slice(2, 8)}`
      : (textIn(form, 'id')?.toLowerCase() ?? '');
    if (!boxIdSchema.safeParse(id).success || id.startsWith(GUEST_PREFIX))
      throw new PageError('problem.sheet.bad-cell', { column: 'id' });
    const [name, site, game] = ['name', 'site', 'game'].map((field) => textIn(form, field));
    const { token, ...box } = await operatorApi<BoxWithToken>('/api/boxes', {
      method: 'POST',
      body: { id, name, site, game },
    });
    putBoxes([box]);
    showTokens(isTablet ? 'tablet' : 'added', [{ ...box, token }]);
    close();
  };

  return (
    <>
      <button type="button" className="button" onClick={() => setOpen('import')}>
        {t('console.import')}
      </button>
      <button type="button" className="button" onClick={() => setOpen('tablet')}>
        {t('tablet.add')}
      </button>
      <button type="button" className="button primary" onClick={() => setOpen('add')}>
        {t('console.add')}
      </button>
      {(open === 'add' || isTablet) && (
        <Dialog
          title={t(isTablet ? 'tablet.add' : 'console.add')}
          onClose={close}
          action={{ label: t('console.add.confirm'), run: add }}
        >
          {isTablet && <p className="small muted">{t('tablet.add-help')}</p>}
          <label className="field" hidden={isTablet}>
            {t('console.field.id')}
            <input
              name="id"
              maxLength={23}
              placeholder={t('console.add.example')}
              autoCapitalize="none"
              autoComplete="off"
            />
            <small>{t('console.add.id-help')}</small>
          </label>
          <label className="field">
            {t('console.field.name')}
            <input
              name="name"
              required={isTablet}
              placeholder={isTablet ? undefined : t('console.no-name')}
              autoComplete="off"
            />
          </label>
          <label className="field">
            {t('console.field.site')}
            {ownSites ? (
              <select name="site">
                {ownSites.map((site) => (
                  <option key={site} value={site}>
                    {site}
                  </option>
                ))}
              </select>
            ) : (
              <input name="site" list={SITES_LIST} />
            )}
          </label>
          <label className="field">
            {t('console.field.game')}
            <select name="game">
              <option value="">{t('console.game.first-fit')}</option>
              <GameOptions games={games} />
            </select>
          </label>
        </Dialog>
      )}
      {open === 'import' && <ImportDialog onClose={close} />}
    </>
  );
}
