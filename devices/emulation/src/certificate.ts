import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { scratchFolder } from '@arcade/testing';

/** The paths of a new certificate for localhost, and of its key. */
export function selfSigned(): { cert: string; key: string } {
  const [cert, key] = [join(scratchFolder(), 'cert.pem'), join(scratchFolder(), 'key.pem')];
  const request = 'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=localhost';
  execFileSync('openssl', [...request.split(' '), '-out', cert, '-keyout', key], { stdio: 'ignore' });
  return { cert, key };
}
