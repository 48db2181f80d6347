import { render } from "preact";
import { App } from "./app.tsx";
import { ask } from "./client.ts";
import { registerLanguages } from "./language.tsx";

const root = document.getElementById("app") ?? document.body;
const { title = "", start = "" } = root.dataset;
const pieces = [...document.querySelectorAll('script[type="application/gzip"]')].map((piece) => {
  piece.remove();
  return piece.textContent ?? "";
});

root.replaceChildren();
render(<p class="notice">Opening the graph…</p>, root);
ask("open", pieces).then(
  (overview) => {
    registerLanguages(Object.keys(overview.stats.languages));
    render(<App title={title} start={start} overview={overview} />, root);
  },
  ({ message }: Error) =>
    render(
      <p class="notice" role="alert">
        {message}
      </p>,
      root,
    ),
);
