import mediaMinMax from '@csstools/postcss-media-minmax';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

/** `npx vite apps/web` serves the pages with hot reload, against an arcade that runs beside it. */
const arcade = `http://127.0.0.1:${process.env.ARCADE_HTTP_PORT ?? 8080}`;

export default defineConfig({
  plugins: [react()],
  // Vite alone writes `(width < 54rem)` as `not (min-width: 54rem)`, which Chromium 87 cannot read either.
  css: { postcss: { plugins: [mediaMinMax()] } },
  build: {
    // Chromium 87 is in televisions that are still about. See docs/browsers.md.
    target: ['chrome87', 'firefox115', 'safari16'],
    outDir: '../../dist/web',
    emptyOutDir: true,
    reportCompressedSize: false,
    license: { fileName: 'licences.md' },
  },
  server: { proxy: { '/api': arcade, '/mqtt': { target: arcade, ws: true }, '/live': { target: arcade, ws: true } } },
});
