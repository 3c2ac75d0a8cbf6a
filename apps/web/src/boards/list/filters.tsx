import { visibleText } from '@arcade/protocol';
import type { BoardIndex } from '@arcade/protocol/http/scores';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { withQuery } from '../../shell/api';
import { useTexts } from '../../shell/texts';
import { periodName, PERIODS, variantName } from '../words';

const NAMES = ['variant', 'period', 'site', 'box', 'source', 'view', 'page'] as const;
const SOURCES = { '': 'Boxes and browsers', box: 'Real boxes', browser: 'Browsers', bot: 'Bots' };

export type Choices = Partial<Record<(typeof NAMES)[number], string>>;

export const choicesIn = (params: URLSearchParams): Choices =>
  Object.fromEntries(NAMES.map((name) => [name, params.get(name) || undefined]));

interface Props {
  index: BoardIndex;
  game: string;
  choices: Choices;
  isOperator: boolean;
}

export function Filters({ index, game, choices, isOperator }: Props): ReactNode {
  const t = useTexts();
  const [, navigate] = useLocation();
  const choose = (changes: Choices): void =>
    navigate(withQuery(`/boards/${game}`, { ...choices, page: null, ...changes }));
  const select = (label: string, name: keyof Choices, options: [value: string, text: string][]): ReactNode =>
    options.length > 1 && (
      <select
        aria-label={label}
        value={choices[name] ?? options[0]?.[0]}
        onChange={({ target }) => choose({ [name]: target.value })}
      >
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    );

  const { view, box, site, source, period = 'all' } = choices;
  const variants = index.games.find(({ id }) => id === game)?.variants ?? [];
  const sites = [...new Set([...index.sites, ...(site ? [site] : [])])];
  const views = {
    '': 'Top scores',
    // A browser's box lasts one visit.
    ...(!box && source !== 'browser' && { boxes: "Each box's best" }),
    ...(isOperator && { hidden: 'Hidden scores' }),
  };
  const sources = Object.entries(SOURCES).filter(([value]) => view !== 'boxes' || ['box', 'bot'].includes(value));
  const isRanked = view !== 'hidden';

  return (
    <div className="row boards-filters">
      {select('View', 'view', Object.entries(views))}
      {isRanked && (
        <div className="segmented" role="group" aria-label="Period">
          {PERIODS.map((value) => (
            <button key={value} aria-pressed={value === period} onClick={() => choose({ period: value })}>
              {periodName(t, value)}
            </button>
          ))}
        </div>
      )}
      {isRanked &&
        select(
          'Variant',
          'variant',
          variants.map((variant) => [variant, variantName(t, game, variant)]),
        )}
      {select('Site', 'site', [
        ['', 'Every site'],
        ...sites.map((name): [string, string] => [name, visibleText(name)]),
      ])}
      {isRanked && select('Played on', 'source', sources)}
      {box && (
        <button className="button" title="Show every box" onClick={() => choose({ box: undefined })}>
          Only {box} ×
        </button>
      )}
    </div>
  );
}
