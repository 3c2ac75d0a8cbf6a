// Writes provisioning/ from src/. Run it as `npm run grafana`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { format, resolveConfig } from 'prettier';
import { stringify } from 'yaml';

const here = fileURLToPath(new URL('.', import.meta.url));
const { outputFiles } = await build({
  entryPoints: [join(here, 'src/files.ts')],
  bundle: true,
  format: 'esm',
  write: false,
});
/** @type {typeof import('./src/files')} */
const { files } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0]?.text ?? '')}`);

for (const [name, content] of Object.entries(files)) {
  const filepath = join(here, 'provisioning', name);
  const text = name.endsWith('.json')
    ? JSON.stringify(content)
    : `# Generated from infra/grafana/src by \`npm run grafana\`.\n${stringify(content, { lineWidth: 0 })}`;
  mkdirSync(dirname(filepath), { recursive: true });
  writeFileSync(filepath, await format(text, { ...(await resolveConfig(filepath)), filepath }));
}
