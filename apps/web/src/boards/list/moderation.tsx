import type { Score, ScoreFilter } from '@arcade/protocol/http/scores';
import type { ReactNode } from 'react';
import { download } from '../../shell/download';
import { withQuery } from '../../shell/api';
import { ErrorNotice, Loading } from '../../shell/notices';
import { operatorApi } from '../../shell/operator';
import { useAction, useApi } from '../../shell/use-api';
import { ScoreTable } from './score-table';

export function ExportButton({ filter }: { filter: ScoreFilter }): ReactNode {
  const save = useAction(async () =>
    download(`${filter.game}-scores.csv`, await operatorApi<Blob>(withQuery('/api/scores/export', filter))),
  );
  return (
    <>
      <ErrorNotice error={save.error} />
      <button className="button" disabled={save.busy} onClick={() => save.run()}>
        Export CSV
      </button>
    </>
  );
}

export function HiddenScores({ filter, timeZone }: { filter: ScoreFilter; timeZone: string }): ReactNode {
  const { data, error, reload } = useApi<Score[]>(withQuery('/api/scores/hidden', filter), operatorApi);
  if (!data) return error ? <ErrorNotice error={error} /> : <Loading />;
  return (
    <section className="card" aria-label="Hidden scores">
      {data.length > 0 ? (
        <ScoreTable scores={data} timeZone={timeZone} onChange={reload} />
      ) : (
        <p className="empty">No score of this game is hidden.</p>
      )}
    </section>
  );
}
