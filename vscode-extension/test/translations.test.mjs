// Every string of the manifest and of the source has a Chinese translation, with the same placeholders.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

const json = (file) => JSON.parse(readFileSync(file, "utf8"));
const placeholders = (text) => (text.match(/\{\w+\}/g) ?? []).toSorted();

const manifest = json("package.json");
const english = json("package.nls.json");
const source = readdirSync("src", { recursive: true })
  .filter((file) => file.endsWith(".ts"))
  .map((file) => readFileSync(join("src", file), "utf8"))
  .join("\n");
const literals = [...source.matchAll(/\bl10n\.t\(\s*(["'])((?:\\.|(?!\1).)*)\1\s*[,)]/g)].map(([, quote, text]) =>
  quote === '"' ? JSON.parse(`"${text}"`) : text,
);

/** The keys under which a manifest holds words for people. */
const WORDS = /^(title|label|description|markdownDescription|enumDescriptions|markdownEnumDescriptions)$/;

function wordsIn(node) {
  if (typeof node !== "object" || node === null) return [];
  return Object.entries(node).flatMap(([key, value]) => (WORDS.test(key) ? value : wordsIn(value)));
}

function assertTranslates(originals, translations) {
  assert.deepEqual(Object.keys(originals).filter((key) => !translations[key]), [], "These have no translation.");
  assert.deepEqual(Object.keys(translations).filter((key) => !(key in originals)), [], "These are not used.");
  for (const [key, text] of Object.entries(originals)) assert.deepEqual(placeholders(translations[key]), placeholders(text), key);
}

test("the manifest takes all its words from package.nls.json", () => {
  const used = new Set(wordsIn(manifest).filter((text) => text !== manifest.displayName));
  assert.deepEqual(used, new Set(Object.keys(english).map((key) => `%${key}%`)));
});

test("the manifest is translated", () => {
  assertTranslates(english, json("package.nls.zh-cn.json"));
});

test("each call of l10n.t starts with a literal, so that it can be checked", () => {
  assert.equal(literals.length, source.match(/\bl10n\.t\(/g).length);
});

test("the source is translated", () => {
  const originals = Object.fromEntries(literals.map((text) => [text, text]));
  assertTranslates(originals, json(join(manifest.l10n, "bundle.l10n.zh-cn.json")));
});
