import type { ExportQuery, Score } from '@arcade/protocol/http/scores';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ActionButton } from '../../shell/actions';
import { withQuery } from '../../shell/api';
import { download } from '../../shell/download';
import { Awaiting } from '../../shell/notices';
import { operatorApi } from '../../shell/operator';
import { operatorQuery } from '../../shell/queries';
import { useTexts } from '../../shell/texts';
import type { Choices } from './choices';
import { ScoreTable } from './score-table';

/** Each filter that the page shows, and no other. */
function exportOf({ game, site, box, view, variant, period, from, to, source }: Choices): Partial<ExportQuery> {
  if (view === 'hidden') return { game, site, box, hidden: 'true' };
  const board = { game, site, box, variant, period, from, to, hidden: 'false' } as const;
  return view === 'boxes'
    ? { ...board, source: source ?? 'box', best: 'box' }
    : { ...board, source: source ?? 'people' };
}

export function ExportButton({ choices }: { choices: Choices }): ReactNode {
  const t = useTexts();
  const save = async (): Promise<void> => {
    const file = await operatorApi<Blob>(withQuery('/api/scores/export', exportOf(choices)));
    download(t('boards.export-file', { game: choices.game }), file);
  };
  return <ActionButton action={save}>{t('boards.export')}</ActionButton>;
}

export function HiddenScores({ choices, timeZone }: { choices: Choices; timeZone: string }): ReactNode {
  const t = useTexts();
  const { game, site, box } = choices;
  const hidden = useQuery(operatorQuery<Score[]>('/api/scores/hidden', { game, site, box }));
  if (!hidden.data) return <Awaiting query={hidden} />;
  return (
    <section className="card" aria-label={t('boards.view.hidden')}>
      <ScoreTable scores={hidden.data} empty={t('boards.none-hidden')} timeZone={timeZone} />
    </section>
  );
}
