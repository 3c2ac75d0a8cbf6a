import { z } from 'zod';

/** Reserved for visitors' browser boxes. */
export const GUEST_PREFIX = 'guest-';

export const boxIdSchema = z
  .string()
  .regex(/^[a-z0-9][a-z0-9-]{0,22}$/, 'must be 1 to 23 of a-z, 0-9 and "-", and not begin with "-"');

export const upTopic = (box: string, kind: string): string => `arcade/v1/${box}/up/${kind}`;
export const downTopic = (box: string, kind: string): string => `arcade/v1/${box}/down/${kind}`;

/** The kind of message that a box's topic carries: its last level. */
export const kindOf = (topic: string): string => topic.slice(topic.lastIndexOf('/') + 1);

/** Integrators' read-only login sees the topics under this prefix, and no others. */
export const EVENTS_PREFIX = 'arcade/events/';
/** That login's user name. No box id has an underscore. */
export const EVENTS_USER = 'arcade_events';
