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
        values.flatMap(within).some((value) => value.kind === "call" && refusers.has(value.name)) ||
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
  const refusers = refusersIn(all.filter((declaration) => declaration.kind === "routine"));
  const refuses = (value: Expression) => value.kind === "call" && refusers.has(value.name);

  function rewrite({ body, result }: Routine): Statement[] {
    const taken = new Set(statementsIn(body).flatMap((statement) => ("name" in statement ? statement.name : [])));
    const rewriteBlock = (block: Statement[]) =>
      block.flatMap((statement) => rewriteStatement(statement, false).flat());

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
      const drawOut = (value: Expression, isConditional: boolean, stays = false): Expression => {
        const guards =
          value.kind === "choice" || ("name" in value && ["&&", "||", "mapGetLazily"].includes(value.name));
        const inner = {
          ...value,
          parts: value.parts.map((part, at) => drawOut(part, isConditional || (guards && at > 0))),
        };
        if (value.kind !== "call" || !refuses(value) || stays) return inner;
        if (isConditional)
          notPlain(
            `"${value.name}" may refuse, so call it where it always runs: not after &&, ||, ?? or ?, nor as a loop's test.`,
          );
        let name = `${value.name}Result`;
        for (let count = 2; taken.size === taken.add(name).size; count++) name = `${value.name}Result${count}`;
        steps.push(
          { ...plain, kind: "declare", name, type: value.type, annotated: false, values: [inner] },
          ...(caught ? [] : [look]),
        );
        return local(name, value.type);
      };
      const last = statement.values.length - 1;
      const isWhole = !caught && ["declare", "assign", "do", "return"].includes(statement.kind);
      const values = statement.values.map((value, at) =>
        drawOut(value, statement.kind === "while", isWhole && at === last),
      );
      const rewritten =
        statement.kind === "refuse"
          ? [assign(values[0]), leave]
          : [
              { ...statement, notes: [], values, blocks: statement.blocks.map(rewriteBlock) },
              ...(values.some(refuses) && statement.kind !== "return" ? [look] : []),
            ];
      const [first] = [...steps, ...rewritten];
      first.notes = statement.notes;
      return [steps, rewritten];
    }
    return rewriteBlock(body);
  }

  for (const declaration of all) {
    const used =
      declaration.kind === "constant"
        ? within(declaration.value)
        : declaration.kind === "routine"
          ? expressionsIn(declaration.body)
          : [];
    const held = used.find(
      (value) =>
        (value.kind === "function" && refusers.has(value.name)) || (declaration.kind === "constant" && refuses(value)),
    );
    if (held)
      throw new NotPlain(
        `${declaration.place}: a function that may refuse can only be called, and not for a constant.`,
      );
  }
  return new Map(
    all.map((declaration) => [
      declaration.name,
      declaration.kind === "routine" ? { ...declaration, body: rewrite(declaration) } : declaration,
    ]),
  );
}
