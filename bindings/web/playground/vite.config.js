export default {
  base: './',
  // The size is three.js's.
  build: { outDir: '../../../build/web/playground', emptyOutDir: true, chunkSizeWarningLimit: 1000 },
  preview: { host: '127.0.0.1' },
  server: { host: '127.0.0.1' },
};
