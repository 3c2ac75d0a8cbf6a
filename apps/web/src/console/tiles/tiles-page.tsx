import './tiles.css';
import type { BoxInfo } from '@arcade/protocol/http/boxes';
import { type ReactNode, useCallback, useState } from 'react';
import { useSearchParams } from 'wouter';
import { withQuery } from '../../shell/api';
import { ErrorNotice } from '../../shell/notices';
import { operatorApi } from '../../shell/operator';
import { PixelText } from '../../shell/pixel-text';
import { useTitle } from '../../shell/title';
import { useAction } from '../../shell/use-api';
import { sitesOf, useDesk } from '../desk';
import { download } from '../../shell/download';
import { GameOptions } from '../fields';
import { countOf } from '../words';
import { AddButtons } from './add';
import { BulkBar } from './bulk-bar';
import { matching, STATES } from './filter';
import { Tile } from './tile';

/** Tiles are drawn this many at a time, as the page is scrolled. */
const BATCH = 120;

export function TilesPage({ boxes }: { boxes: BoxInfo[] }): ReactNode {
  useTitle('Boxes');
  const { games } = useDesk();
  const [query, setQuery] = useSearchParams();
  const [drawn, setDrawn] = useState(BATCH);
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());

  const state = query.get('state') ?? '';
  const matches = matching(boxes, query);
  const shown = matches.filter(STATES.find((other) => other.state === state)?.has ?? Boolean);
  // What a filter hides is never changed unseen.
  const chosen = shown.filter(({ id }) => selected.has(id));

  const filterBy = (name: string, value: string): void => {
    setQuery([...[...query].filter(([other]) => other !== name), ...(value ? [[name, value]] : [])], { replace: true });
    setDrawn(BATCH);
  };
  const select = useCallback((id: string, isSelected: boolean) => {
    setSelected((before) => new Set(isSelected ? [...before, id] : [...before].filter((other) => other !== id)));
  }, []);
  const drawMoreInView = useCallback((end: HTMLElement | null) => {
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && setDrawn((count) => count + BATCH),
      { rootMargin: '100%' },
    );
    if (end) observer.observe(end);
    return () => observer.disconnect();
  }, []);
  const exportBoxes = useAction(async () => {
    const path = withQuery('/api/boxes.csv', { site: query.get('site'), game: query.get('game') });
    download('boxes.csv', await operatorApi<Blob>(path));
  });

  return (
    <>
      <h1 className="visually-hidden">Boxes</h1>
      <div className="console-counts">
        {STATES.map(({ state: own, label, tone, has }) => {
          const count = matches.filter(has).length;
          return (
            <button
              key={own}
              type="button"
              aria-label={`${label}: ${count}`}
              aria-pressed={own === state}
              data-tone={count > 0 && tone}
              onClick={() => filterBy('state', own)}
            >
              <PixelText>{String(count)}</PixelText>
              <span className="eyebrow">{label}</span>
            </button>
          );
        })}
      </div>
      <div className="row console-toolbar">
        <input
          type="search"
          aria-label="Search"
          placeholder="Search by name, id, site or alert"
          value={query.get('q') ?? ''}
          onChange={({ target }) => filterBy('q', target.value)}
        />
        <select
          aria-label="Filter by site"
          value={query.get('site') ?? ''}
          onChange={({ target }) => filterBy('site', target.value)}
        >
          <option value="">All sites</option>
          {sitesOf(boxes).map((site) => (
            <option key={site} value={site}>
              {site}
            </option>
          ))}
        </select>
        <select
          aria-label="Filter by game"
          value={query.get('game') ?? ''}
          onChange={({ target }) => filterBy('game', target.value)}
        >
          <option value="">All games</option>
          <GameOptions games={games} />
        </select>
        <button type="button" className="button" disabled={boxes.length === 0} onClick={() => exportBoxes.run()}>
          Export CSV
        </button>
        <AddButtons />
      </div>
      <ErrorNotice error={exportBoxes.error} />

      {boxes.length === 0 && <FirstSteps />}
      {boxes.length > 0 && shown.length === 0 && <p className="empty">No box matches.</p>}
      {shown.length > 0 && (
        <label className="field inline console-select-all">
          <input
            type="checkbox"
            checked={chosen.length === shown.length}
            onChange={({ target }) => setSelected(new Set(target.checked ? shown.map(({ id }) => id) : []))}
          />
          Select {shown.length > 1 && 'all '}
          {countOf(shown.length)}
        </label>
      )}
      <ul className="console-tiles" aria-label="Boxes">
        {shown.slice(0, drawn).map((box) => (
          <Tile key={box.id} box={box} isSelected={selected.has(box.id)} onSelect={select} />
        ))}
      </ul>
      {shown.length > drawn && <div key={drawn} ref={drawMoreInView} />}
      {chosen.length > 0 && <BulkBar boxes={chosen} onClear={() => setSelected(new Set())} />}
    </>
  );
}

function FirstSteps(): ReactNode {
  return (
    <section className="card stack console-first-steps">
      <h2>No boxes yet</h2>
      <p className="muted">Add one, or import a class list from a spreadsheet. Or, in a terminal:</p>
      <dl className="console-facts">
        <dt>An ESP32 on USB</dt>
        <dd>
          <code>arcade provision</code>
        </dd>
        <dt>Arduino UNOs on USB</dt>
        <dd>
          <code>arcade bridge</code>
        </dd>
        <dt>No hardware yet</dt>
        <dd>
          <code>arcade simulate --boxes 30</code>
        </dd>
      </dl>
    </section>
  );
}
