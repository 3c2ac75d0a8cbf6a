import { Readable } from 'node:stream';
import type { Principal } from '@arcade/protocol/http/keys';
import {
  personSchema,
  type PlayerInfo,
  playerInfoSchema,
  type PlayersQuery,
  playersQuerySchema,
} from '@arcade/protocol/http/players';
import { Allow, Audit, By } from '@arcade/service';
import { Controller, Get, Header, Param, Query, StreamableFile } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { Players } from '../players';

@Controller('api/players')
export class PlayersController {
  constructor(
    private readonly players: Players,
    private readonly audit: Audit,
  ) {}

  @Get()
  @Allow('owner')
  @Header('cache-control', 'no-store')
  @ApiOperation({ summary: 'Find players by a part of their name, with how much is held on each' })
  @ApiResponse({ status: 200, standardSchema: playerInfoSchema.array() })
  search(@Query({ schema: playersQuerySchema }) { search }: PlayersQuery): Promise<PlayerInfo[]> {
    return this.players.search(search);
  }

  @Get(':name')
  @Allow('owner')
  @Header('cache-control', 'no-store')
  @ApiOperation({ summary: 'Export all that is held on a player: those fields, with `audit` and `matches`' })
  @ApiResponse({ status: 200, standardSchema: playerInfoSchema.loose() })
  async export(@By() by: Principal, @Param('name', { schema: personSchema }) name: string): Promise<StreamableFile> {
    const pieces = await this.players.export(name);
    await this.audit.recordPassing(by, { action: 'player.export', details: { player: name } }, () => undefined);
    return new StreamableFile(Readable.from(pieces, { objectMode: false }), {
      type: 'application/json; charset=utf-8',
    });
  }
}
