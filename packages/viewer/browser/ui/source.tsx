import type { Location } from "@dtg/core";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Choice } from "../protocol.ts";
import { visible } from "../text.ts";
import { useAnswer } from "./client.ts";

/** On each side of the span's first line. */
const LINES_AROUND = 150;
/** Generated code can have lines of megabytes. */
const COLUMNS_AROUND = 1000;

interface LineProps {
  readonly text: string;
  readonly number: number;
  readonly span: Location;
  readonly hasRun: boolean;
}

function Line({ text, number, span, hasRun }: LineProps) {
  const isMarked = number >= span.line && number <= span.endLine;
  const start = !isMarked ? 0 : number === span.line ? span.column : Math.max(text.search(/\S/), 0);
  const end = !isMarked ? 0 : Math.min(number === span.endLine ? span.endColumn : text.length, start + COLUMNS_AROUND);
  return (
    <div class={`row ${isMarked ? "marked" : ""} ${hasRun ? "ran" : ""}`} data-line={number}>
      {start > COLUMNS_AROUND && "…"}
      {visible(text.slice(Math.max(start - COLUMNS_AROUND, 0), start))}
      {isMarked && <mark>{visible(text.slice(start, end))}</mark>}
      {visible(text.slice(end, end + COLUMNS_AROUND))}
      {text.length > end + COLUMNS_AROUND && "…"}
    </div>
  );
}

export function Source({ location, choice }: { readonly location: Location; readonly choice: Choice }) {
  const { test, onlyFailing } = choice;
  const runs = useAnswer("ran", test || onlyFailing ? { test, onlyFailing, file: location.file } : undefined);
  const ran = new Set(runs.isBusy ? [] : runs.value);
  const { value: lines, asked } = useAnswer("lines", location.file);
  const scroller = useRef<HTMLDivElement>(null);
  const shown = asked === location.file ? lines : undefined;
  useLayoutEffect(() => {
    const [box, mark] = [scroller.current, scroller.current?.querySelector("mark")];
    if (!box || !mark) return;
    const isBeyond = mark.offsetLeft + Math.min(mark.offsetWidth, box.clientWidth / 2) > box.clientWidth;
    const row = mark.parentElement ?? mark;
    const rowsAbove = Math.floor(box.clientHeight / row.offsetHeight / 2.5);
    box.scrollTo(isBeyond ? mark.offsetLeft - box.clientWidth / 3 : 0, row.offsetTop - rowsAbove * row.offsetHeight);
  }, [shown, JSON.stringify(location)]);
  const first = Math.max(location.line - LINES_AROUND, 1);
  return (
    <section class="source" aria-label="Source">
      <h3>{visible(`${location.file}:${location.line}`)}</h3>
      <div class="code" ref={scroller}>
        {shown?.length === 0 && <p>The page does not hold the source of this file.</p>}
        {shown?.slice(first - 1, location.line + LINES_AROUND).map((text, index) => (
          <Line
            key={first + index}
            text={text}
            number={first + index}
            span={location}
            hasRun={ran.has(first + index)}
          />
        ))}
      </div>
    </section>
  );
}
