// The steps of flat Monte Carlo and of MCTS, from the simulations that the engine ran.

import { say } from "../language.js";
import { moveName } from "../widgets/moves.js";
import { Lesson, inWords } from "./lesson.js";

/** @import { Child, Choice, Simulation } from "../messages.js" */
/** @import { Face, Figures, LessonStep, TreeNode } from "./lesson.js" */

/**
 * @param {Child} child
 * @returns {Partial<Face>}
 */
function faceOf({ wins, visits, proven }) {
  const note = proven ? say(`proven-${proven}`) : `${Math.round((100 * wins) / visits)}%`;
  return { state: "open", value: `${wins}/${visits}`, note };
}

/**
 * @param {Choice} choice
 * @returns {Figures} each child's upper confidence bound
 */
function boundsTable({ children, chosen, untried }) {
  const row = (/** @type {Child} */ { name, wins, visits, bonus, proven }) => {
    const terms = [wins / visits, bonus, wins / visits + bonus].map((term) => term.toFixed(2));
    return [
      moveName(name),
      `${wins}/${visits}`,
      ...(proven ? ["", "", say(`proven-${proven}`)] : terms),
    ];
  };
  const rows = children.map(row);
  if (untried > 0) rows.push([say("untried", untried), "0/0", "", "", "∞"]);
  const head = [say("move"), say("winsOfVisits"), say("mean"), say("bonus"), "UCB"];
  const index = children.findIndex(({ move }) => move === chosen.move);
  return { head, rows, chosen: index < 0 ? children.length : index };
}

/**
 * @param {Child[]} children
 * @param {string} move
 * @returns {Figures}
 */
function meansTable(children, move) {
  const rows = children.map(({ name, wins, visits }) => [
    moveName(name),
    `${wins}/${visits}`,
    (wins / visits).toFixed(2),
  ]);
  const head = [say("move"), say("winsOfVisits"), say("mean")];
  return { head, rows, chosen: children.findIndex((child) => child.move === move) };
}

class Narrator {
  lesson = new Lesson();
  root = this.lesson.add(null, { move: "", name: "" }, "round", { state: "open", value: "0" });
  /** @type {Map<string, Child>} the root's children, as they stand */
  tallies = new Map();
  #sides;

  /** @param {string[]} sides their names */
  constructor(sides) {
    this.#sides = sides;
  }

  /**
   * @param {TreeNode} parent
   * @param {Child} child
   * @returns {TreeNode}
   */
  #node(parent, { move, name }) {
    const known = parent.children.find((it) => it.move === move);
    return known ?? this.lesson.add(parent, { move, name: moveName(name) }, "round", {});
  }

  /**
   * @param {Simulation} simulation
   * @returns {string}
   */
  #result({ result }) {
    return result === "draw"
      ? say("aDraw")
      : say("aWinFor", this.#sides[result === "p1win" ? 0 : 1]);
  }

  /**
   * @param {string} move
   * @returns {() => Figures}
   */
  means(move) {
    const children = [...this.tallies.values()];
    return () => meansTable(children, move);
  }

  /**
   * @param {Simulation} simulation
   * @param {number} number
   */
  flat(simulation, number) {
    const [{ chosen }] = simulation.path;
    const [node, { rollout }] = [this.#node(this.root, chosen), simulation];
    this.tallies.set(chosen.move, chosen);
    const details = [
      number,
      inWords(node.name),
      rollout.length,
      this.#result(simulation),
      chosen.wins,
      chosen.visits,
    ];
    this.lesson.steps.push({
      node,
      sentence: say("flatGame", ...details),
      changes: [
        [node, faceOf(chosen)],
        [this.root, { value: String(number) }],
      ],
      rollout,
      figures: this.means(chosen.move),
    });
  }

  /**
   * @param {Simulation} simulation
   * @param {number} number
   */
  grown(simulation, number) {
    const { path, rollout } = simulation;
    const { steps } = this.lesson;
    /** @type {LessonStep["changes"]} */
    const backup = [[this.root, { value: String(number) }]];
    let node = this.root;
    for (const choice of path) {
      const parent = node;
      node = this.#node(parent, choice.chosen);
      backup.push([node, faceOf(choice.chosen)]);
      steps.push(...this.#descent(choice, parent, node));
    }
    const last = path[path.length - 1];
    const figures = () => boundsTable(last);
    if (last.chosen.visits > 1)
      steps.push({ node, phase: 1, sentence: say("addsNothing"), changes: [], figures });
    const sentence = say(
      rollout.length > 0 ? "rollsOut" : "isOver",
      rollout.length,
      this.#result(simulation),
    );
    steps.push({ node, phase: 2, sentence, changes: [], rollout, figures });
    this.tallies.set(path[0].chosen.move, path[0].chosen);
    const counted = say(
      simulation.result === "draw" ? "backsUpDraw" : "backsUp",
      this.#sides[simulation.result === "p1win" ? 0 : 1],
    );
    steps.push({
      node,
      phase: 3,
      sentence: counted,
      changes: backup,
      figures: this.means(path[0].chosen.move),
    });
  }

  /**
   * @param {Choice} choice
   * @param {TreeNode} parent
   * @param {TreeNode} node
   * @returns {LessonStep[]}
   */
  #descent(choice, parent, node) {
    const [side, figures] = [this.#sides[choice.turn - 1], () => boundsTable(choice)];
    const before = choice.children.find(({ move, visits }) => move === node.move && visits > 0);
    if (before) {
      const mean = before.wins / before.visits;
      const terms = [mean + before.bonus, mean, before.bonus].map((term) => term.toFixed(2));
      const isForced = choice.children.some(({ proven }) => proven);
      const sentence = say(
        isForced ? "selectsUnproven" : "selects",
        side,
        inWords(node.name),
        ...terms,
      );
      return [{ node, phase: 0, sentence, changes: [], figures }];
    }
    return [
      { node: parent, phase: 0, sentence: say("stopsHere", side), changes: [], figures },
      {
        node,
        phase: 1,
        sentence: say("expands", inWords(node.name)),
        changes: [[node, { state: "open", value: "0/0" }]],
        figures,
      },
    ];
  }
}

/**
 * @param {Simulation[]} simulations
 * @param {{ isFlat: boolean, best: { move: string, name: string }, isProven: boolean, sides: string[] }} search
 * @returns {Lesson}
 */
export function simulationLesson(simulations, { isFlat, best, isProven, sides }) {
  const narrator = new Narrator(sides);
  const { lesson, root } = narrator;
  lesson.phases = isFlat ? [] : [say("select"), say("expand"), say("rollout"), say("backup")];
  lesson.legend = say(isFlat ? "gamesLegend" : "boundsLegend");
  lesson.steps.push({ node: root, sentence: say(isFlat ? "beginFlat" : "beginTree"), changes: [] });
  simulations.forEach((simulation, index) =>
    isFlat ? narrator.flat(simulation, index + 1) : narrator.grown(simulation, index + 1),
  );
  const chosen = root.children.find(({ move }) => move === best.move);
  const merit = (/** @type {Child | undefined} */ it) =>
    it && (isFlat ? it.wins / it.visits : it.visits);
  const rivals = [...narrator.tallies.values()].filter(
    ({ move, proven }) => move !== best.move && !proven,
  );
  const own = merit(narrator.tallies.get(best.move)) ?? 0;
  const isClear = rivals.every((rival) => (merit(rival) ?? 0) < own);
  const phrase = isProven ? "endProven" : !isClear ? "endTied" : isFlat ? "endFlat" : "endTree";
  lesson.steps.push({
    node: root,
    sentence: say(phrase, simulations.length, inWords(moveName(best.name))),
    changes: chosen ? [[chosen, { isChosen: true }]] : [],
    figures: narrator.means(best.move),
  });
  return lesson;
}
