// `arcade-fleet/engine`: what users write their games against. Whatever is exported here stays, in every later release.
export { z } from 'zod';
export type { Needs, Parts, Show, Stage, StageSeat, Step } from '@arcade/protocol';
export { Screen } from './drawing/screen';
export { placesOf, type Standing } from './ending';
export { type Echo, EVERY_LED, type Frame, type Led } from './frame';
export * from './game';
export { Match, type MatchSetup, type MatchSnapshot, type Overview } from './match';
export type { Ending, PlayerInput, Recording, TimedInput } from './recording';
export { Replay, ReplayError, verify } from './replay';
