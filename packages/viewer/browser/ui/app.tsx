import { useEffect, useRef } from "preact/hooks";
import type { Choice, Item, Overview, Scene } from "../protocol.ts";
import { visible } from "../text.ts";
import { useAddress } from "./address.ts";
import { Canvas } from "./canvas.tsx";
import { useAnswer } from "./client.ts";
import { Details, Gaps } from "./details.tsx";
import { isShortcut } from "./keys.ts";
import { SearchBox } from "./search-box.tsx";
import { TestBar } from "./tests.tsx";
import { GAPS, Toolbar } from "./toolbar.tsx";
import { Help, Welcome } from "./welcome.tsx";

interface Props {
  readonly title: string;
  readonly start: string;
  readonly overview: Overview;
}

const focus = (id: string) => document.getElementById(id)?.focus();

/** A function stands for its arrow or box if it is folded, and else for its first state. */
function selectedItem({ nodes, links }: Scene, id: string): Item {
  return (
    [...nodes, ...links].find((item) => item.id === id) ??
    links.find(({ fold }) => fold?.id === id) ??
    nodes.find(({ owner }) => owner?.id === id) ??
    nodes[0]
  );
}

export function App({ title, start, overview }: Props) {
  const navigation = useAddress(start);
  const { view, selected, show } = navigation;
  const { value: scene, asked, error, isBusy } = useAnswer("scene", view.of ? view : undefined);
  const { value: test } = useAnswer("test", view.test || undefined);
  const help = useRef<HTMLDialogElement>(null);
  const wantsCanvas = useRef(false);
  const item = scene && selectedItem(scene, selected);

  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      if (isShortcut(event) || (event.target instanceof HTMLInputElement && event.target.type === "text")) return;
      if (event.key === "/") focus("of");
      else if (event.key === "?") help.current?.showModal();
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", onKeyDown);
    if (!view.of) focus("of");
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  useEffect(() => {
    // Unless the user has gone on to something else meanwhile.
    if (wantsCanvas.current && document.activeElement === document.body) focus(scene ? "canvas" : "of");
    wantsCanvas.current = false;
  }, [scene, error]);
  const choose = (of: string, to: string, choice?: Choice) => {
    wantsCanvas.current = true;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    focus("canvas");
    show(of, of && to, choice);
  };

  return (
    <>
      <header>
        <button type="button" class="brand" title="The opening screen" onClick={() => show("")}>
          <b>dtg</b> <span>{visible(title)}</span>
        </button>
        <SearchBox
          id="of"
          label="Trace"
          placeholder="a name or a selector"
          value={view.of}
          onChoose={(of) => choose(of, "")}
        />
        {view.of && (
          <SearchBox
            id="to"
            label="Flow to"
            placeholder="does it reach…?"
            value={view.to}
            onChoose={(to) => choose(view.of, to)}
          />
        )}
        <button type="button" class="ask" aria-label="Help" onClick={() => help.current?.showModal()}>
          ?
        </button>
      </header>
      {overview.tests && <TestBar tests={overview.tests} test={test} navigation={navigation} />}
      <main aria-busy={isBusy}>
        {view.of ? (
          <Toolbar scene={scene} isBusy={isBusy} navigation={navigation} />
        ) : (
          <Welcome
            title={title}
            overview={overview}
            show={(of) => choose(of, "")}
            showFailure={({ id, start }) => choose(start, "", { test: id, onlyFailing: false })}
          />
        )}
        {view.of && error && (
          <p class="notice" role="alert">
            {visible(error)}
          </p>
        )}
        {view.of && scene && asked && item && (
          <>
            {scene.notes.length > 0 && <p class="notes">{scene.notes.join(" ")}</p>}
            <Canvas scene={scene} view={asked} item={item} navigation={navigation} />
            {selected === GAPS && scene.gaps.length > 0 ? (
              <Gaps key={JSON.stringify(asked)} scene={scene} choice={view} />
            ) : (
              <Details key={item.id} item={item} scene={scene} navigation={navigation} />
            )}
          </>
        )}
      </main>
      <dialog ref={help} aria-label="Help">
        <Help overview={overview} />
        <button type="button" onClick={() => help.current?.close()}>
          Close
        </button>
      </dialog>
    </>
  );
}
