import type { Parts } from '@arcade/protocol';
import type { BoxInfo } from '@arcade/protocol/http/boxes';
import { Fragment, type ReactNode } from 'react';
import { useDesk } from '../desk';
import { roundTripOf } from '../round-trip';
import { durationOf, momentOf, seatingOf } from '../words';

const known = (value: number | undefined, say: (value: number) => string): string | undefined =>
  value === undefined ? undefined : say(value);

function otherParts({ buzzer, lcd, oled, grid, sensors = [] }: Parts): string {
  const sized = Object.entries({ LCD: lcd, OLED: oled, grid }).flatMap(([name, size]) =>
    size ? `${size.join('×')} ${name}` : [],
  );
  return [...sized, ...(buzzer ? ['buzzer'] : []), ...sensors].join(', ');
}

export function Facts({ box }: { box: BoxInfo }): ReactNode {
  const { health, parts } = box;
  const { games } = useDesk();
  const roundTrip = box.online ? roundTripOf(box) : undefined;
  const facts = {
    Id: box.id,
    Seating: box.seating && `${seatingOf(box, games)}, in ${box.seating.id}. It has its own game back afterwards.`,
    Signal: known(health?.rssi, (dBm) => `${Math.round(dBm)} dBm`),
    'Round trip': roundTrip?.time && `${roundTrip.time}, measured ${roundTrip.source}`,
    Timing: roundTrip?.explanation,
    'Up for': known(health?.uptimeS, durationOf),
    'Free memory': known(health?.freeBytes, (bytes) => `${(bytes / 1000).toFixed(1)} kB`),
    Firmware: box.firmware,
    Buttons: parts?.buttons?.join(', '),
    LEDs: parts?.leds?.join(', '),
    'Other parts': parts && otherParts(parts),
    Added: momentOf(box.createdAt),
  };
  return (
    <dl className="card console-facts">
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
