// The steps of flat Monte Carlo and of MCTS, from the simulations that the engine ran.

import { say } from "../language.js";
import { moveName } from "../widgets/moves.js";
import { allTerms, bare, boundsTable, meansTable } from "./figures.js";
import { Lesson, inWords } from "./lesson.js";

/** @import { Brief, Child, Choice, LegalMove, Result, Side, Simulation } from "../messages.js" */
/** @import { Blank, Face, LessonStep, Question, TreeNode } from "./lesson.js" */

/**
 * @typedef {object} Run
 * @property {string} algorithm
 * @property {Simulation[]} simulations
 * @property {Brief[]} briefs those after them
 * @property {number} asked how many there were to be
 * @property {number} weight the constant c
 * @property {LegalMove[]} moves the root's
 * @property {string} best the one that was chosen
 * @property {string[]} sides their names
 * @property {Map<string, number>} truths by move, its result with best play, where that is known
 */

/** A step skips this many brief simulations. */
const STRIDE = 100;
/** Scores that differ by less are a tie, as the engine gives a bonus to seven digits. */
const TIE = 1e-6;

/**
 * @param {Result} result
 * @param {Side} side
 * @returns {number} 1, 0.5 or 0
 */
function pointsFor(result, side) {
  return result === "draw" ? 0.5 : Number(result === `p${side}win`);
}

class Narrator {
  lesson = new Lesson();
  root = this.lesson.add(null, { move: "", name: "" }, "round", { state: "open", value: "0" });
  #run;
  #count = 0;
  /** @type {Map<TreeNode, { wins: number, results: number[] }>} for the side that moved there */
  #tallies = new Map();

  /** @param {Run} run */
  constructor(run) {
    this.#run = run;
  }

  /**
   * @param {TreeNode} parent
   * @param {string} move
   * @param {string} name
   * @returns {TreeNode}
   */
  #node(parent, move, name) {
    const known = parent.children.find((it) => it.move === move);
    if (known) return known;
    const node = this.lesson.add(parent, { move, name: moveName(name) }, "round", {});
    if (parent === this.root) {
      const place = (/** @type {TreeNode} */ it) =>
        this.#run.moves.findIndex((legal) => legal.move === it.move);
      parent.children.sort((a, b) => place(a) - place(b));
    }
    return node;
  }

  /**
   * @param {TreeNode} node
   * @returns {{ move: string, name: string, wins: number, visits: number }}
   */
  #counts(node) {
    const { wins = 0, results = [] } = this.#tallies.get(node) ?? {};
    return { move: node.move, name: node.name, wins, visits: results.length };
  }

  /**
   * Counts a game at a node.
   * @param {TreeNode} node
   * @param {number} points
   * @param {Child["proven"]} proven
   * @returns {Partial<Face>}
   */
  #credit(node, points, proven = null) {
    const tally = this.#tallies.get(node) ?? { wins: 0, results: [] };
    this.#tallies.set(node, tally);
    const [wins, visits] = [(tally.wins += points), tally.results.push(points)];
    const note = proven ? say(`proven-${proven}`) : `${Math.round((100 * wins) / visits)}%`;
    return { state: "open", value: `${wins}/${visits}`, note };
  }

  /**
   * @param {Result} result
   * @returns {string}
   */
  #outcome(result) {
    return result === "draw"
      ? say("aDraw")
      : say("aWinFor", this.#run.sides[result === "p1win" ? 0 : 1]);
  }

  /**
   * The root's children as they stand now, with one of them picked out.
   * @param {TreeNode | undefined} node
   * @returns {Pick<LessonStep, "figures" | "estimates">}
   */
  #standings(node) {
    const { algorithm, asked, moves, truths } = this.#run;
    const children = this.root.children.filter((it) => this.#tallies.has(it));
    const counts = children.map((it) => this.#counts(it));
    const figures = () => meansTable(counts, node?.move ?? "");
    if (algorithm !== "montecarlo" || !node || !children.includes(node)) return { figures };
    const estimates = () => {
      const others = children.map(
        (it, index) => this.#tallies.get(it)?.results.slice(0, counts[index].visits) ?? [],
      );
      const [results] = others.splice(children.indexOf(node), 1);
      return {
        name: inWords(node.name),
        results,
        others,
        most: Math.ceil(asked / moves.length),
        truth: truths.get(node.move),
      };
    };
    return { figures, estimates };
  }

  /**
   * Counts a simulation, and asks for the counts.
   * @param {Simulation} simulation
   * @param {TreeNode[]} nodes those of its path
   * @returns {Pick<LessonStep, "changes" | "question" | "figures" | "estimates">}
   */
  #backUp({ path, result }, nodes) {
    /** @type {LessonStep["changes"]} */
    const changes = [[this.root, { value: String(++this.#count) }]];
    /** @type {Blank[]} */
    const blanks = [];
    for (const [index, node] of [...nodes.entries()].reverse()) {
      const [{ turn, chosen }, { wins, visits }] = [path[index], this.#counts(node)];
      const [points, name] = [
        pointsFor(result, turn),
        nodes
          .slice(0, index + 1)
          .map((it) => it.name)
          .join(" "),
      ];
      const phrase = points === 0.5 ? "whyHalf" : points === 1 ? "whyWon" : "whyLost";
      blanks.push(
        {
          label: `${name}: w`,
          right: [String(wins + points)],
          why: () => say(phrase, this.#run.sides[turn - 1], wins, wins + points),
        },
        {
          label: `${name}: n`,
          right: [String(visits + 1)],
          why: () => say("whyVisit", visits, visits + 1),
        },
      );
      changes.push([node, this.#credit(node, points, chosen.proven)]);
    }
    return {
      changes,
      question: {
        prompt: say(
          "askCounts",
          this.#outcome(result),
          path
            .map(({ turn }, index) =>
              say("movedBy", inWords(nodes[index].name), this.#run.sides[turn - 1]),
            )
            .join(", "),
        ),
        blanks,
      },
      ...this.#standings(nodes[0]),
    };
  }

  /** @param {Simulation} simulation */
  flat(simulation) {
    const [{ rollout, result }, [{ chosen }]] = [simulation, simulation.path];
    const node = this.#node(this.root, chosen.move, chosen.name);
    const counted = this.#backUp(simulation, [node]);
    const details = [
      this.#count,
      inWords(node.name),
      rollout.length,
      this.#outcome(result),
      chosen.wins,
      chosen.visits,
    ];
    this.lesson.steps.push({
      node,
      sentence: say("flatGame", ...details),
      lines: ["simulate", "backup"],
      rollout,
      ...counted,
    });
  }

  /** @param {Simulation} simulation */
  grown(simulation) {
    const [{ path, rollout, result }, { steps }, nodes] = [simulation, this.lesson, [this.root]];
    for (const [ply, choice] of path.entries()) {
      nodes.push(this.#node(nodes[ply], choice.chosen.move, choice.chosen.name));
      steps.push(...this.#descent(choice, nodes[ply], nodes[ply + 1]));
    }
    const [node, last] = [nodes[path.length], path[path.length - 1]];
    const still = { node, changes: [], figures: () => boundsTable(last, this.#run.weight) };
    if (last.chosen.visits > 1)
      steps.push({ ...still, phase: 1, lines: ["expand"], sentence: say("addsNothing") });
    const played = say(
      rollout.length > 0 ? "rollsOut" : "isOver",
      rollout.length,
      this.#outcome(result),
    );
    steps.push({ ...still, phase: 2, lines: ["simulate"], sentence: played, rollout });
    const sentence = say(
      result === "draw" ? "backsUpDraw" : "backsUp",
      this.#run.sides[result === "p1win" ? 0 : 1],
    );
    steps.push({
      node,
      phase: 3,
      lines: ["backup"],
      sentence,
      ...this.#backUp(simulation, nodes.slice(1)),
    });
  }

  /**
   * @param {Choice} choice
   * @param {TreeNode} parent
   * @param {TreeNode} node
   * @returns {LessonStep[]}
   */
  #descent(choice, parent, node) {
    const [side, name] = [this.#run.sides[choice.turn - 1], inWords(node.name)];
    const common = { changes: [], figures: () => boundsTable(choice, this.#run.weight) };
    const index = choice.children.findIndex(({ move, visits }) => move === node.move && visits > 0);
    // The picture has the children in the table's order, in which the first wins a tie.
    const place = (/** @type {TreeNode} */ it) =>
      [...choice.children, choice.chosen].findIndex(({ move }) => move === it.move);
    if (parent !== this.root) parent.children.sort((a, b) => place(a) - place(b));
    const selection = { ...common, phase: 0, lines: ["select"] };
    const { question, isTied } = this.#selecting(choice, index, parent);
    if (index >= 0) {
      const [mean, bonus, sum] = allTerms(choice)[index];
      const phrase = choice.children.some(({ proven }) => proven)
        ? "selectsUnproven"
        : isTied
          ? "selectsTied"
          : "selects";
      return [
        { ...selection, node, question, sentence: say(phrase, side, name, sum, mean, bonus) },
      ];
    }
    return [
      { ...selection, node: parent, question, sentence: say("stopsHere", side) },
      {
        ...common,
        node,
        phase: 1,
        lines: ["expand"],
        sentence: say("expands", name),
        changes: [[node, { state: "open", value: "0/0" }]],
      },
    ];
  }

  /**
   * @param {Choice} choice
   * @param {number} chosen the index of that child, or -1 for an untried one
   * @param {TreeNode} at
   * @returns {{ question?: Question, isTied: boolean }}
   */
  #selecting(choice, chosen, at) {
    const { children, untried, turn } = choice;
    const scores = children.map(({ wins, visits, bonus }) => wins / visits + bonus);
    const [names, fresh] = [children.map(({ name }) => moveName(name)), say("anUntriedMove")];
    const right =
      chosen < 0
        ? [fresh]
        : names.filter((_, index) => Math.abs(scores[index] - scores[chosen]) < TIE);
    const why = (/** @type {string} */ answer) => {
      if (chosen < 0) return say("whyUntried", untried);
      if (answer === fresh) return say("whyAllTried");
      const terms = allTerms(choice);
      const sum = (/** @type {number} */ index) =>
        `${terms[index][0]} + ${terms[index][1]} = ${terms[index][2]}`;
      return say(
        "whyScore",
        inWords(answer),
        sum(names.indexOf(answer)),
        inWords(names[chosen]),
        sum(chosen),
      );
    };
    const blanks = [{ label: say("nextNode"), choices: [...names, fresh], right, why }];
    const figures = () => bare(boundsTable(choice, this.#run.weight));
    // Only the textbook's choice follows from the counts alone.
    const isAsked = this.#run.algorithm === "uct" && children.length > 0;
    const question = {
      prompt: say("askSelection", this.#run.sides[turn - 1]),
      blanks,
      at,
      figures,
    };
    return { question: isAsked ? question : undefined, isTied: right.length > 1 };
  }

  /** @param {Brief[]} briefs which are counted in one step */
  skip(briefs) {
    /** @type {Map<TreeNode, Partial<Face>>} */
    const changes = new Map([[this.root, { value: String((this.#count += briefs.length)) }]]);
    for (const { path, result } of briefs) {
      let node = this.root;
      for (const [turn, move, name] of path) {
        changes.set(
          (node = this.#node(node, move, name)),
          this.#credit(node, pointsFor(result, turn)),
        );
      }
    }
    const [leader] = this.root.children.toSorted((a, b) => this.#merit(b) - this.#merit(a));
    const sentence = say("skips", this.#count, inWords(leader.name));
    this.lesson.steps.push({
      node: this.root,
      sentence,
      lines: ["begin"],
      changes: [...changes],
      ...this.#standings(leader),
    });
  }

  /**
   * @param {TreeNode} node
   * @returns {number} what the move is chosen by in the end
   */
  #merit(node) {
    const { wins, visits } = this.#counts(node);
    return this.#run.algorithm === "mcts" ? visits : wins / visits;
  }

  conclude() {
    const [{ algorithm, asked, best, moves }, { root }] = [this.#run, this];
    const chosen = root.children.find(({ move }) => move === best);
    const isClear =
      chosen && root.children.every((it) => it === chosen || this.#merit(it) < this.#merit(chosen));
    const phrase =
      this.#count < asked
        ? "endProven"
        : !isClear
          ? "endTied"
          : algorithm === "mcts"
            ? "endVisits"
            : "endRate";
    const name = moveName(moves.find(({ move }) => move === best)?.name ?? best);
    /** @type {LessonStep["changes"]} */
    const changes = chosen ? [[chosen, { isChosen: true }]] : [];
    this.lesson.steps.push({
      node: root,
      sentence: say(phrase, this.#count, inWords(name)),
      lines: ["end"],
      changes,
      ...this.#standings(chosen),
    });
  }
}

/**
 * @param {Run} run
 * @returns {Lesson}
 */
export function simulationLesson(run) {
  const [narrator, isFlat] = [new Narrator(run), run.algorithm === "montecarlo"];
  const { lesson, root } = narrator;
  lesson.phases = isFlat ? [] : [say("select"), say("expand"), say("simulate"), say("backup")];
  lesson.legend = say(isFlat ? "gamesLegend" : "boundsLegend");
  lesson.steps.push({
    node: root,
    sentence: say(isFlat ? "beginFlat" : "beginTree"),
    lines: ["begin"],
    changes: [],
  });
  for (const it of run.simulations) (isFlat ? narrator.flat : narrator.grown).call(narrator, it);
  for (let start = 0; start < run.briefs.length; start += STRIDE)
    narrator.skip(run.briefs.slice(start, start + STRIDE));
  narrator.conclude();
  return lesson;
}
