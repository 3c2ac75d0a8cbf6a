// Zod tries `eval` as each schema is made, and the pages' content security policy reports every try.
import { config } from 'zod/v4/core';

config({ jitless: true });
