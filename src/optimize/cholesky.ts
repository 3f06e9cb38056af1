/** A lower triangle by rows. Times its transpose, it is the matrix that it was made of. */
export type Factor = Float64Array[];

/** The Cholesky factor of a symmetric, positive definite matrix. `entry` is asked only for columns up to the row. */
export function cholesky(size: number, entry: (row: number, column: number) => number): Factor {
  const factor: Factor = [];
  for (let index = 0; index < size; index++) {
    const row = new Float64Array(index + 1);
    for (let other = 0; other < index; other++)
      row[other] = (entry(index, other) - dot(row, factor[other], other)) / factor[other][other];
    row[index] = Math.sqrt(entry(index, index) - dot(row, row, index));
    factor.push(row);
  }
  return factor;
}

/** A draw from the standard normal distribution. */
export const normal = (random: () => number): number =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

export function dot(a: ArrayLike<number>, b: ArrayLike<number>, length = a.length): number {
  let sum = 0;
  for (let at = 0; at < length; at++) sum += a[at] * b[at];
  return sum;
}

/** Solves L x = b for a lower triangle L. */
export function forward(factor: Factor, b: ArrayLike<number>): Float64Array {
  const x = new Float64Array(b);
  for (let at = 0; at < x.length; at++) x[at] = (x[at] - dot(factor[at], x, at)) / factor[at][at];
  return x;
}

/** Solves the same for L transposed, in place. */
function backward(factor: Factor, x: Float64Array): Float64Array {
  for (let at = x.length - 1; at >= 0; at--) {
    x[at] /= factor[at][at];
    for (let before = 0; before < at; before++) x[before] -= factor[at][before] * x[at];
  }
  return x;
}

/** Solves M x = b, for the matrix M that the factor was made of. */
export const solve = (factor: Factor, b: ArrayLike<number>): Float64Array => backward(factor, forward(factor, b));

/** A draw from the normal distribution around zero whose precision matrix has this factor. */
export function drawErrors(factor: Factor, random: () => number): Float64Array {
  const draws = Float64Array.from(factor, () => normal(random));
  return backward(factor, draws);
}
