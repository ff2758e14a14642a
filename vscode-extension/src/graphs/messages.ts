/** What the extension and the graph's webview tell each other. */

export type ToWebview =
  /** Pan and zoom are kept while `identity` stays the same. */
  | { type: "graph"; identity: string; title: string; dot: string; links: string[]; current: string | null }
  | { type: "notice"; title: string; text: string }
  | { type: "save" };

export type FromWebview =
  | { type: "ready" }
  | { type: "jump"; element: string }
  | { type: "svg"; text: string | null }
  /** Graphviz failed. The extension words the notice, because only it has the translations. */
  | { type: "failed"; title: string; reason: string };
