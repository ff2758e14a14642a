// Draws bands, marks and the stale notice, on the lines in sight only.
import { Disposable, Range, type TextEditor, ThemeColor, window } from "vscode";
import type { Heat } from "../run/profiles";
import { HeatPainter } from "./heat";

/** Neighbouring source lines get hues far apart. */
const HUES = [205, 40, 145, 320, 85, 260];
/** Lines painted beyond those in sight, so that scrolling shows no bare ones. */
const MARGIN = 80;
/** The notice goes after a line that leaves it room. */
const SHORT_LINE = 30;

export interface Picture {
  /** The source line whose colour a line takes. */
  bandOf(line: number): number | undefined;
  marks: ReadonlySet<number>;
  notice?: string;
  /** Takes the place of the bands, whose colours would muddle it. */
  heat: Heat | undefined;
}

export class Painter {
  private readonly heat = new HeatPainter();
  private readonly bands = HUES.map((hue) =>
    window.createTextEditorDecorationType({
      isWholeLine: true,
      light: { backgroundColor: `hsla(${hue}, 80%, 50%, 0.11)` },
      dark: { backgroundColor: `hsla(${hue}, 65%, 55%, 0.11)` },
    }),
  );
  private readonly mark = window.createTextEditorDecorationType({
    isWholeLine: true,
    borderStyle: "solid",
    borderWidth: "0 0 0 3px",
    borderColor: new ThemeColor("focusBorder"),
    // Grey, so that a marked line keeps the hue of its band.
    light: { backgroundColor: "rgba(0, 0, 0, 0.09)" },
    dark: { backgroundColor: "rgba(255, 255, 255, 0.1)" },
  });
  private readonly faded = window.createTextEditorDecorationType({ opacity: "0.55" });
  private readonly notice = window.createTextEditorDecorationType({
    after: {
      color: new ThemeColor("statusBarItem.warningForeground"),
      backgroundColor: new ThemeColor("statusBarItem.warningBackground"),
      fontWeight: "bold",
      margin: "0 0 0 2ch",
    },
  });

  paint(editor: TextEditor, { bandOf, marks, notice, heat }: Picture): void {
    const lines = linesInSight(editor, MARGIN);
    this.heat.paint(editor, lines, heat);
    const colours = heat ? [] : lines.map((line) => (bandOf(line) ?? NaN) % HUES.length);
    this.bands.forEach((band, colour) => {
      editor.setDecorations(band, lines.filter((_, index) => colours[index] === colour).map(startOf));
    });
    editor.setDecorations(this.mark, lines.filter((line) => marks.has(line)).map(startOf));
    editor.setDecorations(this.faded, notice ? lines.map((line) => editor.document.lineAt(line).range) : []);
    const renderOptions = { after: { contentText: `\u00a0${notice}\u00a0` } };
    editor.setDecorations(this.notice, notice ? [{ range: placeForNotice(editor), renderOptions }] : []);
  }

  dispose(): void {
    Disposable.from(...this.bands, this.heat, this.mark, this.faded, this.notice).dispose();
  }
}

export function startOf(line: number): Range {
  return new Range(line, 0, line, 0);
}

function linesInSight(editor: TextEditor, margin: number): number[] {
  const lines: number[] = [];
  let next = 0;
  for (const { start, end } of editor.visibleRanges) {
    const last = Math.min(end.line + margin, editor.document.lineCount - 1);
    for (next = Math.max(next, start.line - margin); next <= last; next++) lines.push(next);
  }
  return lines;
}

function placeForNotice(editor: TextEditor): Range {
  const top = linesInSight(editor, 0).map((line) => editor.document.lineAt(line));
  const { end } = (top.find((line) => line.text.length <= SHORT_LINE) ?? top[0] ?? editor.document.lineAt(0)).range;
  return new Range(end, end);
}
