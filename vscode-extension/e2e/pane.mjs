// The text editor of one editor group. VS Code renders only the lines in view, so only those can be read.
import { until } from "./until.mjs";

export class Pane {
  #page;

  constructor(page, group) {
    this.#page = page;
    this.root = page.locator(".editor-group-container").nth(group);
  }

  /** The rendered lines from top to bottom, each with the classes and colours of its decorations. */
  lines() {
    return this.root.evaluate((root) => {
      const top = (element) => element.getBoundingClientRect().top;
      const overlays = [...root.querySelectorAll(".view-overlays > div > div, .glyph-margin-widgets > div")];
      const numbers = [...root.querySelectorAll(".line-numbers")];
      return [...root.querySelectorAll(".view-lines > .view-line")]
        .sort((a, b) => top(a) - top(b))
        .map((line) => {
          const level = (element) => Math.abs(top(element) - top(line)) < 2;
          const styles = overlays
            .filter((element) => level(element) && element.className.includes("TextEditorDecorationType"))
            .map((element) => getComputedStyle(element));
          return {
            number: Number(numbers.find(level)?.textContent),
            text: line.textContent.replaceAll("\u00a0", " "),
            colours: styles.map((style) => style.backgroundColor).filter((c) => c !== "rgba(0, 0, 0, 0)"),
            outlined: styles.some((style) => style.borderLeftStyle !== "none"),
            gutterIcon: styles.some((style) => style.backgroundImage !== "none"),
          };
        });
    });
  }

  async text() {
    return (await this.lines()).map(({ text }) => text).join("\n");
  }

  /** Text that decorations add after lines. */
  notice() {
    return this.root.locator(".view-line [class*=TextEditorDecorationType]").evaluateAll((spans) =>
      spans
        .map((span) => getComputedStyle(span, "::after").content)
        .filter((content) => content !== "none")
        .join("\n"),
    );
  }

  /** The text of the first line that has such an addition. */
  async annotatedLine() {
    const [text = ""] = await this.root.locator(".view-line:has([class*=TextEditorDecorationType])").allTextContents();
    return text.replaceAll("\u00a0", " ");
  }

  async lenses() {
    const titles = await this.root.locator(".codelens-decoration a").allTextContents();
    return titles.join("\n").replaceAll("\u00a0", " ");
  }

  /** Waits for the figures first, because their arrival replaces every lens. */
  async clickLens(title) {
    await until("the lenses' figures", () => this.lenses(), (titles) => /instructions/.test(titles) && !/stale/.test(titles));
    await this.root.locator(".codelens-decoration a").getByText(title, { exact: true }).click();
  }

  /** The middle of the character marked by `$` in `marked`, such as "return $a", or null if it is not in view. */
  #locate(marked) {
    return this.root.evaluate(
      (root, [text, shift]) => {
        for (const line of root.querySelectorAll(".view-lines > .view-line")) {
          const start = line.textContent.replaceAll("\u00a0", " ").indexOf(text);
          if (start < 0) continue;
          let offset = start + shift;
          const nodes = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
          while (offset >= nodes.nextNode().length) offset -= nodes.currentNode.length;
          const range = document.createRange();
          range.setStart(nodes.currentNode, offset);
          range.setEnd(nodes.currentNode, offset + 1);
          const { x, y, width, height } = range.getBoundingClientRect();
          return { x: x + width / 3, y: y + height / 2 };
        }
        return null;
      },
      [marked.replace("$", ""), marked.indexOf("$")],
    );
  }

  /** Puts the cursor before the marked character. */
  async click(marked) {
    const cursorIsThere = ({ x, y }) =>
      this.root.evaluate(
        (root, point) => {
          const box = root.querySelector(".monaco-editor.focused .cursor")?.getBoundingClientRect();
          return box && Math.abs(box.x - point.x) < 6 && box.top < point.y && point.y < box.bottom;
        },
        { x, y },
      );
    // A lens that arrives between measuring and clicking moves the text. Two quick clicks would select a word.
    await until(`the cursor at "${marked}"`, async () => {
      const point = await this.#locate(marked);
      if (!point) return false;
      if (await cursorIsThere(point)) return true;
      await this.#page.mouse.click(point.x, point.y);
      await until("the cursor", () => cursorIsThere(point), Boolean, 2000).catch(() => false);
      return false;
    });
  }

  /** Inserts text before the marked character, as one edit. */
  async insert(marked, text) {
    await this.click(marked);
    await this.#page.keyboard.insertText(text);
  }

  /** Asks for the hover at the marked character until it matches, and gives its text. */
  async hover(marked, pattern) {
    const hover = this.root.locator(".monaco-hover:visible");
    const read = async () => (await hover.allInnerTexts()).join("\n");
    return until(
      `a hover like ${pattern} at "${marked}"`,
      async () => {
        await this.#page.keyboard.press("Escape");
        await this.click(marked);
        await this.#page.keyboard.press("Control+K");
        await this.#page.keyboard.press("Control+I");
        return until("a hover", read, pattern, 2000).catch(read);
      },
      pattern,
    );
  }
}
