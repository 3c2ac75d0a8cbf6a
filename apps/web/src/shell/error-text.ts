import type { Problem } from '@arcade/protocol/http/problem';
import { ApiError } from './api';
import type { TextId, Texts, TextValues } from './texts';

/** A mistake that the page has noticed by itself. */
export class PageError extends Error {
  constructor(
    readonly text: TextId,
    readonly values?: TextValues,
  ) {
    super(text);
  }
}

/** The server's cause in the visitor's language, unless a newer server has one that these pages do not know. */
export function problemText(t: Texts, problem: Problem | null | undefined): string | undefined {
  const id = `problem.${problem?.code}`;
  return t.has(id) ? t(id, problem?.values) : undefined;
}

/** What a person is told of a failure, in their language. */
export function errorText(t: Texts, error: Error): string {
  if (error instanceof PageError) return t(error.text, error.values);
  if (!(error instanceof ApiError)) return t('error.other', { detail: error.message });
  const { status, message, problem } = error;
  const known = problemText(t, problem);
  if (known) return known;
  if (status === 0) return t('error.unreachable');
  if (status === 401) return t('sign-in.refused');
  if (status === 413) return t('error.too-large');
  if (status === 429) return t('error.too-many');
  return status >= 500 ? t('error.server') : t('error.other', { detail: message });
}
