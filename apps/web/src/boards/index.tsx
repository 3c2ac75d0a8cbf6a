import type { ReactNode } from 'react';

export default function Boards(): ReactNode {
  return <h1>Leaderboards</h1>;
}
