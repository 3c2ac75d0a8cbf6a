import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { replayPath } from '../replay/path';
import { useTexts } from '../shell/texts';

export function ReplayLink({ matchId, players }: { matchId: string; players: string[] }): ReactNode {
  const t = useTexts();
  return (
    <Link
      href={replayPath({ matchId, seat: 0 })}
      className="small"
      aria-label={t('contest.replay.label', { players: players.join(', ') })}
    >
      {t('score.replay')}
    </Link>
  );
}
