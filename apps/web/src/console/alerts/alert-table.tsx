import { type Alert, SERVER_ID, SERVER_NAME } from '@arcade/protocol/http/alerts';
import type { BoxInfo } from '@arcade/protocol/http/boxes';
import { type ReactNode, useEffect } from 'react';
import { Link } from 'wouter';
import { ErrorNotice } from '../../shell/notices';
import { operatorApi } from '../../shell/operator';
import { useServerAlerts } from '../../shell/server-alerts';
import { useApi } from '../../shell/use-api';
import { pageOf } from '../desk';
import { ALERT_NAMES, durationOf, momentOf } from '../words';

interface Props {
  /** For `GET /api/alerts`. */
  query: string;
  /** The table is read again whenever an alert opens or closes on one of these, or on the server. */
  boxes: BoxInfo[];
  none: string;
}

const unlistedName = (box: string): string => (box === SERVER_ID ? SERVER_NAME : box);

export function AlertTable({ query, boxes, none }: Props): ReactNode {
  const { data: alerts, error, reload } = useApi<Alert[]>(`/api/alerts?${query}`, operatorApi);
  const openIds = [...useServerAlerts(), ...boxes.flatMap((box) => box.alerts)].map(({ id }) => id).join();
  useEffect(reload, [openIds, reload]);

  if (!alerts) return <ErrorNotice error={error} />;
  if (alerts.length === 0) return <p className="small muted">{none}</p>;
  const names = new Map(boxes.map(({ id, name }) => [id, name]));
  return (
    <div className="scroller">
      <table className="table console-log">
        <thead>
          <tr>
            <th>Opened</th>
            <th>Box</th>
            <th>Alert</th>
            <th>Detail</th>
            <th className="number">Lasted</th>
          </tr>
        </thead>
        <tbody>
          {alerts.map(({ id, box, kind, message, openedAt, closedAt }) => (
            <tr key={id}>
              <td>{momentOf(openedAt)}</td>
              <td>{names.has(box) ? <Link href={pageOf(box)}>{names.get(box)}</Link> : unlistedName(box)}</td>
              <td>
                <span className={`badge ${closedAt ? '' : 'bad'}`}>{ALERT_NAMES[kind]}</span>
              </td>
              <td className="console-detail">{message}</td>
              <td className="number">
                {closedAt ? durationOf((Date.parse(closedAt) - Date.parse(openedAt)) / 1000) : 'Still open'}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
