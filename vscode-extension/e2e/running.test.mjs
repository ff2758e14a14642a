// What a run leads to: the faulty line, a prompt stop and the hottest instructions. The debugger, and the list of completions.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { findProgram } from "./code-server.mjs";
import { until } from "./until.mjs";
import { Workbench } from "./workbench.mjs";

/** It prints no newline before it fails on line 3, in a call from line 7. */
const faulty = (subscript) => `int a[4];
int get(int i) {
    return a[i];
}
int main() {
    putint(getarray(a));
    return get(a[0] + ${subscript}) + 1;
}
`;
const FILLER = Array.from({ length: 90 }, (_, index) => `    putch(${32 + index});\n`).join("");
const SUM = `int squares[4];
int main() {
    int n = getint(), i = 0, sum = 0;
    while (i < n) {
        i = i + 1;
        squares[i] = i * i;
        sum = sum + squares[i];
    }
    putint(sum);
    return 0;
}
`;
const ECHO = `    .globl main
main:
    addi sp, sp, -16
    sd ra, 8(sp)
    call getint
    addi a0, a0, 1
    call putint
    ld ra, 8(sp)
    addi sp, sp, 16
    ret
`;
const FILES = {
  "twin.sy": faulty(4),
  "twin.in": "1 0\n",
  "flood.sy": "int main() {\n    int n = getint();\n    while (1) {\n        putint(n);\n        putch(10);\n        n = n + 1;\n    }\n    return 0;\n}\n",
  "flood.in": "0\n",
  "hot.sy": `int mix(int x) {\n    return x * x % 1234;\n}\nint main() {\n${FILLER}    while (getch() > 10) putint(mix(getch()));\n    return 0;\n}\n`,
  "hot.in": `${"ab".repeat(200)}\n`,
  "sum.sy": SUM,
  "sum.in": "3\n",
  "echo.s": ECHO,
  "typing.sy": "int add(int x, int y) { return x + y; }\nint main() {\n    return 0;\n}\n",
};

const code = new Workbench();
before(async () => {
  await code.start(FILES, { width: 1400, height: 900 });
  code.server.setMachineSettings({ "sysy.server.path": findProgram("sysy-lsp") });
});
after(() => code.stop());

const terminalShows = (pattern) => until(`${pattern} in the terminal`, () => code.terminalText(), pattern);
const hover = async () => (await code.page.locator(".monaco-hover:visible").allInnerTexts()).join("\n");
const squiggles = () => code.page.locator(".squiggly-error").count();
const press = (key) => code.page.keyboard.press(key);

async function open(name) {
  await code.openAlone(name);
  await until("the lenses' figures", () => code.source.lenses(), /instruction/);
}

async function faultIsShown(message) {
  assert.match(await until("the fault", hover, message), /in get, line 3[^]*in main, line 7/);
  await until("the cursor on the fault", () => code.cursorLine(), (line) => line === 3);
  await until("one mark", squiggles, (count) => count === 1);
}

test("a checked run marks the faulty line with its call stack, until the text changes", async () => {
  await open("twin.sy");
  await code.source.clickLens("Run Checked");
  await faultIsShown(/out of range/);
  await terminalShows(/^1\ntwin\.sy:3/m);
  await code.page.keyboard.type(" ");
  await until("no mark", squiggles, (count) => count === 0);
});

test("a crash marks the file that ran, and not another of the same name", async () => {
  const other = join(code.server.workspace, "other");
  mkdirSync(other);
  writeFileSync(join(other, "twin.sy"), faulty(100000000));
  await open("twin.sy");
  await code.page.getByRole("treeitem", { name: "other", exact: true }).click();
  await code.page.locator('[role=treeitem][aria-level="2"]').filter({ hasText: "twin.sy" }).click();
  await until("the other file", () => code.source.text(), /100000000/);
  await code.source.clickLens("Run");
  await code.typeInTerminal();
  await code.page.locator(".tab").first().click();
  await until("the first file", () => code.source.text(), /\+ 4\)/);
  await code.page.locator(".terminal-wrapper.active").click();
  await code.typeInTerminal("1", " ", "0", "Enter");
  await faultIsShown(/bad address/);
  assert.match(await code.source.text(), /100000000/);
  await code.page.locator(".tab").first().click();
  await until("the first file", () => code.source.text(), /\+ 4\)/);
  assert.equal(await squiggles(), 0);
  await code.run("View: Close All Editor Groups");
});

test("a crash marks an untitled buffer", async () => {
  await open("flood.sy");
  await code.run("File: New Untitled Text File");
  await code.page.locator('.monaco-editor.focused[data-uri^="untitled"]').waitFor();
  await code.page.keyboard.insertText(faulty(100000000));
  await code.run("Change Language Mode");
  await code.page.keyboard.type("SysY");
  await code.pick("SysY");
  await code.source.clickLens("Run");
  await code.typeInTerminal("1", " ", "0", "Enter");
  await faultIsShown(/bad address/);
  assert.match(await code.page.locator(".tab.active").innerText(), /Untitled/);
});

const lastNumber = async () => Math.max(0, ...((await code.terminalText()).match(/^\d+$/gm) ?? []).map(Number));

test("Ctrl+C in the editor copies a selection, and otherwise stops a flood and gives its profile", async () => {
  await open("flood.sy");
  await code.source.clickLens("Profile");
  await until("a flood", lastNumber, (number) => number > 0);
  await code.source.click("$putint");
  await press("Shift+End");
  await press("Control+c");
  const copiedAt = await lastNumber();
  await until("the flood to go on", lastNumber, (number) => number > copiedAt + 100_000);
  await press("Home");
  await press("Control+c");
  const stoppedAt = await lastNumber();
  await terminalShows(/^Stopped\n[\d,]+ instructions executed so far/m);
  await until("counts", () => code.source.notice(), /\d \(\d+\.\d%\)/);
  // The backlog is counted in lines: a few chunks of the pipe, of about 10,000 lines each.
  const backlog = (await lastNumber()) - stoppedAt;
  assert.ok(backlog < 50_000, `${backlog} lines came after Ctrl+C`);
});

test("the Stop command ends a run", async () => {
  await open("flood.sy");
  await code.source.clickLens("Run");
  await until("a flood", lastNumber, (number) => number > 0);
  await code.run("SysY: Stop");
  await terminalShows(/^Stopped$/m);
});

/** Whether the scroll bar has a mark in the colour of the hottest lines. */
const rulerIsHot = (pane) =>
  pane.root.locator("canvas.decorationsOverviewRuler").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.some((red, at) => at % 4 === 0 && red > 190 && data[at + 1] < 40 && data[at + 2] < 40);
  });

test("a hot line leads to the copy that ran, and the scroll bar shows heat that is out of sight", async () => {
  await open("hot.sy");
  assert.equal(await rulerIsHot(code.source), false);
  await code.source.click("int $mix");
  await code.run("SysY: Show Generated Assembly");
  await until("the copy that never runs", () => code.beside.text(), /^mix:/m);
  await code.source.clickLens("Profile");
  await terminalShows(/instructions executed/);
  await until("heat in the scroll bar", () => rulerIsHot(code.beside));
  assert.doesNotMatch(await code.beside.notice(), /"200 \(/);
  await code.source.click("x $* x");
  await until("the copy that ran", () => code.beside.notice(), /"200 \(/);
  await until("heat in the source's scroll bar", () => rulerIsHot(code.source));
  await code.source.insert("1234$;", "5");
  await until("no heat", () => rulerIsHot(code.source), (isHot) => !isHot);
});

const variables = async () => (await code.page.locator(".debug-variables .monaco-list-row").allTextContents()).join("\n");
const debugConsole = async () => (await code.page.locator(".repl .monaco-list-row").allInnerTexts()).join("\n");
const debuggingEnds = () => code.page.locator(".debug-toolbar").waitFor({ state: "hidden" });

/** The text of the line that the assembly view marks. */
const markedInstruction = () => code.beside.annotatedLine();

test("F5 stops at a breakpoint, steps back, and the assembly view follows", async () => {
  await open("sum.sy");
  await code.run("SysY: Show Generated Assembly");
  await until("the assembly", () => code.beside.text(), /^main:/m);
  await code.source.click("$squares[i] = i");
  await press("F9");
  await press("F5");
  await code.stoppedAt(6);
  await until("the first iteration", variables, /^i =\s*1\s+\(\w+, live\)/m);
  await until("the statement's first instruction", markedInstruction, /^\s+mulw /);
  await press("F5");
  await until("the second iteration", variables, /^i =\s*2\s/m);
  await code.page.getByRole("button", { name: "Step Back", exact: true }).click();
  await code.stoppedAt(5);
  await until("the earlier value", variables, /^i =\s*1\s/m);
  await until("the increment", markedInstruction, /^\s+addiw /);
  await press("Alt+F11");
  await until("the next instruction", markedInstruction, /^\s+mulw /);
  await until("the new value", variables, /^i =\s*2\s/m);
  await code.source.click("$squares[i] = i");
  await press("F9");
  await press("F5");
  await until("the output", debugConsole, /^14/m);
  await debuggingEnds();
});

test("the lens over main saves the file and debugs it", async () => {
  await open("twin.sy");
  await code.source.click("$return a[i]");
  await press("F9");
  await code.source.insert("+ $4)", "1 + ");
  await code.source.clickLens("Debug");
  await code.stoppedAt(3);
  await until("the argument", variables, /^i =\s*5\s/m);
  await press("Shift+F5");
  await debuggingEnds();
});

test("F5 debugs an assembly file, on typed input", async () => {
  await code.openAlone("echo.s");
  await code.source.click("$call putint");
  await press("F9");
  await press("F5");
  await until("the request for input", debugConsole, /input/);
  await code.page.locator(".repl-input-wrapper").click();
  await code.page.keyboard.insertText("41");
  await press("Enter");
  await code.stoppedAt(7);
  await until("the register", variables, /^a0 =\s*42\s/m);
  await press("Shift+F5");
  await debuggingEnds();
});

const suggestions = () => code.page.locator(".suggest-widget.visible .monaco-list-row .label-name").allTextContents();

async function suggest(word) {
  await open("typing.sy");
  await code.source.click("$return 0");
  await press("Control+Shift+Enter");
  await code.page.keyboard.type(word);
  await press("Control+Space");
}

test("a keyword is offered once, with its outline", async () => {
  await suggest("whi");
  assert.deepEqual(await until("suggestions", suggestions, (labels) => labels.length), ["while"]);
  await press("Enter");
  await until("the outline", () => code.source.text(), /while \(condition\) \{/);
});

test("accepting a function shows its signature", async () => {
  await suggest("ad");
  await until("suggestions", suggestions, (labels) => labels[0] === "add");
  await press("Enter");
  await code.page.locator(".parameter-hints-widget.visible").filter({ hasText: "int add(int x, int y)" }).waitFor();
});
