import { build } from './prepare.js';

build();
await import('../bin/arcade.js');
