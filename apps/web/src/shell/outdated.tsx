import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { momentText, useTimeZone } from './formats';
import { failureOf } from './queries';
import { useTexts } from './texts';

type Query = Pick<UseQueryResult, 'error' | 'failureReason' | 'dataUpdatedAt'>;

/** Says how old a query's answer is, while no newer one can be had. */
export function Outdated({ query, isOverdue = false }: { query: Query; isOverdue?: boolean }): ReactNode {
  const t = useTexts();
  const timeZone = useTimeZone();
  if (query.dataUpdatedAt === 0 || !(isOverdue || failureOf(query))) return null;
  return (
    <p className="notice warn" role="status">
      {t('outdated', { moment: momentText(t, query.dataUpdatedAt, timeZone) })}
    </p>
  );
}
