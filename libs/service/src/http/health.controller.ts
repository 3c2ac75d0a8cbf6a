import { Controller, Get, Res } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { Allow } from '../access/allow';
import { Health, type HealthReport } from '../health';

@Controller('health')
export class HealthController {
  constructor(private readonly health: Health) {}

  @Get()
  @Allow('anyone')
  @ApiOperation({
    summary: '200 once boxes can play; 503 while the broker or the database is away, or nothing can be saved',
  })
  async report(@Res({ passthrough: true }) reply: FastifyReply): Promise<HealthReport> {
    const report = await this.health.report();
    void reply.status(report.status === 'ok' ? 200 : 503);
    return report;
  }
}
