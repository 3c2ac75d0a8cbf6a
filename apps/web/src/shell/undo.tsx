// The one way to take an action back. An action that can be undone goes ahead unasked, and then offers this.
import type { ReactNode } from 'react';
import { ActionButton } from './actions';
import { operator } from './operator';
import { onErasure } from './scores-feed';
import { Shared, useShared } from './shared';
import { useTexts } from './texts';

interface Offer {
  /** What has just been done. */
  done: string;
  undo: () => Promise<unknown>;
}

const latest = new Shared<Offer>();
operator.subscribe(() => latest.set(undefined));
// It may show the name, and even put it back.
onErasure(() => latest.set(undefined));

/** The offer stays until it is taken, dismissed, or replaced by the next. */
export const offerUndo = (offer: Offer): void => latest.set(offer);

/** Shows the offer at the foot of the window. The app has one. */
export function UndoBar(): ReactNode {
  const t = useTexts();
  const offer = useShared(latest);
  const dismiss = (): void => void (latest.get() === offer && latest.set(undefined));
  return (
    <aside className="undo-bar" aria-label={t('undo.region')} aria-live="polite">
      {offer && (
        <div className="card row" key={offer.done}>
          <p>{offer.done}</p>
          <button className="button quiet small" onClick={dismiss}>
            {t('undo.dismiss')}
          </button>
          <ActionButton className="button primary small" action={() => offer.undo().then(dismiss)}>
            {t('undo')}
          </ActionButton>
        </div>
      )}
    </aside>
  );
}
