import { MAX_ENTRANTS } from '@arcade/protocol/http/contests';
import type { ReactNode } from 'react';
import { useTexts } from '../../shell/texts';

interface Props {
  top: number;
  onChange: (top: number) => void;
}

export function QualifiersField({ top, onChange }: Props): ReactNode {
  const t = useTexts();
  return (
    <label className="field">
      {t('contests.field.top')}
      <input
        type="number"
        required
        min={2}
        max={MAX_ENTRANTS.knockout}
        defaultValue={top}
        onChange={({ target }) => target.validity.valid && onChange(target.valueAsNumber)}
      />
      <small>{t('contests.field.top-help')}</small>
    </label>
  );
}
