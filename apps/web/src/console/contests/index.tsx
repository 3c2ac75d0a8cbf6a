import '../../contest/contest.css';
import './contests.css';
import type { BoxInfo } from '@arcade/protocol/http/boxes';
import type { ReactNode } from 'react';
import { ContestsPage } from './contests-page';
import { HostPage } from './host-page';
import { NewContestPage } from './new-contest-page';

export function ContestPages({ id, boxes }: { id: string | undefined; boxes: BoxInfo[] }): ReactNode {
  if (!id) return <ContestsPage />;
  return id === 'new' ? <NewContestPage boxes={boxes} /> : <HostPage key={id} id={id} boxes={boxes} />;
}
