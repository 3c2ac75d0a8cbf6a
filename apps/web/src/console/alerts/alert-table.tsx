import './alerts.css';
import { type Alert, SERVER_ID } from '@arcade/protocol/http/alerts';
import type { BoxInfo } from '@arcade/protocol/http/boxes';
import { useInfiniteQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Link } from 'wouter';
import { ActionButton } from '../../shell/actions';
import { withQuery } from '../../shell/api';
import { durationText, momentText, useTimeZone } from '../../shell/formats';
import { Awaiting } from '../../shell/notices';
import { operatorApi } from '../../shell/operator';
import { Outdated } from '../../shell/outdated';
import { operatorQuery } from '../../shell/queries';
import { useTexts } from '../../shell/texts';
import { pageOf } from '../desk';
import { alertName, alertText } from './words';

/** Makes up for news that the live feed never brought. */
const REFRESH_MS = 15_000;

interface Props {
  /** For `GET /api/alerts`. Its `limit` is how many are shown at first, and how many more at each asking. */
  query: string;
  /** An alert on one of these links to its page. */
  boxes: BoxInfo[];
  none: string;
}

export function AlertTable({ query, boxes, none }: Props): ReactNode {
  const t = useTexts();
  const timeZone = useTimeZone();
  const { limit = '100', ...filter } = Object.fromEntries(new URLSearchParams(query));
  const size = Number(limit);
  const { queryKey, meta } = operatorQuery('/api/alerts', { ...filter, size });
  const log = useInfiniteQuery({
    queryKey,
    meta,
    // One more than is shown tells whether there is another page.
    queryFn: ({ pageParam: after }) =>
      operatorApi<Alert[]>(withQuery('/api/alerts', { ...filter, after, limit: size + 1 })),
    initialPageParam: '',
    getNextPageParam: (page) => (page.length > size ? page[size - 1]?.id : undefined),
    refetchInterval: REFRESH_MS,
  });
  const alerts = log.data?.pages.flatMap((page) => page.slice(0, size));

  // The keyboard goes on from the first of the older alerts, since the button may be gone.
  const body = useRef<HTMLTableSectionElement>(null);
  const [firstOlder, setFirstOlder] = useState<number>();
  const hasCome = firstOlder !== undefined && firstOlder < (alerts?.length ?? 0);
  useEffect(() => void (hasCome && body.current?.rows[firstOlder]?.focus()), [firstOlder, hasCome]);

  if (!alerts) return <Awaiting query={log} />;
  const names = new Map(boxes.map(({ id, name }) => [id, name]));
  const boxOf = ({ box, name = box }: Alert): ReactNode => {
    if (names.has(box)) return <Link href={pageOf(box)}>{names.get(box)}</Link>;
    return box === SERVER_ID ? t('alerts.server') : name;
  };
  const showOlder = (): Promise<unknown> => {
    setFirstOlder(alerts.length);
    return log.fetchNextPage();
  };

  return (
    <>
      <Outdated query={log} />
      {alerts.length === 0 ? (
        <p className="small muted">{none}</p>
      ) : (
        <table className="table alerts-table">
          <thead>
            <tr>
              <th>{t('alerts.column.opened')}</th>
              <th>{t('alerts.column.box')}</th>
              <th>{t('alerts.column.alert')}</th>
              <th>{t('alerts.column.detail')}</th>
              <th className="number">{t('alerts.column.lasted')}</th>
            </tr>
          </thead>
          <tbody ref={body}>
            {alerts.map((alert, index) => (
              <tr key={alert.id} tabIndex={index === firstOlder ? -1 : undefined}>
                <td className="alerts-opened">{momentText(t, alert.openedAt, timeZone)}</td>
                <td className="alerts-box">{boxOf(alert)}</td>
                <td>
                  <span className={`badge ${alert.closedAt ? '' : 'bad'}`}>{alertName(t, alert.kind)}</span>
                </td>
                <td className="alerts-detail">{alertText(t, alert)}</td>
                <td className="number">
                  {alert.closedAt
                    ? durationText(t, Date.parse(alert.closedAt) - Date.parse(alert.openedAt))
                    : t('alerts.still-open')}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {log.hasNextPage && (
        <div className="row">
          <ActionButton action={showOlder}>{t('alerts.older')}</ActionButton>
        </div>
      )}
    </>
  );
}
