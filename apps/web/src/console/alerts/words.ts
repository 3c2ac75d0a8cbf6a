import type { Alert, AlertKind } from '@arcade/protocol/http/alerts';
import { problemText } from '../../shell/error-text';
import type { Texts } from '../../shell/texts';

export const alertName = (t: Texts, kind: AlertKind): string => t(`alert.${kind}`);

/** What is wrong and what to do. An alert that an earlier release stored has only its English message. */
export const alertText = (t: Texts, { problem, message }: Pick<Alert, 'problem' | 'message'>): string =>
  problemText(t, problem) ?? message;
