import { missingParts } from '@arcade/engine';
import type { BoxInfo, GameInfo } from '@arcade/protocol/http/boxes';
import { createContext, use } from 'react';
import type { Fleet } from './fleet';

/** What every page of the console works from. */
export interface Desk {
  fleet: Fleet;
  games: GameInfo[];
}

export const DeskContext = createContext<Desk | undefined>(undefined);

export function useDesk(): Desk {
  const desk = use(DeskContext);
  if (!desk) throw new Error("This belongs inside the console's pages.");
  return desk;
}

/** A box that has never connected may turn out to fit anything. */
export const fits = ({ parts }: BoxInfo, game: GameInfo): boolean =>
  !parts || missingParts(parts, game.needs).length === 0;

export const sitesOf = (boxes: BoxInfo[]): string[] =>
  [...new Set(boxes.flatMap(({ site }) => site ?? []))].sort((a, b) => a.localeCompare(b));

export const pageOf = (id: string): string => `/console/boxes/${id}`;

/** The id of the list from which a site's field suggests. */
export const SITES_LIST = 'console-sites';
