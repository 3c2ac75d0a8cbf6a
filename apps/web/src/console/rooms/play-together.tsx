import './rooms.css';
import type { BoxInfo } from '@arcade/protocol/http/boxes';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { withQuery } from '../../shell/api';
import { useTexts } from '../../shell/texts';
import { sitesOf } from '../desk';
import { NEW_ROOM } from './room-api';

/** The first of the three clicks from the console to a playing class. Of many sites, it offers only the first. */
export function PlayTogether({ boxes, most = 6 }: { boxes: BoxInfo[]; most?: number }): ReactNode {
  const t = useTexts();
  const sites = sitesOf(boxes);
  const choices = [
    ...sites.slice(0, most).map((site) => [site, withQuery(NEW_ROOM, { site })] as const),
    ...(sites.length > most ? [[t('rooms.more-sites'), '/console/rooms'] as const] : []),
    ...(boxes.some(({ site }) => site === null)
      ? [[t('rooms.all-boxes'), withQuery(NEW_ROOM, { all: 1 })] as const]
      : []),
    [t('rooms.only-phones'), NEW_ROOM] as const,
  ];
  return (
    <nav className="row rooms-together" aria-label={t('rooms.play-together')}>
      <strong>{t('rooms.play-together')}</strong>
      {choices.map(([label, href]) => (
        <Link key={href} href={href} className="button small">
          <bdi className="truncate">{label}</bdi>
        </Link>
      ))}
    </nav>
  );
}
