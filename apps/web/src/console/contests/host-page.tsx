import { coversSite } from '@arcade/protocol';
import type { BoxInfo } from '@arcade/protocol/http/boxes';
import { type ReactNode, useState } from 'react';
import { isGone, useLiveContest } from '../../contest/feed';
import { MatchesCard } from '../../contest/matches-card';
import { MissingContest } from '../../contest/missing';
import { useMe } from '../../shell/me';
import { Awaiting } from '../../shell/notices';
import { Outdated } from '../../shell/outdated';
import { useTitle } from '../../shell/title';
import { BoxesCard } from './boxes-card';
import { CallsCard } from './calls-card';
import { Controls } from './controls';
import { type Corrected, CorrectionDialog, ResultActions } from './corrections';
import { EntrantsCard, QualifiersCard } from './entrants-card';
import { LinksCard } from './links-card';
import { UpkeepCard } from './upkeep-card';

/** The host's remote control. */
export function HostPage({ id, boxes }: { id: string; boxes: BoxInfo[] }): ReactNode {
  const { query } = useLiveContest(id);
  const contest = query.data;
  // Kept here, as the row that it came from may leave its list while the dialog is open.
  const [corrected, setCorrected] = useState<Corrected>();
  const me = useMe();
  useTitle(contest?.name);

  if (isGone(query) || (contest && me && !coversSite(me, contest.site))) return <MissingContest />;
  if (!contest) return <Awaiting query={query} />;
  return (
    <>
      <Outdated query={query} />
      <div className="contest-columns">
        <div className="stack">
          <Controls contest={contest} />
          {contest.state === 'running' && (
            <CallsCard contest={contest} heardAt={query.dataUpdatedAt} onCorrect={setCorrected} />
          )}
          <QualifiersCard contest={contest} />
          <EntrantsCard contest={contest} />
        </div>
        <div className="stack">
          <MatchesCard
            contest={contest}
            actionsFor={(match) => <ResultActions contest={contest} match={match} onCorrect={setCorrected} />}
          />
          <LinksCard contest={contest} />
          <BoxesCard contest={contest} boxes={boxes} />
          <UpkeepCard contest={contest} />
        </div>
      </div>
      {corrected && <CorrectionDialog contest={contest} match={corrected} onClose={() => setCorrected(undefined)} />}
    </>
  );
}
