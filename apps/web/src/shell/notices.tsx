import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef } from 'react';
import { errorText } from './error-text';
import { failureOf } from './queries';
import { useTexts } from './texts';

/** The one way to show a failure. Put it beside its cause; it brings itself into view. With no error it is nothing. */
export function ErrorNotice({ error }: { error: Error | string | null | undefined }): ReactNode {
  const t = useTexts();
  const notice = useRef<HTMLParagraphElement>(null);
  const text = error instanceof Error ? errorText(t, error) : error;
  useEffect(() => void notice.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' }), [text]);
  if (!text) return null;
  return (
    <p className="notice bad" role="alert" ref={notice}>
      {text}
    </p>
  );
}

export function Loading({ children }: { children?: ReactNode }): ReactNode {
  const t = useTexts();
  return (
    <p className="loading" role="status">
      {children ?? t('loading')}
    </p>
  );
}

/** Stands in for the answer of a query that has none yet: that it is coming, or why it is not. */
export function Awaiting({ query }: { query: Pick<UseQueryResult, 'error' | 'failureReason'> }): ReactNode {
  const t = useTexts();
  const failure = failureOf(query);
  if (!failure) return <Loading />;
  // Nobody's action has caused it, so it must not move the page.
  return (
    <p className="notice bad" role="alert">
      {errorText(t, failure)}
    </p>
  );
}

/** A page with one thing to say. */
export function Message({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="message card stack">
      <h1>{title}</h1>
      {children}
    </section>
  );
}
