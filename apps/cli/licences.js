// A bundle holds copies of other people's packages, so their notices must travel with it.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(licen[cs]e|copying|notice)/i;

/** @param {string} folder */
function sectionOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const notices = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
  const credit = `By ${author?.name ?? author ?? 'its contributors'}. The package has no licence file.`;
  return [`## ${name} - ${version} (${license})`, ...(notices.length > 0 ? notices : [credit])].join('\n\n');
}

/**
 * A page of every package that went into these builds, in the form in which Vite writes the web pages' own.
 * @param {import('esbuild').Metafile[]} builds
 */
export function licencesOf(builds) {
  const files = builds.flatMap(({ inputs }) => Object.keys(inputs));
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const sections = new Set([...folders].map(sectionOf));
  return `${['# Licences of the bundled packages', ...[...sections].sort()].join('\n\n')}\n`;
}
