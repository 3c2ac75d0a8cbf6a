import { z } from 'zod';

/** A moment in a request. It must have an offset or a Z. */
export const givenTimeSchema = z.iso.datetime({ offset: true, error: 'must be a time such as 2027-06-30T18:00:00Z' });
