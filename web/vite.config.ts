import { defineConfig } from "vite";

// The program embeds and serves exactly index.html, app.js and app.css.
export default defineConfig({
    esbuild: { legalComments: "eof" },
    build: {
        target: "es2022",
        emptyOutDir: true,
        modulePreload: false,
        cssCodeSplit: false,
        reportCompressedSize: false,
        chunkSizeWarningLimit: 1000,
        rollupOptions: {
            output: { entryFileNames: "app.js", assetFileNames: "app[extname]", inlineDynamicImports: true },
        },
    },
});
