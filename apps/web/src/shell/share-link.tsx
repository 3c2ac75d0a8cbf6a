import './share-link.css';
import type { BoardIndex } from '@arcade/protocol/http/scores';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { ActionButton } from './actions';
import { apiQuery } from './queries';
import { useTexts } from './texts';

export const LOOPBACK = /^https?:\/\/(localhost|127\.|\[::1\])/;

/** Where another device reaches this page. On the arcade's own computer, that is not the address in the bar. */
export function useSharedOrigin(): string {
  const { data } = useQuery({ ...apiQuery<BoardIndex>('/api/leaderboards'), enabled: LOOPBACK.test(location.origin) });
  return (LOOPBACK.test(location.origin) && data?.publicUrl?.replace(/\/$/, '')) || location.origin;
}

export function ShareLink({ label, link }: { label: string; link: string }): ReactNode {
  const t = useTexts();
  const [isCopied, setCopied] = useState(false);
  return (
    <div className="share-link">
      <label className="field">
        {label}
        <input readOnly value={link} onFocus={({ target }) => target.select()} />
      </label>
      {/* A page that is not served over HTTPS has no clipboard. */}
      {'clipboard' in navigator && (
        <ActionButton
          action={() => navigator.clipboard.writeText(link).then(() => setCopied(true))}
          onBlur={() => setCopied(false)}
        >
          {t(isCopied ? 'invite.copied' : 'invite.copy')}
        </ActionButton>
      )}
    </div>
  );
}
