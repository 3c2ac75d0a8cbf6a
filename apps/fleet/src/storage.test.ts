import { silentLog } from '@arcade/service';
import { openDatabase } from '@arcade/service/database/open';
import { scratchFolder } from '@arcade/testing';
import { describeStorage } from './testing/storage';

describeStorage(() => openDatabase({ data: scratchFolder() }, silentLog));
