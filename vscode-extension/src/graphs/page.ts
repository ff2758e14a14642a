import { randomBytes } from "node:crypto";
import * as vscode from "vscode";

/** The webview's page. Nothing of the user's is in it: titles and graphs arrive as messages. */
export function page(webview: vscode.Webview, extensionUri: vscode.Uri): string {
  const nonce = randomBytes(16).toString("base64");
  const file = (...path: string[]) => webview.asWebviewUri(vscode.Uri.joinPath(extensionUri, ...path)).toString();
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    `style-src ${webview.cspSource}`,
    `script-src 'nonce-${nonce}' 'wasm-unsafe-eval'`,
  ];
  const [zoomOut, zoomIn] = [vscode.l10n.t("Zoom out"), vscode.l10n.t("Zoom in")];
  return `<!DOCTYPE html>
<html lang="${vscode.env.language}">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
  <link rel="stylesheet" href="${file("media", "graph.css")}">
</head>
<body>
  <header>
    <h1 id="title"></h1>
    <div id="tools" role="toolbar" hidden>
      <button id="zoom-out" title="${zoomOut} (-)" aria-label="${zoomOut}">−</button>
      <button id="zoom-in" title="${zoomIn} (+)" aria-label="${zoomIn}">+</button>
      <button id="fit" title="${vscode.l10n.t("Show the whole graph")} (0)">${vscode.l10n.t("Fit")}</button>
      <button id="save" title="${vscode.l10n.t("Save Graph as SVG")}">${vscode.l10n.t("Save SVG")}</button>
    </div>
  </header>
  <main id="canvas" tabindex="0" aria-labelledby="title" hidden></main>
  <p id="notice" role="status"></p>
  <script nonce="${nonce}" src="${file("dist", "graph.js")}"></script>
</body>
</html>`;
}
