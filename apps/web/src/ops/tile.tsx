import type { ReactNode } from 'react';

interface TileProps {
  name: string;
  value: string;
  tone?: 'good' | 'warn' | 'bad';
  children: ReactNode;
}

/** One figure, large, with a line under it. Tiles stand in an `.ops-tiles`. */
export function Tile({ name, value, tone, children }: TileProps): ReactNode {
  return (
    <div className="card ops-tile" role="group" aria-label={name}>
      <p className="eyebrow">{name}</p>
      <p className="ops-figure" style={tone && { color: `var(--${tone})` }}>
        {value}
      </p>
      <p className="muted small">{children}</p>
    </div>
  );
}
