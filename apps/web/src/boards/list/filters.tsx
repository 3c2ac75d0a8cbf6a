import { visibleText } from '@arcade/protocol';
import type { BoardIndex, TimeRange } from '@arcade/protocol/http/scores';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useTexts } from '../../shell/texts';
import { wallClock } from '../range';
import { periodName, PERIODS, SOURCES, variantName } from '../words';
import { addressOf, type Choices, viewsFor } from './choices';
import { RangeFields } from './range-fields';

type Option = [value: string, text: string];

interface Props {
  index: BoardIndex;
  choices: Choices & { game: string };
  /** The range of the choices, as the server has read it. */
  understood: TimeRange | undefined;
  isOperator: boolean;
}

/** A choice that the arcade does not know is listed too, so that it can be seen and changed. */
const including = (known: string[], chosen: string | undefined): string[] =>
  !chosen || known.includes(chosen) ? known : [...known, chosen];

export function Filters({ index, choices, understood, isOperator }: Props): ReactNode {
  const t = useTexts();
  const [, navigate] = useLocation();
  const choose = (changes: Choices): void => navigate(addressOf(choices, changes));
  const select = (name: 'view' | 'variant' | 'site' | 'source', options: Option[]): ReactNode =>
    options.length > 1 && (
      <select
        aria-label={t(`boards.filter.${name}`)}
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

  const { game, view, box, period = 'all', from, to } = choices;
  const isRange = Boolean(from ?? to);
  const midnight = (): string => `${wallClock(Date.now(), index.timeZone).slice(0, 10)}T00:00`;
  const views = viewsFor(choices, isOperator).map((view): Option => [view, t(`boards.view.${view}`)]);
  const knownVariants = index.games.find(({ id }) => id === game)?.variants ?? [];
  const variants = including(knownVariants, choices.variant).map((id): Option => [id, variantName(t, game, id)]);
  const sites = including(index.sites, choices.site).map((site): Option => [site, visibleText(site)]);
  const sources = SOURCES.map((source): Option => [source, t(`boards.source.${source}`)]);
  const isRanked = view !== 'hidden';

  return (
    <div className="row boards-filters">
      {isRanked && (
        <div className="segmented" role="group" aria-label={t('boards.filter.period')}>
          {PERIODS.map((value) => (
            <button
              key={value}
              aria-pressed={!isRange && value === period}
              onClick={() => choose({ period: value, from: undefined, to: undefined })}
            >
              {periodName(t, value)}
            </button>
          ))}
          <button aria-pressed={isRange} onClick={() => isRange || choose({ period: undefined, from: midnight() })}>
            {t('boards.range')}
          </button>
        </div>
      )}
      {isRanked && isRange && (
        <RangeFields written={{ from, to }} understood={understood} timeZone={index.timeZone} onChoose={choose} />
      )}
      {select('view', [['', t('boards.view.top')], ...views])}
      {isRanked && select('variant', variants)}
      {select('site', [['', t('boards.every-site')], ...sites])}
      {isRanked &&
        select(
          'source',
          view === 'boxes'
            ? sources.filter(([value]) => value !== 'browser')
            : [['', t('boards.source.people')], ...sources],
        )}
      {box && (
        <button className="button" title={t('boards.every-box')} onClick={() => choose({ box: undefined })}>
          <span className="truncate">{t('boards.only-box', { box })}</span> ×
        </button>
      )}
    </div>
  );
}
