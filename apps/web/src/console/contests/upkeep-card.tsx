import type { Contest } from '@arcade/protocol/http/contests';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { contestRoute } from '../../contest/paths';
import { isolated } from '../../contest/words';
import { ActionButton } from '../../shell/actions';
import { confirmFirst } from '../../shell/confirm';
import { download } from '../../shell/download';
import { operatorApi } from '../../shell/operator';
import { useTexts } from '../../shell/texts';
import { changeContest, CONTESTS_PAGE } from './contest-api';

const SHEETS = ['standings', 'matches'] as const;

/** Taking the results away, and deleting the contest. */
export function UpkeepCard({ contest: { id, name } }: { contest: Contest }): ReactNode {
  const t = useTexts();
  const [, navigate] = useLocation();
  const save = async (sheet: (typeof SHEETS)[number]): Promise<void> =>
    download(t(`contests.file.${sheet}`, { name }), await operatorApi<Blob>(`${contestRoute(id)}/${sheet}.csv`));
  const remove = (): Promise<boolean> =>
    confirmFirst({
      title: t('console.delete.title', { name: isolated(name) }),
      consequence: t('contests.delete.consequence'),
      label: t('console.delete.confirm'),
      run: () => changeContest(id, '', { method: 'DELETE' }).then(() => navigate(CONTESTS_PAGE, { replace: true })),
    });
  return (
    <div className="card row contests-buttons">
      {SHEETS.map((sheet) => (
        <ActionButton key={sheet} action={() => save(sheet)}>
          {t(`contests.export.${sheet}`)}
        </ActionButton>
      ))}
      <button className="button danger" onClick={() => void remove()}>
        {t('contests.delete')}
      </button>
    </div>
  );
}
