// The one way to ask before an action. Use it for what cannot be undone; for the rest, see undo.tsx.
import type { ReactNode } from 'react';
import { Dialog } from './dialog';
import { Shared, useShared } from './shared';

export interface Question {
  title: string;
  /** What will be lost or changed. */
  consequence: ReactNode;
  /** The button that goes ahead, named for what it does. */
  label: string;
  /** The button that does not, where "Cancel" would be unclear. */
  refuseLabel?: string;
  /** Runs on a yes. If it fails, the question stays open and says why. */
  run?: () => Promise<unknown>;
  /** After this long there is nothing left to decide, and the question goes as if the answer had been yes. */
  happensAnywayInMs?: number;
}

const asking = new Shared<{ question: Question; answer: (isYes: boolean) => void }>();

/** Resolves to whether the person went ahead. */
export function confirmFirst(question: Question): Promise<boolean> {
  asking.get()?.answer(false);
  return new Promise((resolve) => {
    const { happensAnywayInMs } = question;
    const lapse = happensAnywayInMs && window.setTimeout(() => answer(true), happensAnywayInMs);
    const answer = (isYes: boolean): void => {
      clearTimeout(lapse);
      if (asking.get()?.question === question) asking.set(undefined);
      resolve(isYes);
    };
    asking.set({ question, answer });
  });
}

/** Shows the question that is being asked. The app has one. */
export function Confirmation(): ReactNode {
  const current = useShared(asking);
  if (!current) return null;
  const { question, answer } = current;
  const run = async (): Promise<void> => {
    await question.run?.();
    answer(true);
  };
  return (
    <Dialog
      key={question.title}
      title={question.title}
      closeLabel={question.refuseLabel}
      onClose={() => answer(false)}
      action={{ label: question.label, isDangerous: true, run }}
    >
      <div>{question.consequence}</div>
    </Dialog>
  );
}
