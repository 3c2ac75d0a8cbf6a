import type { Principal } from '@arcade/protocol/http/keys';
import {
  type Erased,
  erasedSchema,
  type ErasureQuery,
  erasureQuerySchema,
  personSchema,
} from '@arcade/protocol/http/players';
import { Allow, By } from '@arcade/service';
import { Controller, Delete, HttpStatus, Param, Query, Res } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Erasing } from './erasing';

@Controller('api/players')
export class ErasureController {
  constructor(private readonly erasing: Erasing) {}

  @Delete(':name')
  @Allow('owner')
  @ApiOperation({ summary: 'Erase a player: their scores, their solo recordings, and their name wherever it is held' })
  @ApiResponse({ status: 200, standardSchema: erasedSchema })
  @ApiResponse({ status: 202, standardSchema: erasedSchema })
  async erase(
    @By() by: Principal,
    @Param('name', { schema: personSchema }) name: string,
    @Query({ schema: erasureQuerySchema }) query: ErasureQuery,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<Erased> {
    const erased = await this.erasing.erase(by, name, query);
    if (erased.scores === null) reply.status(HttpStatus.ACCEPTED);
    return erased;
  }
}
