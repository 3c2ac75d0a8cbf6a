import type { Contest, ContestPatch } from '@arcade/protocol/http/contests';
import { type ReactNode, useState } from 'react';
import { Dialog } from '../../shell/dialog';
import { useTexts } from '../../shell/texts';
import { changeContest } from './contest-api';
import { SettingsFields } from './settings-fields';

/** It sends only what was touched, so that it undoes nothing that another host has changed meanwhile. */
export function SettingsDialog({ contest, onClose }: { contest: Contest; onClose: () => void }): ReactNode {
  const t = useTexts();
  const [touched, setTouched] = useState<ContestPatch>({});
  const run = async (): Promise<void> => {
    if (Object.keys(touched).length > 0) await changeContest(contest.id, '', { method: 'PATCH', body: touched });
    onClose();
  };
  return (
    <Dialog title={t('contests.change')} onClose={onClose} action={{ label: t('save'), run }}>
      {contest.state === 'finished' && <p className="notice info">{t('contests.go-on-help')}</p>}
      <SettingsFields
        settings={{ ...contest, ...touched }}
        onChange={(change) => setTouched({ ...touched, ...change })}
      />
    </Dialog>
  );
}
