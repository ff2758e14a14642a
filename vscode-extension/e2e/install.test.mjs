// Getting a server behind a closed network, and finding one. Each test starts from where the last ended.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { PackageIndex } from "./package-index.mjs";
import { until } from "./until.mjs";
import { INSTALL_DEADLINE, Workbench } from "./workbench.mjs";

const code = new Workbench();
const index = new PackageIndex();
const venv = join(code.server.workspace, ".venv");

before(async () => {
  const environment = await index.start();
  const settings = { "security.workspace.trust.startupPrompt": "never" };
  const files = { "a.sy": "int main() {\n    return 0;\n}\n" };
  await code.start(files, { width: 1500, height: 1000 }, settings, { environment, isTrusted: false });
});
after(() => code.stop().finally(() => index.stop()));

/** The path of the server that runs. */
function running() {
  const servers = code.server.processes().filter(({ command }) => command.endsWith("/sysy-lsp --stdio"));
  return servers.length === 1 ? servers[0].command : "";
}

async function started(isWanted) {
  const server = await until("the server", running, (command) => command && isWanted(command), INSTALL_DEADLINE);
  await code.page.locator(".statusbar .codicon-check").waitFor();
  await until("the lenses' figures", () => code.source.lenses(), /instructions/);
  return server;
}

async function pickFolder(path) {
  const dialog = code.page.locator(".quick-input-widget").filter({ hasText: "The folder of wheels" });
  await dialog.locator(".monaco-list-row").first().waitFor();
  await dialog.locator(".quick-input-box input").fill(`${path}/`);
  await dialog.locator(".monaco-list-row").filter({ hasText: "a.sy" }).waitFor({ state: "detached" });
  await dialog.getByRole("button", { name: "OK" }).click();
}

async function installAgain() {
  await code.run("Notifications: Clear All Notifications");
  await code.run("SysY: Install Server");
}

test("plain pip installs from the teacher's folder", () => {
  execFileSync("python3", ["-m", "venv", "--without-pip", venv]);
  const install = ["install", "--no-index", "--find-links", index.wheels, "sysy-lsp"];
  execFileSync("python3", ["-m", "pip", "--python", join(venv, "bin", "python"), ...install]);
  assert.match(execFileSync(join(venv, "bin", "sysy-lsp"), ["--version"], { encoding: "utf8" }), /^sysy-lsp \d/);
});

test("an untrusted workspace's .venv is not run", async () => {
  await code.openAlone("a.sy");
  assert.match(await code.notification("Cannot find the SysY server").innerText(), /only in a trusted workspace/);
  assert.equal(running(), "");
});

test("a closed network is named, and the offered folder installs without it", async () => {
  await code.answer("Cannot find the SysY server", "Install Server");
  await code.answer("pip cannot reach its package index", "Install from Folder");
  assert.notDeepEqual(index.requests.splice(0), []);
  await pickFolder(index.wheels);
  await started((command) => command.includes("globalStorage"));
  assert.deepEqual(index.requests, []);
});

test("the setting names the folder, and an install that fails keeps the server", async () => {
  const server = running();
  code.server.setMachineSettings({ "sysy.server.wheels": venv, "window.title": "configured" });
  await until("the settings", () => code.page.title(), /configured/);
  await installAgain();
  await code.notification(/\.venv has no wheel of [\w-]+ for this Python/).waitFor();
  await started((command) => command === server);
  assert.deepEqual(index.requests, []);
});

test("the index in pip's config file is used", async () => {
  const server = running();
  index.isOpen = true;
  code.server.setMachineSettings({});
  await until("the settings", () => code.page.title(), (title) => !title.includes("configured"));
  await installAgain();
  await started((command) => command !== server);
  assert.ok(index.requests.some((url) => /pygls.*\.whl$/.test(url)));
});

test("once trusted, the workspace's .venv comes first, and the setting before that", async () => {
  const own = running().match(/\S+\/sysy-lsp(?= --stdio)/)[0];
  await code.run("Workspaces: Manage Workspace Trust");
  await code.page.getByRole("button", { name: /^Trust\b/ }).first().click();
  await until("the server of .venv", running, (command) => command.includes(venv));
  await code.openAlone("a.sy");
  await started((command) => command.includes(venv));
  code.server.setMachineSettings({ "sysy.server.path": `"${own}"` });
  await started((command) => command.includes(own));
});
