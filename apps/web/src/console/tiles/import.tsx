import { type Imported, IMPORT_TOO_LARGE, MAX_IMPORT_BYTES } from '@arcade/protocol/http/boxes';
import { csvType, type ImportPreview } from '@arcade/protocol/http/import';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { messageOf } from '../../shell/api';
import { ErrorNotice, Loading } from '../../shell/notices';
import { operatorApi } from '../../shell/operator';
import { useDesk } from '../desk';
import { Dialog } from '../../shell/dialog';
import type { Login } from '../tokens';
import { countOf } from '../words';

const MOST_SHOWN = 100;

/** Charsets, by where a teacher would get a file that has one. */
const SAVED_BY = {
  '': 'Work it out for me',
  macintosh: 'Excel on a Mac',
  'windows-1252': 'Windows, Western Europe or the Americas',
  'windows-1250': 'Windows, Central Europe',
  'windows-1257': 'Windows, Baltic',
  'windows-1251': 'Windows, Cyrillic',
  'windows-1253': 'Windows, Greek',
  'windows-1254': 'Windows, Turkish',
  'windows-1255': 'Windows, Hebrew',
  'windows-1256': 'Windows, Arabic',
  shift_jis: 'Windows, Japanese',
  'euc-kr': 'Windows, Korean',
  gb18030: 'Windows, Simplified Chinese',
  big5: 'Windows, Traditional Chinese',
  cp850: 'Excel, as “CSV (MS-DOS)”',
  'utf-8': 'Any program, as “CSV UTF-8”',
};

/** Registers the boxes of a spreadsheet, once the teacher has seen how it was read. */
export function ImportDialog({
  onImported,
  onClose,
}: {
  onImported: (logins: Login[]) => void;
  onClose: () => void;
}): ReactNode {
  const { fleet } = useDesk();
  const [file, setFile] = useState<File>();
  const [charset, setCharset] = useState('');
  // Windows calls a CSV file an Excel file, so the file's own type will not do.
  const sheet = useMemo(() => file && new Blob([file], { type: csvType(charset) }), [file, charset]);
  const { boxes, error } = usePreview(sheet);

  const run = async (): Promise<void> => {
    onImported((await operatorApi<Imported>('/api/boxes/import', { method: 'POST', body: sheet })).boxes);
    fleet.reload();
  };
  const label = boxes ? `Import ${countOf(boxes.length)}` : 'Import';

  return (
    <Dialog title="Import boxes" onClose={onClose} action={{ label, isDisabled: !boxes, run }}>
      <p className="small muted">
        Save your spreadsheet as CSV. It needs an <code>id</code> column, and may have <code>name</code>,{' '}
        <code>site</code> and <code>game</code>. If a row is wrong, nothing is imported.
      </p>
      <label className="field">
        File
        <input
          type="file"
          accept=".csv,.tsv,.txt,text/csv"
          // A browser tells of no change when the same file is chosen again, mended.
          onClick={({ currentTarget }) => {
            currentTarget.value = '';
            setFile(undefined);
          }}
          onChange={({ target }) => {
            setFile(target.files?.[0]);
            setCharset('');
          }}
        />
      </label>
      {file && (
        <label className="field">
          Do the names look wrong? Say what saved it
          <select value={charset} onChange={({ target }) => setCharset(target.value)}>
            {Object.entries(SAVED_BY).map(([value, words]) => (
              <option key={value} value={value}>
                {words}
              </option>
            ))}
          </select>
        </label>
      )}
      {file && !boxes && !error && <Loading>Reading…</Loading>}
      {boxes && <Preview boxes={boxes} />}
      <ErrorNotice error={error} />
    </Dialog>
  );
}

/** What the server reads in this very sheet: never the answer for one that was chosen before. */
function usePreview(sheet: Blob | undefined): Partial<ImportPreview> & { error?: string } {
  const [answer, setAnswer] = useState<{ sheet: Blob; error?: string } & Partial<ImportPreview>>();
  useEffect(() => {
    if (!sheet) return;
    let isCurrent = true;
    void dryRun(sheet)
      .catch((error: unknown) => ({ error: messageOf(error) }))
      .then((outcome) => isCurrent && setAnswer({ sheet, ...outcome }));
    return () => void (isCurrent = false);
  }, [sheet]);
  return answer && answer.sheet === sheet ? answer : {};
}

async function dryRun(sheet: Blob): Promise<ImportPreview> {
  if (sheet.size > MAX_IMPORT_BYTES) throw new Error(IMPORT_TOO_LARGE);
  return operatorApi('/api/boxes/import?dryRun=true', { method: 'POST', body: sheet });
}

/** Only letters beyond ASCII can have been read wrongly, so their rows come first. */
function Preview({ boxes }: ImportPreview): ReactNode {
  const isPlain = ({ name, site }: ImportPreview['boxes'][number]): number =>
    Number(/^[ -~]*$/.test(name + (site ?? '')));
  const shown = [...boxes].sort((a, b) => isPlain(a) - isPlain(b)).slice(0, MOST_SHOWN);
  return (
    <>
      <div className="scroller console-preview" role="region" aria-label="What was read" tabIndex={0}>
        <table className="table">
          <thead>
            <tr>
              {['Id', 'Name', 'Site', 'Game'].map((heading) => (
                <th key={heading}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ id, name, site, game }) => (
              <tr key={id}>
                <th scope="row">{id}</th>
                <td>{name}</td>
                <td>{site}</td>
                <td>{game}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="small muted">
        Nothing is imported yet. Rows with accents come first
        {boxes.length > shown.length && `, and ${(boxes.length - shown.length).toLocaleString()} more are not shown`}.
      </p>
    </>
  );
}
