import { type AuditPage, auditPageSchema, type AuditQuery, auditQuerySchema } from '@arcade/protocol/http/audit';
import { Allow } from '@arcade/service';
import { Controller, Get, Query } from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import { AuditLog } from './audit-log';

@Controller('api/audit')
export class AuditController {
  constructor(private readonly auditLog: AuditLog) {}

  @Get()
  @Allow('owner')
  @ApiOperation({ summary: 'List who changed what, the newest first' })
  @ApiResponse({ status: 200, standardSchema: auditPageSchema })
  page(@Query({ schema: auditQuerySchema }) query: AuditQuery): Promise<AuditPage> {
    return this.auditLog.page(query);
  }
}
