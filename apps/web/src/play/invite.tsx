import './invite.css';
import type { Invite as Invitation } from '@arcade/protocol/http/boxes';
import type { BoardIndex } from '@arcade/protocol/http/scores';
import { type ReactNode, useState } from 'react';
import { api } from '../shell/api';
import { ErrorNotice } from '../shell/notices';
import { Qr } from '../shell/qr';
import { useAction, useApi } from '../shell/use-api';

const LOOPBACK = /^https?:\/\/(localhost|127\.|\[::1\])/;

/** Where another device reaches this page. On the arcade's own computer, that is not the address in the bar. */
function useSharedOrigin(): string {
  const { data } = useApi<BoardIndex>(LOOPBACK.test(location.origin) ? '/api/leaderboards' : null);
  return data?.publicUrl?.replace(/\/$/, '') ?? location.origin;
}

interface Props {
  box: string;
  /** The operator's token, or the box's own. */
  token: string | undefined;
}

/** Makes the link that seats a browser against a box, and the link for spectators. */
export function Invite({ box, token }: Props): ReactNode {
  const origin = useSharedOrigin();
  const [made, setMade] = useState<Invitation>();
  const make = useAction(async () => setMade(await api(`/api/boxes/${box}/invites`, { method: 'POST', token })));

  if (!made) {
    return (
      <>
        <button type="button" className="button" disabled={make.busy} onClick={() => make.run()}>
          Invite an opponent
        </button>
        <ErrorNotice error={make.error} />
      </>
    );
  }
  const link = `${origin}/join/${made.invite}`;
  return (
    <div className="stack">
      <div className="invite">
        <Qr text={link} label="QR code of the invite link" size="9rem" />
        <p className="small muted">
          Whoever scans this or opens the link takes the second seat. It works until{' '}
          {new Date(made.expiresAt).toLocaleString([], { weekday: 'long', hour: 'numeric', minute: '2-digit' })}.
        </p>
      </div>
      <ShareLink label="Invite link" link={link} />
      <WatchLink box={box} watchKey={made.watchKey} />
      {LOOPBACK.test(origin) && (
        <p className="notice warn">
          These links work on this computer only. For a phone, start the arcade with <code>--lan</code> and open the
          address that it prints.
        </p>
      )}
    </div>
  );
}

export function WatchLink({ box, watchKey }: { box: string; watchKey: string }): ReactNode {
  return <ShareLink label="Spectator link" link={`${useSharedOrigin()}/watch/${box}#${watchKey}`} />;
}

function ShareLink({ label, link }: { label: string; link: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  const copy = useAction(() => navigator.clipboard.writeText(link).then(() => setCopied(true)));
  return (
    <div className="share-link">
      <label className="field">
        {label}
        <input readOnly value={link} onFocus={({ target }) => target.select()} />
      </label>
      {/* A page that is not served over HTTPS has no clipboard. */}
      {'clipboard' in navigator && (
        <button type="button" className="button" onClick={() => copy.run()} onBlur={() => setCopied(false)}>
          {isCopied ? 'Copied' : 'Copy'}
        </button>
      )}
    </div>
  );
}
