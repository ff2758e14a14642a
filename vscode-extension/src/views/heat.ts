// Draws a profile: the hotter a line, the redder, with its count after it and a mark in the scroll bar.
import { Disposable, OverviewRulerLane, Range, type TextEditor, ThemeColor, window } from "vscode";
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
  /** The coolest lines get no mark, so that the hot ones stand out. */
  private readonly rulers = LEVELS.slice(1).map(({ hue }) =>
    window.createTextEditorDecorationType({
      overviewRulerColor: `hsla(${hue}, 100%, 50%, 0.8)`,
      overviewRulerLane: OverviewRulerLane.Left,
    }),
  );
  private readonly inRuler = new WeakMap<TextEditor, Heat | undefined>();
  private readonly count = window.createTextEditorDecorationType({
    after: { color: new ThemeColor("descriptionForeground"), fontStyle: "italic", margin: "0 0 0 3ch" },
  });

  paint(editor: TextEditor, lines: number[], heat: Heat | undefined): void {
    if (this.inRuler.get(editor) !== heat) this.paintRuler(editor, heat);
    const marks = lines.flatMap((line) => {
      const count = heat?.counts.get(line);
      if (!heat || !count) return [];
      const { end } = editor.document.lineAt(line).range;
      const level = levelOf(count, heat);
      return { level, range: new Range(end, end), renderOptions: { after: { contentText: describeCount(count, heat.total) } } };
    });
    this.levels.forEach((colour, index) => {
      editor.setDecorations(colour, marks.filter(({ level }) => level === index).map(({ range }) => range));
    });
    editor.setDecorations(this.count, marks.map(({ range, renderOptions }) => ({ range, renderOptions })));
  }

  /** The scroll bar shows the whole text, so it is painted once, and not at each scroll. */
  private paintRuler(editor: TextEditor, heat: Heat | undefined): void {
    this.inRuler.set(editor, heat);
    this.rulers.forEach((ruler, index) => {
      const lines = heat ? [...heat.counts].filter(([, count]) => levelOf(count, heat) === index + 1) : [];
      editor.setDecorations(ruler, lines.map(([line]) => new Range(line, 0, line, 0)));
    });
  }

  dispose(): void {
    Disposable.from(...this.levels, ...this.rulers, this.count).dispose();
  }
}

function levelOf(count: number, heat: Heat): number {
  return LEVELS.findLastIndex(({ from }) => count >= from * heat.hottest);
}
