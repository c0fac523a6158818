import { redo, undo } from "@codemirror/commands";
import { computed, effect, signal, untracked } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { FaultLine } from "../app/controls.tsx";
import { entitle, works, type Work } from "../app/work.ts";
import { Legend } from "../board/figures.tsx";
import { useAnswer } from "../engine/useAnswer.ts";
import { Diagram } from "./Diagram.tsx";
import { tool, twin } from "./editing.ts";
import { Form } from "./Form.tsx";
import { moment, stepBy } from "./moment.ts";
import { Palette } from "./Palette.tsx";
import { Results } from "./Results.tsx";
import { forgetSolution, playable, solve } from "./solving.ts";
import { forgetStudy, study } from "./studying.ts";
import { editor, markFaults, scrollToLine } from "./text.ts";
import { Toolbar } from "./Toolbar.tsx";

/** On a narrow screen, one of these at a time stands by the board. */
const TABS = ["Units", "Problem", "Text", "Solution"] as const;
export const tab = signal<(typeof TABS)[number]>("Units");

export function solveAndShow(): void {
  tab.value = "Solution";
  void solve();
}

const shownProblem = computed(() => `${works.chess.value?.id} ${works.chess.value?.number}`);
effect(() => {
  void shownProblem.value;
  untracked(() => {
    forgetSolution();
    const { question, problem } = study.value ?? {};
    if (question !== "test-all" || problem?.text !== works.chess.value?.text) forgetStudy();
    [twin.value, tool.value] = [null, "move"];
  });
});

function onKeyDown(event: KeyboardEvent): void {
  const { key, shiftKey, altKey } = event;
  const isCommand = event.ctrlKey || event.metaKey;
  const isElsewhere = (event.target as HTMLElement).closest("input, select, textarea, dialog, .cm-editor");
  if (isCommand && key === "Enter") solveAndShow();
  else if (isElsewhere || event.defaultPrevented || altKey) return;
  else if (isCommand && key.toLowerCase() === "z") (shiftKey ? redo : undo)(editor);
  else if (key === "Escape") return void ([moment.value, tool.value] = [null, "move"]);
  else if (!isCommand && (key === "ArrowLeft" || key === "ArrowRight"))
    stepBy(key === "ArrowLeft" ? -1 : 1, playable.value);
  else return;
  event.preventDefault();
}

export function ChessView({ work }: { work: Work }): VNode {
  const {
    answer: outline,
    fault,
    isCurrent,
  } = useAnswer("outline", { text: work.text, number: work.number });
  const [errors, warnings] = fault ? [[fault], []] : [outline?.errors ?? [], outline?.warnings ?? []];
  const text = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    text.current!.append(editor.dom);
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  useEffect(() => void (moment.value = null), [work.text]);
  useEffect(() => outline && scrollToLine(outline.line), [outline?.number]);
  useEffect(() => {
    if (!isCurrent) return;
    markFaults(errors, warnings);
    if (!outline || fault) return;
    entitle("chess", outline.captions[outline.number]);
    const isEdited = works.chess.peek()?.text !== work.text;
    if (!isEdited && (twin.value ?? -1) >= outline.parts.twins.length) twin.value = null;
  }, [outline, fault]);

  return (
    <div class="chess" data-tab={tab.value}>
      <Toolbar work={work} outline={outline} onSolve={solveAndShow} />
      <div class="left">
        {outline ? (
          <Diagram outline={outline} />
        ) : (
          <div class="diagram waiting">{fault ? "" : "Loading the solver…"}</div>
        )}
        <div class="faults" role="status">
          {errors.map((it, at) => (
            <FaultLine key={at} fault={it} />
          ))}
          {warnings.slice(0, 2).map((it, at) => (
            <FaultLine key={`w${at}`} fault={{ cause: it.cause }} isWarning />
          ))}
        </div>
        {outline && <Palette outline={outline} />}
        {outline && <Legend drawing={outline.drawing} />}
      </div>
      <div class="tabs" role="group" aria-label="Parts of the page">
        {TABS.map((name) => (
          <button
            type="button"
            key={name}
            aria-pressed={name === tab.value}
            onClick={() => (tab.value = name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div class="middle">
        {outline && <Form outline={outline} />}
        <div class="text" ref={text} />
      </div>
      <Results work={work} isOfMany={(outline?.captions.length ?? 0) > 1} />
    </div>
  );
}
