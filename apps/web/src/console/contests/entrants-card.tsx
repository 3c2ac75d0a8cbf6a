import type { Contest, ContestStanding } from '@arcade/protocol/http/contests';
import type { ReactNode } from 'react';
import { StandingsList } from '../../contest/standings-list';
import { isolated } from '../../contest/words';
import { ActionButton } from '../../shell/actions';
import { confirmFirst } from '../../shell/confirm';
import { useTexts } from '../../shell/texts';
import { AddEntrants } from './add-entrants';
import { changeContest } from './contest-api';

interface WithdrawProps {
  /** Of the contest in which the entrant has this number. */
  id: string;
  standing: ContestStanding;
  consequence: string;
}

function WithdrawButton({ id, standing: { entrant, player }, consequence }: WithdrawProps): ReactNode {
  const t = useTexts();
  const withdraw = (): Promise<boolean> =>
    confirmFirst({
      title: t('contests.withdraw.title', { player: isolated(player) }),
      consequence,
      label: t('contests.withdraw'),
      run: () => changeContest(id, `/entrants/${entrant}`, { method: 'DELETE' }),
    });
  return (
    <button
      className="button small quiet"
      aria-label={t('contests.withdraw.label', { player })}
      onClick={() => void withdraw()}
    >
      {t('contests.withdraw')}
    </button>
  );
}

export function EntrantsCard({ contest }: { contest: Contest }): ReactNode {
  const t = useTexts();
  const { id, format, state, standings, takesEntrants, seededFrom, followedBy } = contest;
  if (seededFrom && standings.length === 0 && !takesEntrants) return null;

  // After the end, it still decides who goes on to the knockout.
  const matters = state !== 'finished' || followedBy !== null;
  const consequence = t(state === 'planned' ? 'contests.withdraw.early' : `contests.withdraw.consequence.${format}`);
  const actionsFor = (standing: ContestStanding): ReactNode => {
    const { player } = standing;
    if (!matters || standing.state === 'out') return null;
    if (standing.state !== 'withdrawn') return <WithdrawButton id={id} standing={standing} consequence={consequence} />;
    return (
      <ActionButton
        className="button small"
        aria-label={t('contests.bring-back.label', { player })}
        action={() => changeContest(id, '/entrants', { method: 'POST', body: { player } })}
      >
        {t('contests.bring-back')}
      </ActionButton>
    );
  };

  return (
    <section className="card stack">
      <h2>
        {t(seededFrom && state === 'planned' ? 'contests.other-entrants' : 'contests.entrants', {
          count: standings.filter((each) => each.state !== 'withdrawn').length,
        })}
      </h2>
      <AddEntrants id={id} takesEntrants={takesEntrants} />
      {!takesEntrants && state === 'running' && <p className="small muted">{t('contests.no-latecomers')}</p>}
      <StandingsList
        contest={contest}
        label={t('contest.entrants')}
        standings={standings}
        isLive
        actionsFor={actionsFor}
      />
    </section>
  );
}

/** Who would enter a seeded knockout if it started now. */
export function QualifiersCard({ contest }: { contest: Contest }): ReactNode {
  const t = useTexts();
  const { state, seededFrom, qualifiers } = contest;
  if (!seededFrom || state !== 'planned') return null;
  const consequence = t('contests.withdraw.qualifier');
  return (
    <section className="card stack">
      <h2>{t('contest.qualifiers')}</h2>
      <p className="small muted">{t('contests.qualifiers-help', { top: seededFrom.top })}</p>
      <StandingsList
        contest={contest}
        label={t('contest.qualifiers')}
        standings={qualifiers}
        actionsFor={(standing) => (
          <WithdrawButton id={seededFrom.contest} standing={standing} consequence={consequence} />
        )}
      />
    </section>
  );
}
