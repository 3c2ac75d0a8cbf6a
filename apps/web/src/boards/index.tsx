import type { ReactNode } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import { ClaimPage } from './claim-page';
import { BoardsPage } from './list/boards-page';
import { TvPage } from './tv/tv-page';

export default function Boards(): ReactNode {
  return (
    <Switch>
      <Route path="/tv" component={TvPage} />
      <Route path="/claim/:code?">{({ code }) => <ClaimPage key={code} code={code} />}</Route>
      <Route path="/boards/:game?">{({ game }) => <BoardsPage gameId={game} />}</Route>
      <Redirect to="/boards" replace />
    </Switch>
  );
}
