import type { ReactNode } from 'react';
import { messageOf } from './api';

/** Shows a failure's message, and nothing if there is none. */
export function ErrorNotice({ error }: { error: Error | string | undefined }): ReactNode {
  if (!error) return null;
  return (
    <p className="notice bad" role="alert">
      {messageOf(error)}
    </p>
  );
}

export function Loading({ children = 'Loading…' }: { children?: ReactNode }): ReactNode {
  return (
    <p className="loading" role="status">
      {children}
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
