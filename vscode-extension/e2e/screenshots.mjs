// Makes the manual's pictures in docs/images. Given a folder, saves every view there in both themes instead.
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { until } from "./until.mjs";
import { Workbench } from "./workbench.mjs";

const VIEWPORT = { width: 1280, height: 760 };
const MANUAL = ["assembly-dark", "cfg-light", "dag-dark", "heat-dark"];
const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const code = new Workbench();

async function show(file, marked, command) {
  await code.openAlone(file);
  await until("the lenses' figures", () => code.source.lenses(), /instructions/);
  await code.source.click(marked);
  await code.run(`SysY: ${command}`);
}

async function showGraph(...where) {
  await show(...where);
  await code.webview.locator("svg g.node").first().waitFor();
}

const VIEWS = {
  async assembly() {
    await show("sort.sy", "$a[i] = a[j]", "Show Generated Assembly");
    await until("the assembly", () => code.beside.text(), /swap:/);
    await code.source.click("int s$aved");
  },
  async hover() {
    await show("gcd.sy", "a $% b", "Show Generated Assembly");
    await code.beside.hover("$remw", /latency/i);
  },
  async stale() {
    await show("gcd.sy", "a $% b", "Show Generated Assembly");
    await until("the assembly", () => code.beside.text(), /gcd:/);
    await code.source.insert("$a % b", "* ");
    await code.source.root.locator(".squiggly-error").first().waitFor();
  },
  async stage() {
    await show("gcd.sy", "a $% b", "Show Stage");
    await code.pick("liveness");
    await until("the stage", () => code.beside.text(), /gcd/);
  },
  async passes() {
    await show("gcd.sy", "a $% b", "Show Passes");
    await code.page.locator(".quick-input-list .monaco-list-row").filter({ hasText: /llvm/i }).first().click();
    await code.page.locator(".monaco-diff-editor .line-insert").first().waitFor();
  },
  cfg: () => showGraph("gcd.sy", "a $% b", "Show Control Flow Graph"),
  dag: () => showGraph("sort.sy", "a[i] $= a[j]", "Show DAG"),
  dominators: () => showGraph("sort.sy", "a[i] $= a[j]", "Show Dominator Tree"),
  ssa: () => showGraph("sort.sy", "a[i] $= a[j]", "Show SSA Form"),
  ranges: () => showGraph("sort.sy", "a[i] $= a[j]", "Show Live Ranges"),
  interference: () => showGraph("sort.sy", "a[i] = a[$j]", "Show Interference Graph"),
  schedule: () => showGraph("gcd.sy", "a $% b", "Show Schedule"),
  async heat() {
    await show("mandelbrot.sy", "$while (", "Show Generated Assembly");
    await code.run("SysY: Profile");
    await until("the counts", () => code.source.notice(), /%/);
    await code.source.click("w$hile (");
  },
};

const folder = process.argv[2];
const destination = folder ?? inProject("docs/images");
mkdirSync(destination, { recursive: true });
const example = (name) => [name, readFileSync(inProject(`examples/${name}`), "utf8")];
try {
  await code.start(Object.fromEntries(["gcd.sy", "mandelbrot.sy", "mandelbrot.in", "sort.sy"].map(example)), VIEWPORT, {
    "editor.cursorBlinking": "solid",
    "editor.occurrencesHighlight": "off",
    "window.commandCenter": false,
    "window.title": "${activeEditorShort}",
    "workbench.activityBar.location": "hidden",
  });
  await code.openAlone("gcd.sy");
  await code.installServer();
  await code.run("View: Toggle Primary Side Bar Visibility");
  for (const [view, arrange] of Object.entries(VIEWS)) {
    const themes = ["dark", "light"].filter((theme) => folder || MANUAL.includes(`${view}-${theme}`));
    if (themes.length > 0) await arrange();
    await code.page.mouse.move(VIEWPORT.width / 4, 10);
    for (const theme of themes) {
      await code.page.emulateMedia({ colorScheme: theme });
      await code.page.locator(`.monaco-workbench.${theme === "dark" ? "vs-dark" : "vs"}`).waitFor();
      // Colours and scroll bars fade, and nothing says when they have finished.
      await sleep(1500);
      await code.page.screenshot({ path: join(destination, `${view}-${theme}.png`) });
    }
  }
} finally {
  await code.stop();
}
