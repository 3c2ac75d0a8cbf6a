import { Module } from '@nestjs/common';
import { AuditLog } from './audit-log';
import { AuditController } from './audit.controller';
import { KeysController } from './keys.controller';

@Module({ controllers: [KeysController, AuditController], providers: [AuditLog] })
export class KeysModule {}
