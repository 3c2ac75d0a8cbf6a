import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Texts } from '../../shell/texts';
import { pageOfContest } from './contest-api';

/** Says of a box that a contest has it. */
export const inContestText = (t: Texts, id: string): ReactNode =>
  t.rich('contests.box-is-in', {
    link: (
      <Link key="contest" href={pageOfContest(id)}>
        {t('contests.a-contest')}
      </Link>
    ),
  });
