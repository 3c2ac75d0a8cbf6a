import { type NewSeating, newSeatingSchema, seatingSchema } from '@arcade/protocol/http/seatings';
import { OperatorOnly, Registry, type Seating } from '@arcade/service';
import { Body, Controller, Delete, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { Seatings } from './seatings';

@Controller('api/seatings')
@OperatorOnly()
export class SeatingsController {
  constructor(
    private readonly seatings: Seatings,
    private readonly registry: Registry,
  ) {}

  @Get()
  @ApiOperation({ summary: 'List the temporary seatings' })
  @ApiResponse({ status: 200, standardSchema: seatingSchema.array() })
  list(): Seating[] {
    return this.registry.temporarySeatings();
  }

  @Post()
  @ApiOperation({ summary: 'Seat boxes at a game for a while; each comes when its own match is over' })
  @ApiResponse({ status: 201, standardSchema: seatingSchema })
  add(@Body({ schema: newSeatingSchema }) seating: NewSeating): Promise<Seating> {
    return this.seatings.add(seating);
  }

  @Get(':id')
  @ApiOperation({ summary: 'Get a temporary seating' })
  @ApiResponse({ status: 200, standardSchema: seatingSchema })
  get(@Param('id') id: string): Seating {
    return this.seatings.get(id);
  }

  @Delete(':id')
  @HttpCode(204)
  @ApiOperation({ summary: 'End a seating at once; its boxes have their own games back' })
  remove(@Param('id') id: string): Promise<void> {
    return this.seatings.remove(id);
  }

  @Delete(':id/seats/:box')
  @HttpCode(204)
  @ApiOperation({ summary: 'Take one box out of a seating; it comes last in the match in play' })
  removeSeat(@Param('id') id: string, @Param('box') box: string): Promise<void> {
    return this.seatings.removeSeat(id, box);
  }
}
