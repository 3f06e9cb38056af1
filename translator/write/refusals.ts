import {
  type Expression,
  expressionsIn,
  literal,
  local,
  NotPlain,
  type Program,
  type Routine,
  STRING,
  type Statement,
  statementsIn,
  type Type,
  within,
} from "../program.ts";

// GDScript has no exceptions. There a function that refuses leaves its message in a variable, and each caller looks.

const REFUSAL = local("refusal", STRING);
const NO_TEXT = literal("", STRING);

/** The functions that may refuse, themselves or by way of one that they call. */
function refusersIn(routines: Routine[]): Set<string> {
  const refusers = new Set<string>();
  const mayRefuse = (block: Statement[]): boolean =>
    block.some(
      ({ kind, values, blocks }) =>
        kind === "refuse" ||
        values.flatMap(within).some((own) => own.kind === "call" && refusers.has(own.name)) ||
        blocks.slice(kind === "try" ? 1 : 0).some(mayRefuse),
    );
  for (let before = -1; before < refusers.size; ) {
    before = refusers.size;
    for (const { name, body } of routines) if (mayRefuse(body)) refusers.add(name);
  }
  return refusers;
}

/** The same program with no `refuse` and no `try`. `emptyOf` is what a function gives when it refuses. */
export function withoutExceptions(program: Program, emptyOf: (type: Type) => Expression): Program {
  const all = [...program.values()];
  const refusers = refusersIn(all.filter((own) => own.kind === "routine"));
  const refuses = (own: Expression) => own.kind === "call" && refusers.has(own.name);

  function rewrite({ body, result }: Routine): Statement[] {
    const taken = new Set(statementsIn(body).flatMap((own) => ("name" in own ? own.name : [])));
    const rewriteBlock = (block: Statement[]) => block.flatMap((own) => rewriteStatement(own, false).flat());

    /** The steps that lead up to a statement, with a look after each that may refuse. `caught` leaves out the last look. */
    function rewriteStatement(statement: Statement, caught: boolean): Statement[][] {
      const plain = { notes: [], place: statement.place, values: [], blocks: [] };
      const assign = (value: Expression): Statement => ({
        ...plain,
        kind: "assign",
        operator: "=",
        values: [REFUSAL, value],
      });
      const leave: Statement = { ...plain, kind: "return", values: result.kind === "void" ? [] : [emptyOf(result)] };
      const look: Statement = { ...plain, kind: "if", values: [REFUSAL], blocks: [[leave], []] };
      const notPlain = (why: string): never => {
        throw new NotPlain(`${statement.place}: ${why}`);
      };
      if (statement.kind === "try") {
        const [steps, [rest]] = rewriteStatement(statement.blocks[0][0], true);
        if (steps.length !== 1) notPlain("a try holds just one call that may refuse.");
        const message: Statement = {
          ...plain,
          kind: "declare",
          name: statement.name,
          type: STRING,
          annotated: false,
          values: [REFUSAL],
        };
        const handler = [message, assign(NO_TEXT), ...rewriteBlock(statement.blocks[1])];
        return [
          [
            { ...steps[0], notes: statement.notes },
            { ...look, blocks: [handler, [rest]] },
          ],
        ];
      }

      const steps: Statement[] = [];
      const drawOut = (own: Expression, isConditional: boolean, stays = false): Expression => {
        const guards = own.kind === "choice" || ("name" in own && ["&&", "||", "mapGetLazily"].includes(own.name));
        const inner = {
          ...own,
          parts: own.parts.map((part, at) => drawOut(part, isConditional || (guards && at > 0))),
        };
        if (own.kind !== "call" || !refuses(own) || stays) return inner;
        if (isConditional)
          notPlain(
            `"${own.name}" may refuse, so call it where it always runs: not after &&, ||, ?? or ?, nor as a loop's test.`,
          );
        let name = `${own.name}Result`;
        for (let count = 2; taken.size === taken.add(name).size; count++) name = `${own.name}Result${count}`;
        steps.push(
          { ...plain, kind: "declare", name, type: own.type, annotated: false, values: [inner] },
          ...(caught ? [] : [look]),
        );
        return local(name, own.type);
      };
      const last = statement.values.length - 1;
      const isWhole = !caught && ["declare", "assign", "do", "return"].includes(statement.kind);
      const values = statement.values.map((own, at) =>
        drawOut(own, statement.kind === "while", isWhole && at === last),
      );
      const own =
        statement.kind === "refuse"
          ? [assign(values[0]), leave]
          : [
              { ...statement, notes: [], values, blocks: statement.blocks.map(rewriteBlock) },
              ...(values.some(refuses) && statement.kind !== "return" ? [look] : []),
            ];
      const [first] = [...steps, ...own];
      first.notes = statement.notes;
      return [steps, own];
    }
    return rewriteBlock(body);
  }

  for (const own of all) {
    const used = own.kind === "constant" ? within(own.value) : own.kind === "routine" ? expressionsIn(own.body) : [];
    const held = used.find(
      (value) => (value.kind === "function" && refusers.has(value.name)) || (own.kind === "constant" && refuses(value)),
    );
    if (held)
      throw new NotPlain(`${own.place}: a function that may refuse can only be called, and not for a constant.`);
  }
  return new Map(all.map((own) => [own.name, own.kind === "routine" ? { ...own, body: rewrite(own) } : own]));
}
