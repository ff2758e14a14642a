/** The script of the graph's webview. */
import type { FromWebview, ToWebview } from "../graphs/messages";
import { draw, standalone } from "./picture";
import { Viewport, ZOOM_STEP } from "./viewport";

const extension: { postMessage(message: FromWebview): void } = acquireVsCodeApi();
const part = (id: string) => document.getElementById(id) as HTMLElement;
const [title, tools, canvas, notice] = [part("title"), part("tools"), part("canvas"), part("notice")];
const viewport = new Viewport(canvas, (target) => {
  const link = target.closest(".link");
  if (link) extension.postMessage({ type: "jump", element: link.id });
});

let drawn: { identity: string; dot: string; svg: SVGSVGElement; current: string | null } | undefined;
let newest = 0;

function showNotice(text: string | null): void {
  notice.textContent = text;
  notice.hidden = text === null;
  canvas.hidden = tools.hidden = text !== null;
}

async function showGraph({ identity, dot, links, current }: ToWebview & { type: "graph" }, turn: number) {
  const svg = drawn?.dot === dot ? drawn.svg : await draw(dot);
  if (turn !== newest) return;
  showNotice(null);
  const isSame = drawn?.identity === identity;
  if (!isSame || svg !== drawn?.svg) viewport.show(svg, isSame);
  for (const id of links) svg.getElementById(id)?.classList.add("link");
  for (const marked of svg.querySelectorAll(".current")) marked.classList.remove("current");
  const element = current === null ? null : svg.getElementById(current);
  element?.classList.add("current");
  element?.closest(".block")?.classList.add("current");
  if (!isSame || current !== drawn?.current) viewport.reveal(element);
  drawn = { identity, dot, svg, current };
}

function save(): void {
  extension.postMessage({ type: "svg", text: drawn && !canvas.hidden ? standalone(drawn.svg) : null });
}

window.addEventListener("message", ({ data: message }: MessageEvent<ToWebview>) => {
  if (message.type === "save") return save();
  const turn = ++newest;
  title.textContent = message.title;
  if (message.type === "notice") return showNotice(message.text);
  showGraph(message, turn).catch((error) => {
    if (turn === newest) extension.postMessage({ type: "failed", title: message.title, reason: String(error) });
  });
});
part("zoom-in").addEventListener("click", () => viewport.zoom(ZOOM_STEP));
part("zoom-out").addEventListener("click", () => viewport.zoom(1 / ZOOM_STEP));
part("fit").addEventListener("click", () => viewport.fit());
part("save").addEventListener("click", save);
extension.postMessage({ type: "ready" });
