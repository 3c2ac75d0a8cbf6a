import { type ReactNode, useId } from 'react';
import { ErrorNotice } from '../shell/notices';
import { useAction } from '../shell/use-api';

interface Props {
  title: string;
  onClose: () => void;
  /** The main button. Without one, the dialog only tells something. */
  action?: { label: string; isDangerous?: boolean; isDisabled?: boolean; run: (form: FormData) => Promise<unknown> };
  children: ReactNode;
}

const openModal = (dialog: HTMLDialogElement | null): void => void (dialog?.open || dialog?.showModal());

/** A modal form, open for as long as it is rendered. If its action fails it says why, and keeps what was typed. */
export function Dialog({ title, onClose, action, children }: Props): ReactNode {
  const titleId = useId();
  const submit = useAction(async (form: FormData) => action?.run(form));
  return (
    <dialog className="console-dialog" aria-labelledby={titleId} ref={openModal} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          submit.run(new FormData(event.currentTarget));
        }}
      >
        <h2 id={titleId}>{title}</h2>
        {children}
        <ErrorNotice error={submit.error} />
        <div className="row console-actions">
          <button type="button" className="button" onClick={onClose}>
            {action ? 'Cancel' : 'Done'}
          </button>
          {action && (
            <button
              className={`button ${action.isDangerous ? 'danger' : 'primary'}`}
              disabled={submit.busy || action.isDisabled}
            >
              {action.label}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}

/** What was typed in a field, or null if it is empty. */
export function textIn(form: FormData, name: string): string | null {
  const value = form.get(name);
  return (typeof value === 'string' && value.trim()) || null;
}
