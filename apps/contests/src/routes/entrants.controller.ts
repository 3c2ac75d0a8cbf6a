import {
  type EntrantNews,
  entrantNewsSchema,
  type EntryReceipt,
  entryReceiptSchema,
  type Leaving,
  leavingSchema,
  type NewEntrant,
  newEntrantSchema,
} from '@arcade/protocol/http/contests';
import type { Principal } from '@arcade/protocol/http/keys';
import { Allow, bearerOf, By } from '@arcade/service';
import { Body, Controller, Delete, Get, HttpCode, Post, Req } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Entries, noSuchEntrant } from '../hosting/entries';
import { ContestStore } from '../storage/contest-store';
import { ContestViews } from '../views/views';
import { ContestId, EntrantNumber } from './parameters';

@Controller('api/contests/:id')
export class EntrantsController {
  constructor(
    private readonly store: ContestStore,
    private readonly entries: Entries,
    private readonly views: ContestViews,
  ) {}

  @Post('entrants')
  @Allow('anyone')
  @ApiOperation({
    summary: 'Enter a player, or bring back one who has withdrawn',
    description: "Unless the contest is open, it needs a host's key.",
  })
  @ApiResponse({ status: 201, standardSchema: entryReceiptSchema })
  add(
    @By() by: Principal | undefined,
    @ContestId() id: string,
    @Body({ schema: newEntrantSchema }) { player }: NewEntrant,
    @Req() request: FastifyRequest,
  ): Promise<EntryReceipt> {
    return this.entries.add(by, bearerOf(request), id, player);
  }

  @Get('entrants/:entrant')
  @Allow('anyone')
  @ApiOperation({ summary: 'When and where one entrant plays, and how they stand' })
  @ApiResponse({ status: 200, standardSchema: entrantNewsSchema })
  async get(@ContestId() id: string, @EntrantNumber() entrant: number): Promise<EntrantNews> {
    const news = (await this.views.newsOf(await this.store.get(id)))(entrant);
    if (!news) throw noSuchEntrant();
    return news;
  }

  @Delete('entrants/:entrant')
  @Allow('host')
  @HttpCode(204)
  @ApiOperation({ summary: 'Withdraw an entrant; what they have played stands' })
  async withdraw(@By() by: Principal, @ContestId() id: string, @EntrantNumber() entrant: number): Promise<void> {
    await this.entries.withdraw(by, id, entrant);
  }

  @Post('leave')
  @Allow('anyone')
  @HttpCode(204)
  @ApiOperation({ summary: 'Withdraw oneself, with the token that entering gave' })
  leave(@ContestId() id: string, @Body({ schema: leavingSchema }) { token }: Leaving): Promise<void> {
    return this.entries.leave(id, token);
  }
}
