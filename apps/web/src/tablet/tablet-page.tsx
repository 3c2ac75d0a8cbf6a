import './tablet.css';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { AdaptingBox, useAdaptingBox } from '../box/adapting-box';
import { SoundSwitch } from '../box/sound-switch';
import type { Login } from '../box/use-box';
import { FullScreenButton } from '../shell/full-screen';
import { Message } from '../shell/notices';
import { useShared } from '../shell/shared';
import { Stored } from '../shell/stored';
import { useTexts } from '../shell/texts';
import { useTitle } from '../shell/title';
import { useUnattended } from '../shell/use-unattended';

/** A box that was refused may only have been suspended, or its arcade may be being restored. */
const TRY_AGAIN_MS = 20_000;

/** By the box's id. */
const logins = new Stored<Record<string, Login>>('arcade.tablets');

/** The token is kept, and taken out of the address, where any visitor could read it. */
function takeTokenFromAddress(): void {
  const [id, token] = [/^\/box\/([^/]+)/.exec(location.pathname)?.[1], location.hash.slice(1)];
  if (!id || !token) return;
  logins.set({ ...logins.get(), [id]: { id, token, boot: Math.random().toString(36).slice(2) } });
  history.replaceState(history.state, '', location.pathname + location.search);
}
takeTokenFromAddress();
addEventListener('hashchange', takeTokenFromAddress);

/** A tablet or a laptop as a lasting, registered box. */
export default function TabletPage({ params: { id } }: { params: { id: string } }): ReactNode {
  const t = useTexts();
  const login = useShared(logins)?.[id];
  return (
    <main className="tablet">
      {login?.token ? (
        <Tablet login={login} />
      ) : (
        <Message title={t('tablet.no-link')}>
          <p>{t('tablet.no-link.help')}</p>
        </Message>
      )}
    </main>
  );
}

function Tablet({ login }: { login: Login }): ReactNode {
  const t = useTexts();
  const running = useAdaptingBox(login);
  const isRefused = running.connection === 'refused';
  const name = running.needs?.name ?? login.id;
  useTitle(name);
  useUnattended(running.connection === 'online');

  const reconnect = useEffectEvent(running.reconnect);
  useEffect(() => {
    const timer = isRefused ? window.setInterval(() => reconnect(), TRY_AGAIN_MS) : undefined;
    return () => clearInterval(timer);
  }, [isRefused]);

  return (
    <div className="stage">
      <AdaptingBox running={running} trouble={isRefused && <p>{t('tablet.refused')}</p>} />
      <div className="row">
        <h1 className="truncate">{name}</h1>
        <SoundSwitch />
        <FullScreenButton />
      </div>
    </div>
  );
}
