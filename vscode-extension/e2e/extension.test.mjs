// The packaged extension in VS Code. The first test installs the server that the others use.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { Pane } from "./pane.mjs";
import { until } from "./until.mjs";
import { Workbench } from "./workbench.mjs";

const PROGRAM = `int mix(int x) {
    return x * 1234;
}

int main() {
    int n = getint();
    int sum = 0;
    while (n > 0) {
        sum = sum + mix(getint());
        n = n - 1;
    }
    int half = sum / 2;
    putint(half + 77);
    return 0;
}
`;
const CALLS = Array.from({ length: 120 }, (_, index) => `    putint(${1000 + index});\n`);
/** A shell, or VS Code's own variables, would change this name. */
const ODD = "-a $b ${c};d";
const FILES = {
  "small.sy": PROGRAM,
  "long.sy": `int main() {\n${CALLS.join("")}    return 0;\n}\n`,
  "compared.sy": PROGRAM,
  "fed.sy": PROGRAM,
  "fed.in": `500\n${"2 ".repeat(500)}\n`,
  [`${ODD}.sy`]: "int main() {\n    putint(getint() + 1);\n    return 3;\n}\n",
  [`${ODD}.in`]: "41\n",
  "作业 1.c": PROGRAM.replaceAll("\n", "\r\n"),
  "作业 1.in": "1\r\n2\r\n",
  "invalid.sy": "int a[4];\nint main() {\n    return a[getint()];\n}\n",
  "invalid.in": "4\n",
  "endless.sy": "int main() {\n    while (1) putch(46);\n    return 0;\n}\n",
};

const code = new Workbench();
before(() => code.start(FILES, { width: 1500, height: 1350 }));
after(() => code.stop());

const equals = (wanted) => (value) => isDeepStrictEqual(value, wanted);
const squiggles = () => code.source.root.locator(".squiggly-error").count();
const linesWith = async (pane, property) => (await pane.lines()).filter((line) => line[property]);
const markedText = async (pane) => (await linesWith(pane, "outlined")).map(({ text }) => text).join("\n");
const numbersWith = async (pane, property) => (await linesWith(pane, property)).map(({ number }) => number);

async function open(name = "small.sy") {
  await code.openAlone(name);
  await until("the lenses' figures", () => code.source.lenses(), /instructions/);
}

async function showAssembly(name) {
  await open(name);
  await code.source.click("int $main");
  await code.run("SysY: Show Generated Assembly");
  await until("the assembly", () => code.beside.text(), /^main:/m);
}

async function showGraph(marked, command, label) {
  await open();
  await code.source.click(marked);
  await code.run(command);
  await graphLabel(label).waitFor();
}

const graphLabel = (text) => code.webview.locator("svg g.node text").filter({ hasText: text }).first();

async function clickJumps(label, line) {
  // VS Code polls a webview for the focus. After an instant click, that news could come after the jump.
  await graphLabel(label).click({ delay: 1000 });
  await code.source.root.locator(".monaco-editor.focused").waitFor();
  await until(`the cursor on line ${line}`, () => code.cursorLine(), equals(line));
}

test("a missing server is reported, and the offered install works", async () => {
  await code.openAlone("small.sy");
  const message = await code.notification("Cannot find the SysY server").innerText();
  assert.match(message, /Looked in: .*\.venv, PATH/);
  await code.installServer();
  await until("the server's state", () => code.page.locator(".statusbar .codicon-check").count());
});

test("a squiggle comes and goes", async () => {
  await open();
  assert.equal(await squiggles(), 0);
  await code.source.insert("$sum / 2", "x");
  await until("a squiggle", squiggles, equals(1));
  await code.page.keyboard.press("Backspace");
  await until("no squiggle", squiggles, equals(0));
});

test("hovers give a variable's liveness and an operator's place in the DAG", async () => {
  await open();
  await code.source.hover("int $half", /Live after this statement: next read on line 13/);
  await code.source.hover("sum $/ 2", /DAG: node n\d+ of block B\d+/);
});

test("the gutter marks the lines where a variable is live", async () => {
  await open();
  await code.source.click("int h$alf");
  await until("marks", () => numbersWith(code.source, "gutterIcon"), equals([12, 13]));
  await code.source.click("ret$urn 0");
  await until("no marks", () => numbersWith(code.source, "gutterIcon"), equals([]));
});

test("a lens gives figures, and opens the assembly", async () => {
  await open();
  await until("figures", () => code.source.lenses(), /\d+ instructions.*frame.*spill/);
  await code.source.root.locator(".codelens-decoration a").filter({ hasText: "instructions" }).last().click();
  await until("the assembly", () => code.beside.text(), /^main:/m);
});

test("the assembly follows edits without taking the focus", async () => {
  await showAssembly();
  assert.match(await code.beside.text(), /addiw .*, 77$/m);
  await code.source.insert("+ 77$)", "8");
  await until("the new constant", () => code.beside.text(), /addiw .*, 778$/m);
  await code.page.keyboard.press("Backspace");
  await until("the old constant", () => code.beside.text(), /addiw .*, 77$/m);
});

test("the assembly is kept, and said to be stale, while the source has errors", async () => {
  await showAssembly();
  await code.source.insert("$sum / 2", "x");
  await until("the notice", () => code.beside.notice(), /Stale: the source has errors/);
  assert.match(await code.beside.text(), /addiw .*, 77$/m);
  await code.page.keyboard.press("Backspace");
  await until("no notice", () => code.beside.notice(), equals(""));
});

test("source and assembly mark each other, through inlining too", async () => {
  await showAssembly();
  await code.source.click("$putint");
  await until("marks in the assembly", () => markedText(code.beside), /call +putint/);
  assert.doesNotMatch(await markedText(code.beside), /getint/);
  await code.beside.click("$mulw");
  await until("the callee and its call", () => numbersWith(code.source, "outlined"), equals([2, 9]));
  const band = async (pane) => (await pane.lines()).find(({ text }) => text.includes("putint")).colours;
  const colours = await until("the source's band", () => band(code.source), ({ length }) => length === 1);
  await until("the same band in the assembly", () => band(code.beside), equals(colours));
});

test("the cursor on one side scrolls the other", async () => {
  await showAssembly("long.sy");
  await code.source.click("$putint(1040)");
  await until("the marked call", () => markedText(code.beside), /a0, 1040/);
  await code.beside.click("a0, $1040");
  for (let page = 0; page < 3; page++) await code.page.keyboard.press("PageDown");
  await until("a later line", () => numbersWith(code.source, "outlined"), ([line]) => line > 70);
});

test("hovers in the assembly explain instructions and registers", async () => {
  await showAssembly();
  await code.beside.hover("$mulw", /Does: .* × [^]*Latency: 3 cycles/);
  await code.beside.hover("addi    $sp", /stack pointer/i);
});

test("a stage opens, linked to the source", async () => {
  await open();
  await code.run("SysY: Show Stage");
  await code.pick("tuples");
  await until("the tuples", () => code.beside.text(), /sum \/ 2/);
  await code.source.click("int $half");
  await until("the marked tuple", () => markedText(code.beside), /sum \/ 2/);
});

test("one of LLVM's passes opens as a diff that is linked to the source", async () => {
  await open();
  await code.source.click("int $half");
  await code.run("SysY: Show Passes");
  await code.page.locator(".quick-input-list").waitFor();
  await code.page.getByPlaceholder(/Passes that changed/).fill("llvm/sroa");
  await code.page.locator(".quick-input-list").getByText(/into SSA values/).first().waitFor();
  await code.pick("llvm/sroa");
  await code.page.getByRole("tab", { name: /main: llvm.sroa/ }).waitFor();
  const diff = code.page.locator(".monaco-diff-editor .modified");
  await diff.locator(".line-insert").first().waitFor();
  await diff.locator(".view-line").filter({ hasText: /sdiv/ }).last().click();
  await until("the marked source line", () => markedText(code.source), /sum \/ 2/);
});

test("the control flow graph draws, jumps on a click and follows edits", async () => {
  await showGraph("int $half", "SysY: Show Control Flow Graph", "sum / 2");
  await clickJumps("n - 1", 10);
  await code.source.insert("sum / 2$;", "5");
  await graphLabel("sum / 25").waitFor();
});

test("the DAG draws, jumps on a click and follows the cursor", async () => {
  await showGraph("$putint", "SysY: Show DAG", "77");
  await clickJumps("/", 12);
  await code.source.click("x $* 1234");
  await graphLabel("1234").waitFor();
});

test("the dominator tree and the SSA form draw, jump on a click and follow the cursor", async () => {
  await showGraph("int $half", "SysY: Show Dominator Tree", "loop {B1, B2, B3}");
  await until("the marked block", () => code.webview.locator(".node.current").textContent(), /sum \/ 2/);
  await clickJumps("n > 0", 8);
  await showGraph("int $half", "SysY: Show SSA Form", "sum.2 = phi(B0: sum.1, B3: sum.3)");
  await clickJumps("n.2 - 1", 10);
  await code.source.click("x $* 1234");
  await graphLabel("x.1 * 1234").waitFor();
});

test("the back end's pictures draw, follow the cursor and jump on a click", async () => {
  const marked = (text) => code.webview.locator("svg .current text").filter({ hasText: text }).first().waitFor();
  await showGraph("n = n $- 1", "SysY: Show Live Ranges", "Nothing was split");
  await marked(/addiw?\s+n(:\d)?, n, -1/);
  await showGraph("$sum / 2", "SysY: Show Interference Graph", "sum");
  await marked("sum");
  await showGraph("int $half", "SysY: Show Schedule", "an iteration");
  await clickJumps("mulw", 9);
});

test("a graph is saved as SVG", async () => {
  await showGraph("int $half", "SysY: Show Control Flow Graph", "sum / 2");
  await code.webview.getByRole("button", { name: "Save SVG" }).click();
  const dialog = code.page.locator(".quick-input-widget");
  await until("the suggested name", () => dialog.locator(".quick-input-box input").inputValue(), /main\.svg$/);
  await dialog.getByRole("button", { name: "OK" }).click();
  const path = join(code.server.workspace, "control-flow-of-main.svg");
  await until("the file", () => (existsSync(path) ? readFileSync(path, "utf8") : ""), /^<svg[^]*sum \/ 2[^]*<\/svg>/);
});

const terminalShows = (pattern) => until(`${pattern} in the terminal`, () => code.terminalText(), pattern);

test("the lens runs a program on its input file, and the output stays", async () => {
  await open(`${ODD}.sy`);
  await code.source.clickLens("Run");
  await terminalShows(/^42\nExit code 3$/m);
});

test("an edited file is saved before it runs", async () => {
  await open(`${ODD}.sy`);
  await code.source.insert("+ 1$)", "00");
  await code.run("SysY: Run");
  await terminalShows(/^141\nExit code 3$/m);
  assert.match(readFileSync(join(code.server.workspace, `${ODD}.sy`), "utf8"), /\+ 100/);
});

test("a program with no input file reads what is typed", async () => {
  await open();
  await code.source.clickLens("Run");
  await code.typeInTerminal("1", "Enter", "9", "Backspace", "ArrowUp", "2", "Enter");
  await terminalShows(/^1\n2\n1311\nExit code 0$/m);
});

test("an untitled buffer runs as it stands, and Ctrl+D ends its input", async () => {
  await open();
  await code.run("File: New Untitled Text File");
  await code.source.root.locator('.monaco-editor.focused[data-uri^="untitled"]').waitFor();
  await code.page.keyboard.insertText("int main() { putint(getch()); return 5; }");
  await code.run("Change Language Mode");
  await code.page.getByPlaceholder("Select Language Mode").fill("SysY");
  await code.pick("SysY");
  await code.source.clickLens("Run");
  await code.typeInTerminal("Control+d");
  await terminalShows(/^-1\nExit code 5$/m);
});

test("Ctrl+C stops a program that prints for ever", async () => {
  await open("endless.sy");
  await code.source.clickLens("Run");
  await terminalShows(/\.{20}/);
  const running = code.server.processes().filter(({ command }) => /endless\.sy|machine\.emulator\.process/.test(command));
  assert.equal(running.length, 2);
  await code.page.keyboard.press("Control+c");
  await terminalShows(/^Stopped$/m);
  await until("its processes to end", () => running.filter(({ id }) => code.server.isRunning(id)), equals([]));
});

test("a checked run reports the fault", async () => {
  await open("invalid.sy");
  await code.source.clickLens("Run Checked");
  await terminalShows(/invalid\.sy:3[^]*^Exit code 1$/m);
});

test("a profile shows as heat on both sides and in both themes, until the text changes", async () => {
  await showAssembly("fed.sy");
  await code.source.clickLens("Profile");
  await terminalShows(/^617077\n[\d,]+ instructions executed/m);
  const redness = async (pane, text) => {
    const line = (await pane.lines()).findLast((each) => each.text.includes(text));
    const [red, green, blue] = line?.colours[0]?.match(/\d+/g) ?? [];
    return red > 200 && blue < 50 ? red - green : NaN;
  };
  for (const [colorScheme, theme] of [["light", "vs"], ["dark", "vs-dark"]]) {
    await code.page.emulateMedia({ colorScheme });
    await code.page.locator(`.monaco-workbench.${theme}`).waitFor();
    for (const [pane, hot, cool] of [[code.source, "sum + mix", "putint"], [code.beside, "call    getint", "sd      ra"]]) {
      await until("counts", () => pane.notice(), /\d \(\d+\.\d%\)/);
      await until("a redder loop", async () => (await redness(pane, hot)) > (await redness(pane, cool)));
    }
  }
  assert.match(await code.beside.notice(), /"(499|500) \(/);
  await code.source.insert("+ 77$)", "8");
  for (const pane of [code.source, code.beside]) await until("no counts", () => pane.notice(), equals(""));
  await until("no heat", () => redness(code.source, "sum + mix"), Number.isNaN);
});

test("one command makes a course's .c files SysY, and keeps the other associations", async () => {
  const settings = join(code.server.workspace, ".vscode", "settings.json");
  mkdirSync(dirname(settings));
  writeFileSync(settings, JSON.stringify({ "files.associations": { "*.in": "log" } }));
  await code.openAlone("作业 1.in");
  await code.page.locator('[id="status.editor.mode"]').filter({ hasText: "Log" }).waitFor();
  await code.openAlone("作业 1.c");
  await code.run("SysY: Treat .c Files as SysY");
  await until("the lenses' figures", () => code.source.lenses(), /instructions/);
  await code.page.locator(".statusbar .codicon-check").waitFor();
  assert.deepEqual(JSON.parse(readFileSync(settings, "utf8"))["files.associations"], { "*.in": "log", "*.c": "sysy" });
  await code.source.hover("int $half", /next read on line 13/);
  await code.source.click("int $main");
  await code.run("SysY: Show Generated Assembly");
  await until("the assembly", () => code.beside.text(), /^main:/m);
  await code.page.getByRole("tab", { name: /作业 1\.s/ }).waitFor();
  await code.source.clickLens("Run");
  await terminalShows(/^1311\nExit code 0$/m);
  await code.source.click("int $half");
  await code.run("SysY: Show Control Flow Graph");
  await graphLabel("sum / 2").waitFor();
});

test("a server that dies is reported and started again", async () => {
  await open();
  const [server] = code.server.processes().filter(({ command }) => command.includes("sysy-lsp --stdio"));
  process.kill(server.id, "SIGKILL");
  await code.notification("stopped unexpectedly").waitFor();
  await code.source.insert("$sum / 2", "x");
  await until("a squiggle", squiggles, equals(1));
});

test("one click in the view's title changes its level, and another level opens beside it", async () => {
  await showAssembly();
  await code.beside.click("$main:");
  await code.beside.root.getByRole("button", { name: "Switch View to -Og" }).click();
  await until("readable code", () => code.beside.text(), /call +mix/);
  await until("the old tab to go", () => code.beside.root.locator(".tab").allInnerTexts(), equals(["small.Og.s"]));
  assert.equal(await code.beside.root.getByRole("button", { name: "Switch View to -Og" }).count(), 0);
  await code.source.click("int $half");
  await until("the division to be marked", () => markedText(code.beside), /divw/);
  await code.beside.hover("$divw", /cycles/);
  await code.beside.click("$divw");
  await code.run("SysY: Show Another Level Beside");
  await code.pick("-O2");
  await until("optimised code", () => new Pane(code.page, 2).text(), (text) => /^main:/m.test(text) && !/divw/.test(text));
  assert.match(await code.beside.text(), /divw/);
});

test("Compare with Saved shows what an edit did, and so does the lens until the save", async () => {
  await open("compared.sy");
  await code.source.insert("$    return x", "    x = x / 3;\n");
  await until("the change in the lens", () => code.source.lenses(), /instructions \(\+\d+\)/);
  await code.run("SysY: Compare with Saved");
  const inserted = () => code.beside.root.locator(".editor.modified .line-insert").count();
  await until("the new instructions", inserted);
  assert.match(await code.beside.text(), /# \/\/ x = x \/ 3;/);
  await code.run("File: Save");
  await until("an empty diff", inserted, equals(0));
  await until("a lens without a change", () => code.source.lenses(), (titles) => /instructions/.test(titles) && !/\(/.test(titles));
});
