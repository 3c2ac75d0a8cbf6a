import { lazy, type ReactNode } from 'react';
import { Link, Route, Switch } from 'wouter';
import { Chrome } from './shell/chrome';
import { Message } from './shell/notices';
import { PageBoundary } from './shell/page-boundary';
import { SignInGate } from './shell/sign-in';

const PlayPage = lazy(() => import('./play/play-page'));
const JoinPage = lazy(() => import('./play/join-page'));
const ReplayPage = lazy(() => import('./replay/replay-page'));
const WatchPage = lazy(() => import('./watch/watch-page'));
const Boards = lazy(() => import('./boards'));
const Console = lazy(() => import('./console'));
const Ops = lazy(() => import('./ops'));

export function App(): ReactNode {
  return (
    <Switch>
      <Route path="/tv">
        <PageBoundary>
          <Boards />
        </PageBoundary>
      </Route>
      <Route>
        <Chrome>
          <PageBoundary>
            <Pages />
          </PageBoundary>
        </Chrome>
      </Route>
    </Switch>
  );
}

function Pages(): ReactNode {
  return (
    <Switch>
      <Route path="/" component={PlayPage} />
      <Route path="/play/:game?" component={PlayPage} />
      <Route path="/join/:invite" component={JoinPage} />
      <Route path="/watch/:box" component={WatchPage} />
      <Route path="/replay/:matchId" component={ReplayPage} />
      <Route path="/boards/*?" component={Boards} />
      <Route path="/claim/*?" component={Boards} />
      <Route path="/console/*?">
        <SignInGate>
          <Console />
        </SignInGate>
      </Route>
      <Route path="/ops">
        <SignInGate>
          <Ops />
        </SignInGate>
      </Route>
      <Route>
        <Message title="No such page">
          <p>Check the address, or have a game instead.</p>
          <Link href="/" className="button primary">
            Play
          </Link>
        </Message>
      </Route>
    </Switch>
  );
}
