import type { MatchEvent } from '@arcade/protocol';

export const replayPath = ({ matchId, seat }: Pick<MatchEvent, 'matchId' | 'seat'>): string =>
  `/replay/${matchId}${seat === 0 ? '' : `?seat=${seat}`}`;
