import { useEffect, useRef, useState } from "preact/hooks";
import type { Match } from "../protocol.ts";
import { visible } from "../text.ts";
import { ask, useAnswer } from "./client.ts";
import { Tag } from "./language.tsx";
import { Outcome } from "./outcome.tsx";

interface Props {
  readonly id: string;
  readonly label: string;
  /** What is searched. Tests are listed before anything is typed. */
  readonly method?: "search" | "tests";
  readonly placeholder: string;
  readonly value: string;
  /** Given the empty string if the box was cleared. */
  onChoose(selector: string): void;
}

export function MatchText({ match: { name, detail, language, outcome } }: { readonly match: Omit<Match, "selector"> }) {
  const tag = language === null ? <span class="tag">ALL</span> : <Tag language={language} />;
  return (
    <>
      {outcome ? <Outcome outcome={outcome} /> : tag}
      <code>{visible(name)}</code>
      <small>{visible(detail)}</small>
    </>
  );
}

/** A combobox over names and selectors, or over tests. */
export function SearchBox({ id, label, method = "search", placeholder, value, onChoose }: Props) {
  const [typed, setTyped] = useState<string>();
  const [active, setActive] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  const [isBrowsing, setBrowsing] = useState(false);
  const sought = typed?.trim() ? typed : isBrowsing && typed === undefined ? "" : undefined;
  const { value: found, isBusy } = useAnswer(method, sought);
  const isOpen = sought !== undefined && found !== undefined;
  useEffect(() => {
    list.current?.children[active]?.scrollIntoView({ block: "nearest" });
  }, [active]);

  const browse = () => setBrowsing(method === "tests");
  const close = () => {
    setTyped(undefined);
    setBrowsing(false);
    setActive(0);
  };
  const choose = (selector: string) => {
    close();
    onChoose(selector);
  };
  const onKeyDown = async (event: KeyboardEvent) => {
    const count = found?.matches.length ?? 0;
    if (event.key === "Escape") close();
    else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      if (!isOpen) browse();
      else if (count > 0) setActive((active + (event.key === "ArrowDown" ? 1 : count - 1)) % count);
    } else if (event.key === "Enter" && (sought ?? typed) !== undefined && !event.isComposing) {
      // The list may still be that of an earlier keystroke.
      const matches = sought === undefined ? [] : (await ask(method, sought)).matches;
      choose(matches[active]?.selector ?? sought?.trim() ?? "");
    }
  };
  const onBlur = ({ currentTarget }: FocusEvent) => {
    // Only the window was left, perhaps to look a name up.
    if (document.activeElement === currentTarget) return;
    if (typed === "" && value !== "") choose("");
    else close();
  };
  return (
    <div class="search">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        role="combobox"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        placeholder={placeholder}
        aria-expanded={isOpen}
        aria-autocomplete="list"
        aria-controls={`${id}-matches`}
        aria-activedescendant={isOpen ? `${id}-match-${active}` : undefined}
        value={typed ?? value}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
          setActive(0);
        }}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onClick={browse}
        onBlur={onBlur}
        onKeyDown={onKeyDown}
      />
      {isOpen && (
        // biome-ignore lint/a11y/noStaticElementInteractions: a press on the scroll bar must leave the focus in the input
        <div class="matches" onMouseDown={(event) => event.preventDefault()}>
          <div id={`${id}-matches`} role="listbox" aria-label="Matches" aria-busy={isBusy} tabIndex={-1} ref={list}>
            {found.matches.map((match, index) => (
              <div
                key={index}
                id={`${id}-match-${index}`}
                class="match"
                role="option"
                tabIndex={-1}
                aria-selected={index === active}
                onMouseDown={({ button }) => button === 0 && choose(match.selector)}
              >
                <MatchText match={match} />
              </div>
            ))}
          </div>
          {found.advice && <p>{visible(found.advice)}</p>}
          {found.total > found.matches.length && (
            <p>
              {(found.total - found.matches.length).toLocaleString("en")} more. Add a word, such as the{" "}
              {method === "tests" ? "file" : "function"}'s name.
            </p>
          )}
        </div>
      )}
    </div>
  );
}
