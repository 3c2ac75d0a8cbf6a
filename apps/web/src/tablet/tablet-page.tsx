import './tablet.css';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { AdaptingBox, useAdaptingBox } from '../box/adapting-box';
import { SoundSwitch } from '../box/sound-switch';
import { FullScreenButton } from '../shell/full-screen';
import { useSuggestedLanguage } from '../shell/language';
import { Message } from '../shell/notices';
import { useShared } from '../shell/shared';
import { useTexts } from '../shell/texts';
import { useTitle } from '../shell/title';
import { useUnattended } from '../shell/use-unattended';
import { keepLogin, logins, type TabletLogin, takeTokenFromAddress } from './logins';

/** A box that was refused may only have been suspended, or its arcade may be being restored. */
const TRY_AGAIN_MS = 20_000;
const [FLAPS, STEADY_MS] = [3, 5000];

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

/** Whether its last few connections were all short, as they are while two devices take turns at being one box. */
function useIsFlapping(isOnline: boolean): boolean {
  const [inARow, setInARow] = useState(0);
  useEffect(() => {
    if (!isOnline) return;
    const steady = setTimeout(() => setInARow(0), STEADY_MS);
    return () => {
      clearTimeout(steady);
      setInARow((count) => count + 1);
    };
  }, [isOnline]);
  return inARow >= FLAPS;
}

function Tablet({ login }: { login: TabletLogin }): ReactNode {
  const t = useTexts();
  const running = useAdaptingBox(login);
  const { connection, needs } = running;
  const [isOnline, isRefused] = [connection === 'online', connection === 'refused'];
  const isFlapping = useIsFlapping(isOnline);
  const name = needs?.name ?? login.id;
  useTitle(name);
  useSuggestedLanguage(needs?.language);
  useUnattended(isOnline);

  const refusals = useRef(0);
  const dropSpare = useEffectEvent(() => login.spare && keepLogin({ ...login, spare: undefined }));
  const tryAgain = useEffectEvent(() =>
    login.spare ? keepLogin({ ...login, token: login.spare, spare: login.token }) : running.reconnect(),
  );
  useEffect(() => {
    if (isOnline) dropSpare();
    if (!isRefused) return;
    const timer = setTimeout(() => tryAgain(), refusals.current++ === 0 ? 0 : TRY_AGAIN_MS);
    return () => clearTimeout(timer);
  }, [isOnline, isRefused]);

  const trouble = (isRefused && t('tablet.refused')) || (isFlapping && t('tablet.flapping'));
  return (
    <div className="stage" data-has-menu={needs?.hasMenu}>
      <AdaptingBox running={running} trouble={trouble && <p>{trouble}</p>} />
      <div className="row">
        <h1 className="truncate">{name}</h1>
        <SoundSwitch />
        <FullScreenButton />
      </div>
      {needs?.hasMenu && <p className="tablet-hint">{t('tablet.menu-hint')}</p>}
    </div>
  );
}
