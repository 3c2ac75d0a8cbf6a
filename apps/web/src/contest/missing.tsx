import type { ReactNode } from 'react';
import { Message } from '../shell/notices';
import { useTexts } from '../shell/texts';

export function MissingContest(): ReactNode {
  const t = useTexts();
  return (
    <Message title={t('contest.missing')}>
      <p>{t('contest.missing.help')}</p>
    </Message>
  );
}
