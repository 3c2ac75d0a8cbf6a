import { contestIdSchema } from '@arcade/protocol/http/contests';
import { Param } from '@nestjs/common';
import { z } from 'zod';

export const ContestId = (): ParameterDecorator => Param('id', { schema: contestIdSchema });

export const EntrantNumber = (): ParameterDecorator =>
  Param('entrant', { schema: z.coerce.number("must be an entrant's number").int() });
