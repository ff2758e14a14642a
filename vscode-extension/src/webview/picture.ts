/** From Graphviz text to an SVG element that the style sheet can theme, and from that to a file. */
import { instance } from "@viz-js/viz";

const SVG = "http://www.w3.org/2000/svg";
const PAINT = ["fill", "stroke", "stroke-width", "stroke-linecap", "font-family"];
const graphviz = instance();

export async function draw(dot: string): Promise<SVGSVGElement> {
  const svg = (await graphviz).renderSVGElement(dot);
  // These would show Graphviz's own names as tooltips.
  for (const title of svg.querySelectorAll("title")) title.remove();
  // A cell of a table has no class, but its id is "a_", a role, and a last part.
  for (const cell of svg.querySelectorAll('g[id^="a_"]')) {
    cell.id = cell.id.slice(2);
    cell.classList.add("cell", cell.id.replace(/-[^-]*$/, ""));
  }
  for (const caption of svg.querySelectorAll('[id^="caption-"]')) caption.classList.add("caption");
  return svg;
}

/** A file that needs no style sheet, in the colours that `svg` has on screen. */
export function standalone(svg: SVGSVGElement): string {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  copy.removeAttribute("style");
  for (const marked of copy.querySelectorAll(".current, .link")) marked.classList.remove("current", "link");
  const { width, height } = svg.viewBox.baseVal;
  copy.setAttribute("width", `${width}pt`);
  copy.setAttribute("height", `${height}pt`);
  document.body.append(copy);
  for (const shape of copy.querySelectorAll("polygon, polyline, path, text")) {
    const style = getComputedStyle(shape);
    for (const property of PAINT) shape.setAttribute(property, style.getPropertyValue(property));
  }
  copy.remove();
  const paper = document.createElementNS(SVG, "rect");
  paper.setAttribute("width", "100%");
  paper.setAttribute("height", "100%");
  paper.setAttribute("fill", getComputedStyle(document.body).backgroundColor);
  copy.prepend(paper);
  return `${new XMLSerializer().serializeToString(copy)}\n`;
}
