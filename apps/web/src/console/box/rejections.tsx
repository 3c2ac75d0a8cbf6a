import type { Rejected } from '@arcade/protocol/http/boxes';
import { type ReactNode, useEffect } from 'react';
import { ErrorNotice } from '../../shell/notices';
import { operatorApi } from '../../shell/operator';
import { useApi } from '../../shell/use-api';
import { useDesk } from '../desk';
import { momentOf } from '../words';

export function Rejections({ id }: { id: string }): ReactNode {
  const { fleet } = useDesk();
  const { data: rejections, error, reload } = useApi<Rejected[]>(`/api/boxes/${id}/rejections`, operatorApi);
  useEffect(() => fleet.onActivity(id, ({ rejected }) => rejected && reload()), [fleet, id, reload]);

  return (
    <section className="card stack" aria-label="Rejected messages">
      <h2>Rejected messages</h2>
      <ErrorNotice error={error} />
      {rejections?.length === 0 && <p className="small muted">None since the arcade started.</p>}
      {rejections?.[0] && (
        <div className="scroller">
          <table className="table console-log">
            <thead>
              <tr>
                <th>Last</th>
                <th>Reason</th>
                <th>Detail</th>
                <th className="number">Times</th>
              </tr>
            </thead>
            <tbody>
              {rejections.map(({ at, reason, detail, count }) => (
                <tr key={reason + detail}>
                  <td>{momentOf(at)}</td>
                  <td>
                    <span className="badge warn">{reason.replace('-', ' ')}</span>
                  </td>
                  <td className="console-detail">{detail}</td>
                  <td className="number">{count.toLocaleString()}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </section>
  );
}
