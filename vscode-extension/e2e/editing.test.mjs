// What must survive ordinary editing: a file's bytes, the indentation, and the views after a reload or a rename.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { findProgram } from "./code-server.mjs";
import { until } from "./until.mjs";
import { Workbench } from "./workbench.mjs";

const program = (comment, digits = "41") =>
  Buffer.concat([Buffer.from("int main() {\n    // "), comment, Buffer.from(`\n    return ${digits};\n}\n`)]);
const gb18030 = (hex) => Buffer.from(hex, "hex");
const SENTENCE = gb18030("bcc6cbe3c1bdb8f6cafdb5c4d7eeb4f3b9abd4bccafd");
/** Each file's comment, as text and as bytes. */
const READABLE = {
  "gb.sy": ["计算两个数的最大公约数", SENTENCE],
  "gb.c": ["计算两个数的最大公约数", SENTENCE],
  "utf8.sy": ["求和", Buffer.from("求和")],
  "marked.sy": ["求和\ufffd", Buffer.from("求和\ufffd")],
};
/** VS Code's guess never covers the four-byte characters of GB18030, such as the last one here. */
const RARE = Buffer.concat([SENTENCE, gb18030("95328236")]);
/** Too short for VS Code to guess its encoding. */
const SHORT = gb18030("c7f3bacd");
const BEIHANG = `int main() {
    int i, sum = 0;
    for (i = 0; i < getint(); i = i + 1)
        sum = sum + i;
    printf("sum %d%c", sum, '!');
    return 0;
}
`;
const FILES = {
  "first.sy": "int main() {\n    return getint() + 77;\n}\n",
  "rare.sy": program(RARE),
  "short.sy": program(SHORT),
  "short.c": program(SHORT),
  "empty.sy": "",
  "beihang.sy": BEIHANG,
  "beihang.in": "3 3 3 3",
  "testfile1.txt": BEIHANG,
  ...Object.fromEntries(Object.entries(READABLE).map(([name, [, bytes]]) => [name, program(bytes)])),
};

const code = new Workbench();
before(() => code.start(FILES, { width: 1500, height: 900 }, { "window.dialogStyle": "custom" }));
after(() => code.stop());

const onDisk = (name) => readFileSync(join(code.server.workspace, name));
const graphLabel = (text) => code.webview.locator("svg g.node text").filter({ hasText: text }).first();
const tab = (name) => code.page.locator(".tab").filter({ hasText: name });

const REOPEN = "Reopen as GB18030";
const answerDialog = (text, name) =>
  code.page.locator(".monaco-dialog-box").filter({ hasText: text }).getByRole("button", { name }).click();

/** Does not wait for the focus, which a dialog may take. */
async function openFromExplorer(name) {
  await code.openAlone("empty.sy");
  await code.page.getByRole("treeitem", { name }).click();
}

async function save() {
  await code.page.locator(".tab.active.dirty").waitFor();
  await code.page.keyboard.press("Control+S");
  await code.page.locator(".tab.active.dirty").waitFor({ state: "detached" });
}

async function editAndCompare(name, bytes) {
  await code.source.insert("4$1;", "0");
  await save();
  assert.deepEqual(onDisk(name), program(bytes, "401"));
}

test("a short GB18030 .c file is reopened on request, and starts no server", async () => {
  await code.openAlone("short.c");
  await code.answer("short.c was read as", REOPEN);
  await until("the comment", () => code.source.text(), /求和/);
  await editAndCompare("short.c", SHORT);
  assert.equal(await code.notification("Cannot find the SysY server").count(), 0);
});

test("with no server, a graph says so, and is drawn when one starts", async () => {
  await code.openAlone("first.sy");
  await code.run("SysY: Show Control Flow Graph");
  await code.webview.getByText("The SysY server is not running").waitFor();
  code.server.setMachineSettings({ "sysy.server.path": findProgram("sysy-lsp") });
  await graphLabel("77").waitFor();
});

test("a view and a graph come back after a reload, and follow a rename", async () => {
  await code.source.click("$getint");
  await code.run("SysY: Show Generated Assembly");
  await until("the assembly", () => code.beside.text(), /, 77$/m);
  await reload();
  await until("the assembly again", () => code.beside.text(), /, 77$/m);
  await tab("Control Flow Graph").click();
  await graphLabel("77").waitFor();

  await code.source.click("$return");
  await code.page.getByRole("treeitem", { name: "first.sy" }).click();
  await code.page.keyboard.press("F2");
  await code.page.locator(".explorer-folders-view input").fill("second.sy");
  await code.page.keyboard.press("Enter");
  await tab(/first\.s/).first().waitFor({ state: "detached" });
  await code.source.insert("77$;", "8");
  await graphLabel("778").waitFor();
  await tab(/second\.s(?!y)/).click();
  await until("the renamed source's assembly", () => code.beside.text(), /, 778$/m);
});

async function reload() {
  await Promise.all([code.page.waitForEvent("load"), code.run("Developer: Reload Window")]);
  await code.source.root.locator(".view-line").first().waitFor();
}

for (const [name, [text, bytes]] of Object.entries(READABLE)) {
  test(`${name} opens readable, and saves with only the edit changed`, async () => {
    await code.openAlone(name);
    assert.equal((await code.source.lines())[1].text, `    // ${text}`);
    await editAndCompare(name, bytes);
    assert.equal(await code.notification(`${name} was read as`).count(), 0);
  });
}

test("a GB18030 file is still readable after a reload", async () => {
  await code.openAlone("gb.sy");
  await reload();
  await until("the lenses", () => code.source.lenses(), /instructions/);
  assert.match(await code.source.text(), /最大公约数/);
});

test("a short GB18030 source is reopened on request", async () => {
  await openFromExplorer("short.sy");
  await answerDialog("short.sy was read as", REOPEN);
  await until("the comment", () => code.source.text(), /求和/);
  await editAndCompare("short.sy", SHORT);
});

test("Run does not save a misread file, and reopening it keeps the edits", async () => {
  await openFromExplorer("rare.sy");
  await answerDialog("rare.sy was read as", "Cancel");
  await code.source.insert("4$1;", "9");
  await code.run("SysY: Run");
  await answerDialog("The file was not saved", REOPEN);
  await until("the comment", () => code.source.text(), /公约数𠀀/);
  assert.deepEqual(onDisk("rare.sy"), program(RARE));
  await editAndCompare("rare.sy", RARE);
  await code.page.locator(".tab.dirty").click();
  await until("the unsaved version", () => code.source.text(), /return 491/);
});

test("Enter indents the body of a braceless statement, and only the body", async () => {
  const lines = [
    "int main() {",
    "    while (a < f(b))",
    "        a = a + 1;",
    "    if (a) // why",
    "        b = 1;",
    "    else if (b)",
    "        b = 2;",
    "    else",
    "        b = 3;",
    "    if (a) f(b);",
    "    while (b)",
    "    {",
    "        b = 0;",
    "    }",
    "}",
  ];
  await code.openAlone("empty.sy");
  // VS Code applies no rule to a line that its tokeniser has not reached, so the keys come at the pace of a person.
  await code.page.keyboard.type(lines.map((line) => line.trim()).join("\n"), { delay: 100 });
  await save();
  assert.equal(onDisk("empty.sy").toString(), lines.join("\n"));
});

test("a Beihang file takes the quick fix to its dialect, and then has hovers in Chinese", async () => {
  const errors = code.source.root.locator(".squiggly-error");
  await code.openAlone("testfile1.txt");
  await code.run("SysY: Treat testfile*.txt Files as SysY");
  await until("the lenses' figures", () => code.source.lenses(), /instructions/);

  await code.openAlone("beihang.sy");
  await errors.first().waitFor();
  await code.source.click("$for");
  await code.page.keyboard.press("Control+.");
  const fixes = code.page.locator(".action-widget .monaco-list-row");
  await fixes.filter({ hasText: "buaa" }).waitFor();
  // The list ignores a click until the mouse has moved over it, so the keyboard chooses.
  await until("the fix to be chosen", async () => {
    await code.page.keyboard.press("ArrowDown");
    return fixes.and(code.page.locator(".focused")).filter({ hasText: "buaa" }).count();
  });
  await code.page.keyboard.press("Enter");
  await errors.first().waitFor({ state: "detached" });
  assert.equal(JSON.parse(onDisk(".vscode/settings.json"))["sysy.dialect"], "buaa");
  await code.run("SysY: Run");
  await until("the output", () => code.terminalText(), /sum 3!/);

  code.server.setMachineSettings({ "sysy.server.path": findProgram("sysy-lsp"), "sysy.language": "zh" });
  await code.source.hover("$sum = sum", /活跃/);
});
