// VS Code's window in Chromium, driven by keyboard and mouse as a user would.
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { CodeServer, findProgram } from "./code-server.mjs";
import { Pane } from "./pane.mjs";
import { DEADLINE, until } from "./until.mjs";

const VSIX = fileURLToPath(new URL("../sysy.vsix", import.meta.url));
export const INSTALL_DEADLINE = 300_000;

const SETTINGS = {
  "breadcrumbs.enabled": false,
  "chat.disableAIFeatures": true,
  "editor.autoClosingBrackets": "never",
  "editor.minimap.enabled": false,
  "editor.quickSuggestions": { other: "off" },
  "editor.stickyScroll.enabled": false,
  "extensions.autoCheckUpdates": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "terminal.integrated.gpuAcceleration": "off",
  "window.autoDetectColorScheme": true,
  "workbench.editor.enablePreview": false,
  "workbench.preferredDarkColorTheme": "Dark Modern",
  "workbench.preferredLightColorTheme": "Light Modern",
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
};

const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

export class Workbench {
  server = new CodeServer();
  page;
  #browser;

  async start(files, viewport, settings = {}, machine = {}) {
    const url = await this.server.start(VSIX, files, { ...SETTINGS, ...settings }, machine);
    this.#browser = await chromium.launch({ executablePath: findProgram("chromium"), args: CHROMIUM_FLAGS });
    this.page = await this.#browser.newPage({ viewport, colorScheme: "dark" });
    this.page.setDefaultTimeout(DEADLINE);
    await this.page.goto(url);
    await this.page.getByRole("treeitem", { name: Object.keys(files)[0] }).waitFor();
  }

  async stop() {
    try {
      await this.#browser?.close();
    } finally {
      this.server.stop();
    }
  }

  /** The editor in the first group. */
  get source() {
    return new Pane(this.page, 0);
  }

  /** The editor in the group beside it. */
  get beside() {
    return new Pane(this.page, 1);
  }

  get webview() {
    return this.page.frameLocator("iframe.webview:visible").frameLocator("#active-frame");
  }

  /** The rows in sight of the terminal in front. */
  async terminalText() {
    const rows = await this.page.locator(".terminal-wrapper.active .xterm-rows > div").allTextContents();
    return rows.map((row) => row.replaceAll("\u00a0", " ").trimEnd()).join("\n");
  }

  /** Waits until the terminal has the focus and its program has started, then types. */
  async typeInTerminal(...keys) {
    await until("the prompt for input", () => this.terminalText(), /type its input/);
    await this.page.locator(".terminal-wrapper.active .xterm.focus").waitFor();
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Opens a file of the workspace, with every other editor closed and its edits dropped. */
  async openAlone(name) {
    await this.page.keyboard.press("Escape");
    if (await this.page.locator(".tab.dirty").count()) {
      await this.page.locator(".tab.dirty").first().click();
      await this.run("View: Revert and Close Editor");
      await this.page.locator(".tab.dirty").waitFor({ state: "detached" });
    }
    if (await this.page.locator(".terminal-wrapper").count()) {
      await this.run("Terminal: Kill All Terminals");
      await this.page.locator(".terminal-wrapper").waitFor({ state: "detached" });
    }
    await this.run("View: Close All Editor Groups");
    await until("the editors to close", () => this.page.locator(".tabs-container .tab").count(), (n) => n === 0);
    await this.#choose("", name);
    await this.page.locator(`.monaco-editor.focused[data-uri$="${encodeURIComponent(name)}"] .view-line`).first().waitFor();
  }

  /** Runs a command from the palette. */
  run(title) {
    return this.#choose(">", title);
  }

  async #choose(prefix, label) {
    const input = this.page.locator(".quick-input-box input");
    // The palette lists only what was known when it opened, and closes if it loses the focus.
    await until(`"${label}" in the palette`, () =>
      succeeds(async () => {
        await this.page.keyboard.press("F1");
        await input.fill(prefix + label, { timeout: 5000 });
        await this.#row(label).click({ timeout: 5000 });
      }),
    );
  }

  /** Chooses from the open list. */
  async pick(label) {
    await this.#row(label).click();
  }

  #row(label) {
    const name = this.page.locator(".label-name").getByText(label, { exact: true });
    return this.page.locator(".quick-input-list .monaco-list-row").filter({ has: name }).first();
  }

  notification(text) {
    return this.page.locator(".notification-list-item").filter({ hasText: text }).first();
  }

  /** Clicks a button of the notification that holds `text`. */
  answer(text, button) {
    return this.notification(text).getByRole("button", { name: button, exact: true }).click();
  }

  /** Accepts the offer to install the server, and waits for the server's first code lens. */
  async installServer() {
    await this.answer("Cannot find the SysY server", "Install Server");
    await until("the installed server's lenses", () => this.source.lenses(), /\w/, INSTALL_DEADLINE);
  }

  /** Waits until the debugger's innermost frame is at this one-based line. */
  stoppedAt(line) {
    const lines = () => this.page.locator(".debug-call-stack .stack-frame .line-number").allTextContents();
    return until(`a stop at line ${line}`, lines, ([top]) => parseInt(top) === line);
  }

  /** The one-based line of the cursor in the active editor. */
  async cursorLine() {
    const texts = await this.page.locator('[id="status.editor.selection"]').allTextContents();
    return Number(texts.join().match(/Ln (\d+)/)?.[1]);
  }
}

async function succeeds(action) {
  try {
    await action();
    return true;
  } catch (error) {
    if (error.name !== "TimeoutError") throw error;
    return false;
  }
}
