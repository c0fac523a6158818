import type { VNode } from "preact";
import { Field, IconButton } from "../app/controls.tsx";
import { listing } from "../engine/listing.ts";
import { MOST_WORKERS, type Outline, type Part } from "../engine/protocol.ts";
import { Conditions } from "./Conditions.tsx";
import { edit, edited, entriesOf, setEntries, twin, twinName } from "./editing.ts";
import { workers } from "./solving.ts";

const OPTIONS = { Variations: "Variations", Try: "Tries", SetPlay: "Set play", Duplex: "Duplex" };
const CREDITS: [Part, string][] = [
  ["authors", "Author"],
  ["origins", "Source"],
  ["titles", "Title"],
];
const LONGEST_SIDE = 16;

/** All of a problem but its units. */
export function Form({ outline }: { outline: Outline }): VNode {
  const { width, height } = outline.drawing.panels[0];
  const stipulation = entriesOf(outline, "stipulation").at(-1) ?? "";
  return (
    <section class="form" aria-label="Problem">
      <div class="row apart">
        <label class="stacked">
          Stipulation
          <Field
            class="stipulation"
            label="Stipulation"
            list="stipulations"
            value={stipulation}
            isLive
            onText={(text) => text.trim() && setEntries("stipulation", [text])}
          />
        </label>
        <datalist id="stipulations">
          {listing.value.stipulations.map(({ name, description }) => (
            <option key={name} value={name} label={description} />
          ))}
        </datalist>
        <label class="stacked">
          Files
          <Count
            value={width}
            most={LONGEST_SIDE}
            onCount={(count) => edit({ edit: "resize", width: count, height })}
          />
        </label>
        <label class="stacked">
          Ranks
          <Count
            value={height}
            most={LONGEST_SIDE}
            onCount={(count) => edit({ edit: "resize", width, height: count })}
          />
        </label>
      </div>
      <div class="row" role="group" aria-label="Options">
        {Object.entries(OPTIONS).map(([keyword, name]) => (
          <label key={keyword} class="check">
            <input
              type="checkbox"
              checked={outline.parts.options.some((option) => option.keyword === keyword)}
              onChange={(event) => edit({ edit: "option", keyword, on: event.currentTarget.checked })}
            />
            {name}
          </label>
        ))}
      </div>
      <Conditions outline={outline} />
      <Twins outline={outline} />
      <details>
        <summary>Author, source and workers</summary>
        {CREDITS.map(([part, label]) => {
          const [first = "", ...rest] = entriesOf(outline, part);
          return (
            <label key={part} class="stacked">
              {label}
              <Field
                label={label}
                value={first}
                isLive={rest.length === 0}
                onText={(text) => setEntries(part, [text, ...rest])}
              />
            </label>
          );
        })}
        <label class="stacked">
          Workers for a long problem
          <Count value={workers.value} most={MOST_WORKERS} onCount={(count) => (workers.value = count)} />
        </label>
      </details>
    </section>
  );
}

export function Count({
  value,
  least = 1,
  most,
  onCount,
}: {
  value: number;
  least?: number;
  most: number;
  onCount: (count: number) => void;
}): VNode {
  return (
    <select value={value} onChange={(event) => onCount(Number(event.currentTarget.value))}>
      {Array.from({ length: most - least + 1 }, (_, at) => (
        <option key={at} value={least + at}>
          {least + at}
        </option>
      ))}
    </select>
  );
}

function Twins({ outline }: { outline: Outline }): VNode {
  const entries = entriesOf(outline, "twins");
  const set = (changed: string[], shown: number | null): void => {
    setEntries("twins", changed);
    // Until then, an outline of the old text would find no such twin.
    void edited().then(() => (twin.value = shown));
  };
  return (
    <fieldset>
      <legend>Twins</legend>
      {entries.map((text, at) => (
        <div class="row entry" key={at}>
          <b>{twinName(outline, at)}</b>
          <Field
            label={`Twin ${twinName(outline, at)}`}
            placeholder="Change the board, or type: move a1 b2"
            value={text}
            onText={(typed) => set(entries.with(at, typed), at)}
          />
          <IconButton
            icon="close"
            label={`Remove twin ${twinName(outline, at)}`}
            onClick={() => set(entries.toSpliced(at, 1), null)}
          />
        </div>
      ))}
      <button type="button" onClick={() => set([...entries, ""], entries.length)}>
        Add a twin
      </button>
    </fieldset>
  );
}
