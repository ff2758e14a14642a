// Bundles the extension and the graphs' webview into dist/.
import { build } from "esbuild";

const shared = { bundle: true, minify: true, target: "es2023", logLevel: "warning" };

await Promise.all([
  build({ ...shared, entryPoints: ["src/extension.ts"], outfile: "dist/extension.js", platform: "node", external: ["vscode"] }),
  build({ ...shared, entryPoints: ["src/webview/graph.ts"], outfile: "dist/graph.js", format: "iife" }),
]);
