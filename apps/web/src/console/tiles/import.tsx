import { type Imported, MAX_IMPORT_BYTES } from '@arcade/protocol/http/boxes';
import { csvType, type ImportPreview } from '@arcade/protocol/http/import';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { ApiError } from '../../shell/api';
import { Dialog } from '../../shell/dialog';
import { errorText, PageError, problemText } from '../../shell/error-text';
import { ErrorNotice, Loading } from '../../shell/notices';
import { operatorApi } from '../../shell/operator';
import { refresh } from '../../shell/queries';
import { type Texts, useTexts } from '../../shell/texts';
import { showTokens } from '../tokens';

const MOST_SHOWN = 100;
const COLUMNS = ['id', 'name', 'site', 'game'] as const;

/** The page names each by where a teacher would get a file that has it. */
const CHARSETS = [
  'macintosh',
  'windows-1252',
  'windows-1250',
  'windows-1257',
  'windows-1251',
  'windows-1253',
  'windows-1254',
  'windows-1255',
  'windows-1256',
  'shift_jis',
  'euc-kr',
  'gb18030',
  'big5',
  'cp850',
  'utf-8',
] as const;

interface Sheet {
  file: File;
  /** Empty where the server is to work it out. */
  charset: string;
}

async function upload<Answer>(path: string, { file, charset }: Sheet): Promise<Answer> {
  if (file.size > MAX_IMPORT_BYTES)
    throw new PageError('console.import.too-large', { megabytes: MAX_IMPORT_BYTES / 1e6 });
  // Windows calls a CSV file an Excel file, so the file's own type will not do.
  return operatorApi(path, { method: 'POST', body: new Blob([file], { type: csvType(charset) }) });
}

/** The refusal, and below it a line for each wrong row. */
function refusalText(t: Texts, error: Error): string {
  const rows = (error instanceof ApiError && error.problem?.rows) || [];
  const lines = rows.map((cause) => t('console.import.row', { row: cause.row, cause: problemText(t, cause) }));
  return [errorText(t, error), ...lines].join('\n');
}

/** Registers the boxes of a spreadsheet, once the teacher has seen how it was read. */
export function ImportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTexts();
  const [sheet, setSheet] = useState<Sheet>();
  const preview = useMutation({
    mutationFn: (tried: Sheet) => upload<ImportPreview>('/api/boxes/import?dryRun=true', tried),
  });
  const boxes = preview.data?.boxes;

  const choose = (file: File | undefined, charset = ''): void => {
    setSheet(file && { file, charset });
    if (file) preview.mutate({ file, charset });
    else preview.reset();
  };
  const run = async (): Promise<void> => {
    if (!sheet) return;
    showTokens('added', (await upload<Imported>('/api/boxes/import', sheet)).boxes);
    onClose();
    void refresh('/api/boxes');
  };
  const label = t('console.import.confirm', { count: boxes?.length ?? 0 });

  return (
    <Dialog title={t('console.import.title')} onClose={onClose} action={{ label, isDisabled: !boxes, run }}>
      <p className="small muted">{t.rich('console.import.help')}</p>
      <label className="field">
        {t('console.import.file')}
        <input
          type="file"
          accept=".csv,.tsv,.txt,text/csv"
          // A browser tells of no change when the same file is chosen again, mended.
          onClick={({ currentTarget }) => {
            currentTarget.value = '';
            choose(undefined);
          }}
          onChange={({ target }) => choose(target.files?.[0])}
        />
      </label>
      {sheet && (
        <label className="field">
          {t('console.import.charset')}
          <select value={sheet.charset} onChange={({ target }) => choose(sheet.file, target.value)}>
            <option value="">{t('console.import.any-charset')}</option>
            {CHARSETS.map((charset) => (
              <option key={charset} value={charset}>
                {t(`console.charset.${charset}`)}
              </option>
            ))}
          </select>
        </label>
      )}
      {preview.isPending && <Loading>{t('console.import.reading')}</Loading>}
      {boxes && <Preview boxes={boxes} />}
      <ErrorNotice error={preview.error && refusalText(t, preview.error)} />
    </Dialog>
  );
}

/** Only letters beyond ASCII can have been read wrongly, so their rows come first. */
function Preview({ boxes }: ImportPreview): ReactNode {
  const t = useTexts();
  const isPlain = ({ name, site }: ImportPreview['boxes'][number]): number =>
    Number(/^[ -~]*$/.test(name + (site ?? '')));
  const shown = [...boxes].sort((a, b) => isPlain(a) - isPlain(b)).slice(0, MOST_SHOWN);
  return (
    <>
      <div className="scroller console-preview" role="region" aria-label={t('console.import.preview')} tabIndex={0}>
        <table className="table">
          <thead>
            <tr>
              {COLUMNS.map((column) => (
                <th key={column}>{t(`console.field.${column}`)}</th>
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
      <p className="small muted">{t('console.import.not-yet', { hidden: boxes.length - shown.length })}</p>
    </>
  );
}
