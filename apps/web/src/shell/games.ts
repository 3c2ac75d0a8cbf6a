import type { GameInfo } from '@arcade/protocol/http/boxes';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { apiQuery } from './queries';

export const gamesQuery = apiQuery<GameInfo[]>('/api/games');

export const useGames = (): UseQueryResult<GameInfo[]> => useQuery(gamesQuery);
