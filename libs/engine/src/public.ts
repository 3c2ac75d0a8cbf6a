// `arcade-fleet/engine`: what users write their games against. Whatever is exported here stays, in every later release.
export { z } from 'zod';
export type { Parts, Show, Step } from '@arcade/protocol';
export { Screen } from './drawing/screen';
export { placesOf, type Standing } from './ending';
export type { Echo, Frame, Led } from './frame';
export * from './game';
export { Match, type MatchSetup, type MatchSnapshot } from './match';
export type { Ending, PlayerInput, Recording, TimedInput } from './recording';
export { Replay, ReplayError, verify } from './replay';
