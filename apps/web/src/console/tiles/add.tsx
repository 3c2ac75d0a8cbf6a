import { type BoxWithToken, type Imported, IMPORT_TOO_LARGE, MAX_IMPORT_BYTES } from '@arcade/protocol/http/boxes';
import { type ReactNode, useState } from 'react';
import { operatorApi } from '../../shell/operator';
import { SITES_LIST, useDesk } from '../desk';
import { Dialog, textIn } from '../dialog';
import { GameOptions } from '../fields';
import { type Login, TokensDialog } from '../tokens';
import { countOf } from '../words';

/** Registers one box from a form, or many from a spreadsheet, and shows their tokens. */
export function AddButtons(): ReactNode {
  const { fleet, games } = useDesk();
  const [open, setOpen] = useState<'add' | 'import' | Login[]>();
  const close = (): void => setOpen(undefined);

  const add = async (form: FormData): Promise<void> => {
    const [id, name, site, game] = ['id', 'name', 'site', 'game'].map((field) => textIn(form, field));
    const body = { id: id?.toLowerCase(), name, site, game };
    const { token, ...box } = await operatorApi<BoxWithToken>('/api/boxes', { method: 'POST', body });
    fleet.put([box]);
    setOpen([{ id: box.id, token }]);
  };
  const importFile = async (form: FormData): Promise<void> => {
    const file = form.get('file') as File;
    if (file.size > MAX_IMPORT_BYTES) throw new Error(IMPORT_TOO_LARGE);
    // Windows calls a CSV file an Excel file.
    const body = new Blob([file], { type: 'text/csv' });
    setOpen((await operatorApi<Imported>('/api/boxes/import', { method: 'POST', body })).boxes);
    fleet.reload();
  };

  return (
    <>
      <button type="button" className="button" onClick={() => setOpen('import')}>
        Import CSV
      </button>
      <button type="button" className="button primary" onClick={() => setOpen('add')}>
        Add a box
      </button>
      {open === 'add' && (
        <Dialog title="Add a box" onClose={close} action={{ label: 'Add', run: add }}>
          <label className="field">
            Id
            <input name="id" required maxLength={23} placeholder="desk-4" autoCapitalize="none" autoComplete="off" />
            <small>Letters, digits and dashes. It is the box's login, and cannot be changed.</small>
          </label>
          <label className="field">
            Name
            <input name="name" placeholder="The same as the id" autoComplete="off" />
          </label>
          <label className="field">
            Site
            <input name="site" list={SITES_LIST} />
          </label>
          <label className="field">
            Game
            <select name="game">
              <option value="">The first that fits its parts</option>
              <GameOptions games={games} />
            </select>
          </label>
        </Dialog>
      )}
      {open === 'import' && (
        <Dialog title="Import boxes" onClose={close} action={{ label: 'Import', run: importFile }}>
          <p className="small muted">
            Save your spreadsheet as CSV. It needs an <code>id</code> column, and may have <code>name</code>,{' '}
            <code>site</code> and <code>game</code>. If a row is wrong, nothing is imported.
          </p>
          <label className="field">
            File
            <input name="file" type="file" required accept=".csv,.tsv,.txt,text/csv" />
          </label>
        </Dialog>
      )}
      {Array.isArray(open) && <TokensDialog title={`Added ${countOf(open.length)}`} logins={open} onClose={close} />}
    </>
  );
}
