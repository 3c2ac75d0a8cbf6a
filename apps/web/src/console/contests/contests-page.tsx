import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { LongList } from '../../contest/long-list';
import { outlineText, stateText } from '../../contest/words';
import { statusOf } from '../../shell/api';
import { Awaiting } from '../../shell/notices';
import { failureOf } from '../../shell/queries';
import { useTexts } from '../../shell/texts';
import { useTitle } from '../../shell/title';
import { contestsQuery, pageOfContest } from './contest-api';

export function ContestsPage(): ReactNode {
  const t = useTexts();
  const contests = useQuery(contestsQuery);
  const isAbsent = [404, 503].includes(statusOf(failureOf(contests)) ?? 0);
  useTitle(t('contests.title'));
  return (
    <section className="card stack">
      <div className="row spread">
        <h1>{t('contests.title')}</h1>
        {contests.data && !isAbsent && (
          <Link href={pageOfContest('new')} className="button primary">
            {t('contests.new')}
          </Link>
        )}
      </div>
      <p className="muted">{t('contests.help')}</p>
      {isAbsent ? (
        <p className="notice warn">{t('contests.no-service')}</p>
      ) : (
        !contests.data && <Awaiting query={contests} />
      )}
      <LongList label={t('contests.title')} items={contests.data ?? []} namesOf={({ name }) => [name]}>
        {(contest) => (
          <li key={contest.id}>
            <div>
              <Link href={pageOfContest(contest.id)}>
                <bdi>{contest.name}</bdi>
              </Link>
              <p className="small muted">{[contest.site, outlineText(t, contest)].filter(Boolean).join(' · ')}</p>
            </div>
            <span className={`badge ${contest.state === 'running' ? 'good' : 'info'}`}>{stateText(t, contest)}</span>
          </li>
        )}
      </LongList>
    </section>
  );
}
