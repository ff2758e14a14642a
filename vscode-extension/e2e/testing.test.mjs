// The Testing view: it lists a folder's tests, and runs them with our compiler or with the user's.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { findProgram } from "./code-server.mjs";
import { until } from "./until.mjs";
import { Workbench } from "./workbench.mjs";

const program = (value) => `int main() {\n    putint(1);\n    putch(10);\n    putint(${value});\n    return 0;\n}\n`;
const FILES = {
  "right.sy": program(42),
  "right.out": "1\n42\n0\n",
  "wrong.sy": program(41),
  "wrong.out": "1\n42\n0\n",
  "draft.sy": program(0),
  "broken.s": ".globl main\nmain:\nmv s0, ra\nli a0, 1\ncall putint\nli a0, 10\ncall putch\nli a0, 77\ncall putint\nli a0, 0\njr s0\n",
};
const COMPILER = `sh -c 'cp broken.s "$1"' {src} {asm}`;

const code = new Workbench();
before(async () => {
  await code.start(FILES, { width: 1400, height: 900 }, { "sysy.test.compiler": COMPILER });
  code.server.setMachineSettings({ "sysy.server.path": findProgram("sysy-lsp") });
});
after(() => code.stop());

async function rows() {
  const all = code.page.locator(".test-explorer .monaco-list-row");
  return (await all.evaluateAll((found) => found.map((row) => row.ariaLabel))).join("\n");
}

test("tests are listed and run, and a failure opens at its line with the diff", async () => {
  await code.page.getByRole("treeitem", { name: "right.sy" }).click();
  await code.page.getByRole("tab", { name: "Testing" }).click();
  await until("the folder", rows, /\w/);
  await code.run("Test: Run All Tests");
  await until("the folder's verdict", rows, /Failed/);
  await code.page.locator(".test-explorer .monaco-list-row").first().click();
  await code.page.keyboard.press("ArrowRight");
  await until("both verdicts", rows, /right\.sy \(Passed\)/);
  assert.match(await rows(), /wrong\.sy \(Failed\)/);
  assert.doesNotMatch(await rows(), /draft/);

  const right = code.page.locator(".test-explorer .monaco-list-row", { hasText: "right.sy" });
  await right.click({ button: "right" });
  await code.page.getByRole("menuitem", { name: "Execute Using Profile" }).hover();
  await code.page.keyboard.press("Enter");
  await code.pick("Your Compiler");
  await until("the verdict on the user's compiler", rows, /right\.sy \(Failed\)/);
  await right.click();
  const diff = code.page.locator(".monaco-diff-editor:visible");
  await until("the diff", async () => (await diff.allInnerTexts()).join(), /42[^]*77/);
  assert.equal(await code.cursorLine(), 4);
});

test("a failure of the user's compiler offers its assembly, stopped at the broken rule", async () => {
  await code.page.getByText("Debug Its Assembly").click();
  await code.stoppedAt(11);
  assert.match(await code.page.locator(".tab.active").innerText(), /right\.sy\.s/);
  const textOf = async (selector) => (await code.page.locator(selector).allInnerTexts()).join();
  await until("the rule in the Debug Console", () => textOf(".repl .monaco-list-row"), /s0/);
  // While its Call Stack view opens, VS Code may fetch the frames twice. It then shows no widget until one is chosen.
  await code.page.locator(".debug-call-stack .stack-frame").first().click();
  await until("the rule at its line", () => textOf(".exception-widget"), /s0/);
});
