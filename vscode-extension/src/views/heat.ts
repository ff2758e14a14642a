// Draws a profile: the hotter a line, the redder, with its count after it.
import { Disposable, Range, type TextEditor, ThemeColor, window } from "vscode";
import { describeCount, type Heat } from "../run/profiles";

/** From cool to hot. Each colour starts at a share of the hottest line's count. */
const LEVELS = [
  { from: 0, hue: 50, alpha: 0.07 },
  { from: 0.03, hue: 42, alpha: 0.15 },
  { from: 0.15, hue: 30, alpha: 0.22 },
  { from: 0.4, hue: 16, alpha: 0.27 },
  { from: 0.75, hue: 2, alpha: 0.32 },
];

export class HeatPainter {
  private readonly levels = LEVELS.map(({ hue, alpha }) =>
    window.createTextEditorDecorationType({
      isWholeLine: true,
      light: { backgroundColor: `hsla(${hue}, 100%, 55%, ${alpha})` },
      dark: { backgroundColor: `hsla(${hue}, 90%, 48%, ${alpha})` },
    }),
  );
  private readonly count = window.createTextEditorDecorationType({
    after: { color: new ThemeColor("descriptionForeground"), fontStyle: "italic", margin: "0 0 0 3ch" },
  });

  paint(editor: TextEditor, lines: number[], heat: Heat | undefined): void {
    const marks = lines.flatMap((line) => {
      const count = heat?.counts.get(line);
      if (!heat || !count) return [];
      const { end } = editor.document.lineAt(line).range;
      const level = LEVELS.findLastIndex(({ from }) => count >= from * heat.hottest);
      return { level, range: new Range(end, end), renderOptions: { after: { contentText: describeCount(count, heat.total) } } };
    });
    this.levels.forEach((colour, index) => {
      editor.setDecorations(colour, marks.filter(({ level }) => level === index).map(({ range }) => range));
    });
    editor.setDecorations(this.count, marks.map(({ range, renderOptions }) => ({ range, renderOptions })));
  }

  dispose(): void {
    Disposable.from(...this.levels, this.count).dispose();
  }
}
