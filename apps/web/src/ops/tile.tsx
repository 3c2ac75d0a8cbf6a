import type { ReactNode } from 'react';

interface TileProps {
  name: string;
  value: string;
  tone?: 'good' | 'warn' | 'bad';
  children: ReactNode;
}

/** One figure, large, with a line under it. Tiles stand in a `<dl className="ops-tiles">`. */
export function Tile({ name, value, tone, children }: TileProps): ReactNode {
  return (
    <div className="card ops-tile" role="group" aria-label={name}>
      <dt className="eyebrow">{name}</dt>
      <dd className="ops-figure" style={tone && { color: `var(--${tone})` }}>
        {value}
      </dd>
      <dd className="muted small">{children}</dd>
    </div>
  );
}
