import { shuffled, type Random } from "@/lib/stats/random";
import { clamp, sum } from "@/lib/stats/sample";
import { isPreferred, preferencePairs } from "../replay/oracle";
import { MIN_TASKS, type Vector } from "./features";

/** One example as numbers. */
export interface Row extends Vector {
  /** Rows of one task share it. */
  task: number;
  /** The classes that its block offers. `label` and `utilities` refer to positions here. */
  classes: readonly number[];
  label: number;
  utilities: readonly number[];
}

export interface Shape {
  columns: number;
  classes: number;
}

/** A weight for each column and class at `column * classes + class`, and after the last column the biases. */
export type Coefficients = Float32Array;

/** A row's loss, and its gradient with respect to the row's scores. */
export interface Loss {
  value(row: Row, scores: Float64Array): number;
  gradient(row: Row, scores: Float64Array, into: Float64Array): void;
}

/** From trusting a few dozen tasks to choosing one interface for them all. */
const RIDGES = [64, 16, 4, 1];
const STEP = 0.3;
const BIAS_STEP = 0.5;
/** About how many rows one fit visits, so that time grows no faster than the data. */
const UPDATES = 15_000;
const MAX_EPOCHS = 20;
const TRIAL_FOLDS = 3;
/** Enough held-out rows to tell one penalty from another. */
const TRIAL_ROWS = 500;

export function score(weights: Coefficients, shape: Shape, row: Row, scores: Float64Array): void {
  const { columns, values, classes } = row;
  for (let choice = 0; choice < classes.length; choice++) {
    const offset = classes[choice]!;
    let total = weights[shape.columns * shape.classes + offset]!;
    for (let at = 0; at < columns.length; at++) total += weights[columns[at]! * shape.classes + offset]! * values[at]!;
    scores[choice] = total;
  }
}

/** Writes e to the power of each score less the highest, and gives that score and the sum. */
function exponentials(count: number, scores: Float64Array, into: Float64Array): { highest: number; total: number } {
  let [highest, total] = [-Infinity, 0];
  for (let choice = 0; choice < count; choice++) highest = Math.max(highest, scores[choice]!);
  for (let choice = 0; choice < count; choice++) total += into[choice] = Math.exp(scores[choice]! - highest);
  return { highest, total };
}

export const crossEntropy: Loss = {
  value({ classes, label }, scores) {
    const { highest, total } = exponentials(classes.length, scores, new Float64Array(classes.length));
    return highest + Math.log(total) - scores[label]!;
  },
  gradient({ classes, label }, scores, into) {
    const { total } = exponentials(classes.length, scores, into);
    for (let choice = 0; choice < classes.length; choice++) {
      into[choice] = into[choice]! / total - Number(choice === label);
    }
  },
};

/** The pairs of a row all come from one run of each interface, so they are not that many separate observations. */
const pairWeight = ({ classes }: Row): number => 2 / classes.length;

/**
 * DPO's loss is −log σ(β·[log π/π_ref (chosen) − log π/π_ref (rejected)]). Both softmaxes' normalisers cancel in that
 * difference, so with logits of reference + r/β it is −log σ(r_chosen − r_rejected), and the scores here are r.
 */
export function preferenceLoss(margin: number): Loss {
  return {
    value: (row, scores) =>
      sum(
        preferencePairs(row.utilities, margin).map(
          ([chosen, rejected]) => pairWeight(row) * Math.log1p(Math.exp(scores[rejected]! - scores[chosen]!)),
        ),
      ),
    // A fit comes here for every row of every epoch, where listing the pairs would take longer than using them.
    gradient(row, scores, into) {
      const [{ utilities }, weight] = [row, pairWeight(row)];
      into.fill(0);
      for (let chosen = 0; chosen < utilities.length; chosen++) {
        const utility = utilities[chosen]!;
        for (let rejected = 0; rejected < utilities.length; rejected++) {
          if (!isPreferred(utility - utilities[rejected]!, margin)) continue;
          const pull = weight / (1 + 1 / Math.exp(scores[rejected]! - scores[chosen]!));
          into[chosen]! -= pull;
          into[rejected]! += pull;
        }
      }
    },
  };
}

/**
 * Each column's share of the ridge penalty for one of its rows, or 0 for a column that is left out. Rows of one task
 * in several blocks are alike, so the penalty grows with the root of how often a column's tasks recur.
 */
function penalties(rows: readonly Row[], shape: Shape): Float32Array {
  const [rowCounts, taskCounts] = [new Int32Array(shape.columns), new Int32Array(shape.columns)];
  const lastTask = new Int32Array(shape.columns).fill(-1);
  for (const { columns, task } of rows.toSorted((left, right) => left.task - right.task)) {
    for (const column of columns) {
      rowCounts[column]!++;
      if (lastTask[column] !== task) taskCounts[column]!++;
      lastTask[column] = task;
    }
  }
  // A feature of every row says nothing that the bias does not.
  return Float32Array.from(rowCounts, (count, column) =>
    taskCounts[column]! < MIN_TASKS || count === rows.length ? 0 : 1 / Math.sqrt(count * taskCounts[column]!),
  );
}

interface Problem {
  rows: readonly Row[];
  shape: Shape;
  penalty: Float32Array;
  loss: Loss;
  random: Random;
}

/** Minimises a convex loss plus the ridge penalty by AdaGrad, from zero. The biases are not penalised. */
function descend({ rows, shape, penalty, loss, random }: Problem, strength: number, epochs: number): Coefficients {
  const weights = new Float32Array((shape.columns + 1) * shape.classes);
  const squares = new Float32Array(shape.columns + 1).fill(1);
  const [scores, gradient] = [new Float64Array(shape.classes), new Float64Array(shape.classes)];
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const row of shuffled(random, rows)) {
      const { columns, values, classes } = row;
      score(weights, shape, row, scores);
      loss.gradient(row, scores, gradient);
      let size = 0;
      for (let choice = 0; choice < classes.length; choice++) size += gradient[choice]! ** 2;
      for (let at = 0; at <= columns.length; at++) {
        const isBias = at === columns.length;
        const column = isBias ? shape.columns : columns[at]!;
        const ridge = isBias ? 0 : strength * penalty[column]!;
        if (!isBias && ridge === 0) continue;
        const value = isBias ? 1 : values[at]!;
        // One step size for all of a column's classes, so that none is favoured for being rare.
        const step = (isBias ? BIAS_STEP : STEP) / Math.sqrt((squares[column]! += size * value * value));
        const shrink = 1 / (1 + step * ridge);
        for (let choice = 0; choice < classes.length; choice++) {
          const index = column * shape.classes + classes[choice]!;
          weights[index] = (weights[index]! - step * gradient[choice]! * value) * shrink;
        }
      }
    }
  }
  return weights;
}

function totalLoss(weights: Coefficients, shape: Shape, rows: readonly Row[], loss: Loss): number {
  const scores = new Float64Array(shape.classes);
  return rows.reduce((total, row) => {
    score(weights, shape, row, scores);
    return total + loss.value(row, scores);
  }, 0);
}

/**
 * No one penalty suits both a clear signal in few tasks and plain noise, so it is chosen on tasks held out of `rows`.
 * The tasks that the fitted policy will be scored on play no part.
 */
export function fit(rows: readonly Row[], shape: Shape, loss: Loss, random: Random): Coefficients {
  const tasks = shuffled(random, [...new Set(rows.map((row) => row.task))]);
  const folds = new Map(tasks.map((task, at) => [task, at % TRIAL_FOLDS]));
  const problemOf = (own: readonly Row[]): Problem => ({
    rows: own,
    shape,
    penalty: penalties(own, shape),
    loss,
    random,
  });
  const trials = Array.from(
    { length: clamp(Math.ceil((TRIAL_FOLDS * TRIAL_ROWS) / rows.length), 1, TRIAL_FOLDS) },
    (_, fold) => ({
      problem: problemOf(rows.filter((row) => folds.get(row.task) !== fold)),
      held: rows.filter((row) => folds.get(row.task) === fold),
    }),
  );
  const epochs = clamp(Math.round(UPDATES / rows.length), 1, MAX_EPOCHS);
  let best = { strength: RIDGES[0]!, loss: Infinity };
  for (const strength of RIDGES) {
    const held = sum(
      trials.map((trial) => totalLoss(descend(trial.problem, strength, epochs), shape, trial.held, loss)),
    );
    if (held >= best.loss) break;
    best = { strength, loss: held };
  }
  return descend(problemOf(rows), best.strength, epochs);
}
