import type { BoxInfo } from '@arcade/protocol/http/boxes';
import { memo, type ReactNode, useEffect, useRef } from 'react';
import { Link } from 'wouter';
import { operatorApi } from '../../shell/operator';
import { useAction } from '../../shell/use-api';
import { pageOf, useDesk } from '../desk';
import { roundTripOf } from '../round-trip';
import { ALERT_NAMES, seatingOf, stateOf } from '../words';

const FLASH_MS = 700;
/** The signal, in dBm, from which each bar is lit. */
const BARS = [-90, -80, -70, -60];
/** The chart colours, but for red, which is kept for alerts. */
const GAME_SERIES = [1, 2, 3, 6, 5];

interface Props {
  box: BoxInfo;
  isSelected: boolean;
  onSelect: (id: string, isSelected: boolean) => void;
}

export const Tile = memo(function Tile({ box, isSelected, onSelect }: Props): ReactNode {
  const { id, name, site, online, health, alerts } = box;
  const { fleet, games } = useDesk();
  const glow = useRef<HTMLSpanElement>(null);
  const identify = useAction(() => operatorApi(`/api/boxes/${id}/identify`, { method: 'POST' }));
  const gameIndex = games.findIndex((game) => game.id === box.game);

  useEffect(() => fleet.onActivity(id, ({ presses }) => presses && glow.current && flash(glow.current)), [fleet, id]);

  return (
    <li className="console-tile" data-online={online} data-alert={alerts.length > 0} aria-label={name}>
      <span className="console-glow" ref={glow} />
      <div className="console-tile-head">
        <span className={`dot ${online ? 'good' : ''}`} role="img" aria-label={stateOf(box)} />
        <Link href={pageOf(id)} className="truncate" title={name}>
          {name}
        </Link>
        <input
          type="checkbox"
          aria-label={`Select ${name}`}
          checked={isSelected}
          onChange={({ target }) => onSelect(id, target.checked)}
        />
      </div>
      <p className="truncate console-tile-where">
        {[name !== id && id, site].filter(Boolean).join(' · ') || 'No site'}
      </p>
      <div className="console-tile-badges">
        <span
          className="badge"
          style={
            gameIndex < 0
              ? {}
              : { ['--tone' as string]: `var(--series-${GAME_SERIES[gameIndex % GAME_SERIES.length]})` }
          }
        >
          {games[gameIndex]?.name ?? box.game ?? 'No game'}
        </span>
        {box.seating && <span className="badge">{seatingOf(box, games)}</span>}
        {box.muted && <span className="badge">Muted</span>}
        {alerts.map((alert) => (
          <span key={alert.id} className="badge console-alarm" title={alert.message}>
            {ALERT_NAMES[alert.kind]}
          </span>
        ))}
      </div>
      {online && <RoundTrip box={box} />}
      <div className="console-tile-foot">
        {online && health?.rssi !== undefined ? <Signal dBm={health.rssi} /> : <span>{stateOf(box)}</span>}
        {online && (
          <button type="button" title={identify.error ?? 'Blink this box'} onClick={() => identify.run()}>
            {identify.error ? 'Failed' : 'Identify'}
          </button>
        )}
      </div>
    </li>
  );
});

function RoundTrip({ box }: { box: BoxInfo }): ReactNode {
  const { time, credit, isTooSlow } = roundTripOf(box);
  if (!time) return null;
  return (
    <p className="console-tile-round-trip" data-too-slow={isTooSlow}>
      {time}, {credit}
    </p>
  );
}

function Signal({ dBm }: { dBm: number }): ReactNode {
  return (
    <span title="Wi-Fi signal">
      <svg className="console-signal" viewBox="0 0 15 12" aria-hidden>
        {BARS.map((least, bar) => (
          <rect
            key={bar}
            x={bar * 4}
            y={9 - bar * 3}
            width={3}
            height={3 + bar * 3}
            opacity={dBm >= least ? 1 : 0.25}
          />
        ))}
      </svg>
      {Math.round(dBm)} dBm
    </span>
  );
}

/** Outside React and only on screen, since a large fleet has thousands of presses a second. */
function flash(glow: HTMLElement): void {
  const { top, bottom } = glow.getBoundingClientRect();
  if (bottom > 0 && top < innerHeight) glow.animate({ opacity: [1, 0] }, { duration: FLASH_MS, easing: 'ease-out' });
}
