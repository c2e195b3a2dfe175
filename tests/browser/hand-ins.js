// A task on the loan, and any number of different hand-ins for it.
import { readFileSync } from "node:fs";

const loan = JSON.parse(readFileSync("static/examples/loan.json", "utf8"));
const task = { preset: "build_the_hierarchy", hide: ["world", "extras", "examples"], lock: ["settings"], rubric: { score: 80, written: 20 } };

/** The author's copy. */
export const homework = { ...loan, title: "Homework", task: { ...task, draft: true } };

const inputsOf = (node) => node.children?.flatMap(inputsOf) ?? [node.name];

/** A student's work: the true hierarchy, less the inputs that the bits of `lost` stand for. */
export function drawn(lost, work) {
  const gone = inputsOf(loan.target).filter((_, bit) => lost >> bit & 1);
  const draw = ({ name, children }) => ({ name, children: children?.filter((child) => !gone.includes(child.name)).map(draw) });
  const variants = [{ name: "intact" }, { name: "my drawing", hierarchy: draw(loan.target) }];
  return { ...homework, task, work, variants, view: { variant: 1 } };
}

export const pile = (count) => Array.from({ length: count }, (_, at) =>
  drawn(at, { name: `Student ${at + 1}`, answer: "I grouped the inputs that seemed to belong together, and kept whatever lowered the curve." }));
