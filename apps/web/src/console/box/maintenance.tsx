import type { BoxInfo } from '@arcade/protocol/http/boxes';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { confirmFirst } from '../../shell/confirm';
import { operatorApi } from '../../shell/operator';
import { useTexts } from '../../shell/texts';
import { putBoxes } from '../boxes';
import { playsElsewhere } from '../desk';
import { renewTokens } from '../tokens';
import { ReplaceDialog } from './replace';

export function Maintenance({ box, boxes }: { box: BoxInfo; boxes: BoxInfo[] }): ReactNode {
  const t = useTexts();
  const [, navigate] = useLocation();
  const [isReplacing, setReplacing] = useState(false);

  const remove = (): Promise<boolean> =>
    confirmFirst({
      title: t('console.delete.title', { name: box.name }),
      consequence: t('console.delete.consequence'),
      label: t('console.delete.confirm'),
      run: async () => {
        await operatorApi(`/api/boxes/${box.id}`, { method: 'DELETE' });
        putBoxes([], [box.id]);
        navigate('/console', { replace: true });
      },
    });

  return (
    <section className="card stack">
      <h2>{t('console.maintenance')}</h2>
      <div className="row">
        <button type="button" className="button" onClick={() => void renewTokens(t, [box])}>
          {t('console.renew')}
        </button>
        {!playsElsewhere(box) && (
          <>
            <button type="button" className="button" onClick={() => setReplacing(true)}>
              {t('console.replace')}
            </button>
            <button type="button" className="button danger" onClick={() => void remove()}>
              {t('console.delete')}
            </button>
          </>
        )}
      </div>
      {isReplacing && <ReplaceDialog box={box} boxes={boxes} onClose={() => setReplacing(false)} />}
    </section>
  );
}
