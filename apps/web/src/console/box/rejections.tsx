import type { Rejected } from '@arcade/protocol/http/boxes';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { momentText, useTimeZone } from '../../shell/formats';
import { Awaiting } from '../../shell/notices';
import { operatorQuery } from '../../shell/queries';
import { useTexts } from '../../shell/texts';

export function Rejections({ id }: { id: string }): ReactNode {
  const t = useTexts();
  const timeZone = useTimeZone();
  const query = useQuery(operatorQuery<Rejected[]>(`/api/boxes/${id}/rejections`));
  const rejections = query.data;
  const known = (id: string): string | undefined => (t.has(id) ? t(id) : undefined);

  return (
    <section className="card stack" aria-label={t('console.rejections.title')}>
      <h2>{t('console.rejections.title')}</h2>
      {!rejections && <Awaiting query={query} />}
      {rejections?.length === 0 && <p className="small muted">{t('console.rejections.none')}</p>}
      {rejections?.[0] && (
        <ul className="stack console-rejections">
          {rejections.map(({ at, reason, detail, count }) => (
            <li key={reason + detail}>
              <p>
                <span className="badge warn">{known(`console.rejection.${reason}`) ?? reason}</span>{' '}
                <span className="muted">
                  {t('console.rejections.when', { count, moment: momentText(t, at, timeZone) })}
                </span>
              </p>
              <p>{known(`console.rejection.${reason}.help`)}</p>
              {/* It names the protocol's fields and quotes the box, for whoever writes the firmware. */}
              <code lang="en">{detail}</code>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
