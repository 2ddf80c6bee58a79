// The words of Learn: in English, and in Korean. No Korean particle follows a detail whose last
// sound may vary.

export const LEARN_PHRASES = {
  searchOn: ["Search", "탐색 대상"],
  theBoard: ["The board", "판의 국면"],
  typedTree: ["A typed tree", "입력한 트리"],
  tree: ["Tree, with MAX's score at each leaf", "트리(잎은 MAX의 점수)"],
  depth: ["Depth", "깊이"],
  simulations: ["Simulations", "시뮬레이션"],
  searchTree: [
    "Search tree. Shift and the arrow keys pan, and plus and minus zoom",
    "탐색 트리. Shift와 화살표 키로 이동하고, +와 -로 확대하거나 축소합니다",
  ],
  unfoldAll: ["Unfold or fold all", "모두 펼치거나 접기"],
  zoomIn: ["Zoom in", "확대"],
  zoomOut: ["Zoom out", "축소"],
  fit: ["Show the whole tree", "트리 전체 보기"],
  playSteps: ["Play the steps", "재생"],
  step: ["Step", "단계"],
  speed: ["Speed", "속도"],
  numbered: ["move {0}", "{0}번"],
  root: ["root", "뿌리"],
  cut: ["cut", "잘림"],
  atRoot: ["The position at the root.", "뿌리의 국면입니다."],
  after: ["After {0}.", "{0} 다음의 국면입니다."],
  afterRollout: ["After {0} and {1 random move}.", "{0} 다음에 무작위로 {1}수를 둔 국면입니다."],
  nothingToSearch: [
    "The game is over here. Step back under Analyse, or search a typed tree.",
    "이미 끝난 국면입니다. 분석에서 이전 수로 돌아가거나, 트리를 입력해 보세요.",
  ],

  levelsLegend: [
    "A node that points up is MAX's, who takes the highest value. One that points down is MIN's.",
    "위로 뾰족한 노드는 가장 큰 값을 고르는 MAX, 아래로 뾰족한 노드는 가장 작은 값을 고르는 MIN입니다.",
  ],
  valuesLegend: [
    "MAX is {0}. W3 is a win for MAX, three plies from the root. In an estimate, 100 is about a pawn or a point.",
    "MAX는 {0}입니다. 승3은 뿌리에서 3수째에 MAX가 이긴다는 뜻입니다. 추정치 100은 대략 폰 하나 또는 1점입니다.",
  ],
  beginMax: [
    "MAX is to move and wants the highest value, so it will try each move in turn.",
    "MAX 차례이고 가장 큰 값을 원하므로, 수를 하나씩 차례로 살펴봅니다.",
  ],
  beginMin: [
    "MIN is to move and wants the lowest value, so it will try each move in turn.",
    "MIN 차례이고 가장 작은 값을 원하므로, 수를 하나씩 차례로 살펴봅니다.",
  ],
  beginWindow: [
    "{0} is to move; α, the most that MAX is sure of, and β, the least that MIN is sure of, start at −∞ and ∞ because nothing is known yet.",
    "{0} 차례이고 아직 아는 것이 없으므로, MAX가 확보한 값 α는 −∞에서, MIN이 확보한 값 β는 ∞에서 시작합니다.",
  ],
  enter: [
    "{0} tries {1}, whose value depends on what {2} does next, so the search goes down.",
    "{0} 쪽이 둔 {1}의 값은 {2}의 다음 수에 달려 있으므로 한 단계 내려갑니다.",
  ],
  enterWindow: [
    "{0} tries {1} and hands down α = {3} and β = {4}, since only a value between them can change a choice above.",
    "{0} 쪽이 {1} 수를 두고 α = {3}, β = {4} 값을 물려주는데, 이 사이의 값만 위쪽의 선택을 바꿀 수 있기 때문입니다.",
  ],
  leafGiven: [
    "{0} tries {1}, which is a leaf, so its value {2} is simply read.",
    "{0} 쪽이 고른 {1} 수는 잎이므로, 적혀 있는 값({2})을 읽습니다.",
  ],
  leafOver: [
    "{0} tries {1}, which ends the game, so its value is exactly {2}.",
    "{0} 쪽의 {1} 수로 게임이 끝나므로 값은 정확히 {2}입니다.",
  ],
  leafEstimated: [
    "{0} tries {1} and has reached the depth limit, so the evaluation guesses its value: {2}.",
    "{0} 쪽의 {1} 수에서 깊이 한도에 닿았으므로 평가 함수로 어림한 값은 {2}입니다.",
  ],
  takesFirst: [
    "{0} backs up {1} from {2}, its first move and so the best so far",
    "{2} 수가 첫 후보이므로 {0} 쪽은 그 값 {1}부터 올려 받습니다",
  ],
  takesHigher: [
    "{0} backs up {1} from {2}, because that is higher than {3}",
    "{2}의 값({1})이 지금까지의 값({3})보다 크므로 {0} 쪽은 그 값을 올려 받습니다",
  ],
  takesLower: [
    "{0} backs up {1} from {2}, because that is lower than {3}",
    "{2}의 값({1})이 지금까지의 값({3})보다 작으므로 {0} 쪽은 그 값을 올려 받습니다",
  ],
  keeps: [
    "{0} keeps {3}, because {1} from {2} is no better for it",
    "{2}의 값({1})이 더 낫지 않으므로 {0} 쪽은 지금 값({3})을 유지합니다",
  ],
  alphaRises: ["{0}, and α rises to {1}.", "{0}(α는 {1}까지 오릅니다)."],
  betaFalls: ["{0}, and β falls to {1}.", "{0}(β는 {1}까지 내립니다)."],
  cutByAlpha: [
    "MIN can hold this node to {1} or less, but MAX is already sure of α = {0} elsewhere and will not come here, so the search cuts {2 remaining move}.",
    "MIN은 이 노드를 {1} 이하로 묶을 수 있지만 MAX는 이미 다른 곳에서 α = {0}만큼 확보해 이리 오지 않으므로, 남은 {2}수를 잘라 냅니다.",
  ],
  cutByBeta: [
    "MAX can get {0} or more here, but MIN is already sure of β = {1} elsewhere and will not allow it, so the search cuts {2 remaining move}.",
    "MAX는 여기서 {0} 이상을 얻지만 MIN은 이미 다른 곳에서 β = {1}만큼 확보해 이를 허용하지 않으므로, 남은 {2}수를 잘라 냅니다.",
  ],
  endWhole: [
    "The value is {0} and the best is {1}, found by visiting all {2} nodes.",
    "노드 {2}개를 모두 살펴본 결과, 값은 {0}이고 최선의 수는 {1}입니다.",
  ],
  endPruned: [
    "The value is {0} and the best is {1}, as minimax would find, but after only {2} nodes, since it cut {3 move} and all below.",
    "가지 {3}개를 잘라 내고 노드 {2}개만 살폈지만, 미니맥스와 똑같이 값은 {0}이고 최선의 수는 {1}입니다.",
  ],

  select: ["Select", "선택"],
  expand: ["Expand", "확장"],
  rollout: ["Roll out", "롤아웃"],
  backup: ["Back up", "역전파"],
  figures: ["Each move's numbers", "각 수의 통계"],
  move: ["Move", "수"],
  winsOfVisits: ["w/n", "w/n"],
  mean: ["Mean", "평균"],
  bonus: ["Bonus", "탐험"],
  untried: ["{0} untried", "미시도 {0}"],
  "proven-win": ["wins", "필승"],
  "proven-draw": ["draws", "무승부"],
  "proven-loss": ["loses", "필패"],
  randomMoves: ["{0} random", "무작위 {0}수"],
  aDraw: ["a draw", "무승부"],
  aWinFor: ["a win for {0}", "{0}의 승리"],
  gamesLegend: [
    "A node has the wins w, in n games, of the side that moved there. A draw is half a win.",
    "노드에는 그 수를 둔 쪽이 n판 중 이긴 수 w가 적혀 있습니다. 무승부는 반 승입니다.",
  ],
  boundsLegend: [
    "A node has the wins w, in n visits, of the side that moved there. UCB is the mean w/n plus a bonus c √(ln N / n), where N is the parent's visits.",
    "노드에는 그 수를 둔 쪽이 n번 방문 중 이긴 수 w가 적혀 있습니다. UCB는 평균 w/n에 탐험 항 c √(ln N / n)을 더한 값이고, N은 부모의 방문 수입니다.",
  ],
  beginFlat: [
    "Flat Monte Carlo knows no strategy, so it gives each move in turn a game of random moves, and counts the wins.",
    "단순 몬테카를로는 전략을 모르므로, 각 수마다 돌아가며 무작위 대국을 두고 이긴 횟수를 셉니다.",
  ],
  flatGame: [
    "Game {0} tests {1}, the next in line, and after {2 random move} ends in {3}, which makes its score {4} of {5}.",
    "{0}번째 판은 {1} 차례로, 무작위 {2}수 끝에 {3}로 끝나 이제 {5}판 중 {4}승입니다.",
  ],
  endFlat: [
    "After {0} games the choice is {1}, because it has the best average.",
    "{0}판을 둔 결과, 평균이 가장 높은 {1} 수를 고릅니다.",
  ],
  beginTree: [
    "MCTS starts with only the root, and adds a node in each simulation, so the tree grows where the results are best.",
    "MCTS는 뿌리 하나로 시작해 시뮬레이션마다 노드를 하나씩 더하므로, 결과가 좋은 쪽으로 트리가 자랍니다.",
  ],
  selects: [
    "{0} selects {1}, because its UCB of {2} is the highest: a mean of {3}, and a bonus of {4} that shrinks with each visit.",
    "{1}의 UCB가 {2}(평균 {3} + 방문할수록 줄어드는 탐험 항 {4})로 가장 높으므로 {0} 쪽은 이 수를 선택합니다.",
  ],
  selectsUnproven: [
    "{0} selects {1}, because its UCB of {2} ({3} + {4}) is the highest of the moves whose result is still open.",
    "결과가 아직 증명되지 않은 수 중 {1}의 UCB({3} + {4} = {2})가 가장 높으므로 {0} 쪽은 이 수를 선택합니다.",
  ],
  stopsHere: [
    "Selection stops here, because {0} has an untried move, and those come first.",
    "{0} 쪽에 아직 두어 보지 않은 수가 있고 그런 수가 우선이므로, 선택은 여기서 멈춥니다.",
  ],
  expands: [
    "The tree gains a node for {0}, which was untried, so that its results can be kept.",
    "결과를 기록할 수 있도록 새로운 수 {0}의 노드를 트리에 더합니다.",
  ],
  addsNothing: [
    "No node is added, because nothing below this one is left to try.",
    "이 노드 아래에는 더 둘 수가 없으므로 노드를 더하지 않습니다.",
  ],
  rollsOut: [
    "To judge it without any knowledge, the game is played out at random, and after {0 move} ends in {1}.",
    "아무 지식 없이 평가하려고 무작위로 {0}수를 두어 끝까지 가니, 결과는 {1}입니다.",
  ],
  isOver: [
    "No random moves are needed, because the game has ended in {1}.",
    "게임이 이미 {1}로 끝났으므로 무작위 수는 필요 없습니다.",
  ],
  backsUp: [
    "Each node on the path gains a visit, and those where {0} moved gain a win, so later selections learn from it.",
    "다음 선택에 반영되도록 경로의 모든 노드에 방문을 하나씩, {0} 쪽이 둔 노드에는 승리도 하나씩 더합니다.",
  ],
  backsUpDraw: [
    "Each node on the path gains a visit and half a win, because the game was drawn.",
    "비겼으므로 경로의 모든 노드에 방문 하나와 반 승을 더합니다.",
  ],
  endTree: [
    "After {0} simulations the choice is {1}, the most visited move that no proof rules out, since visits follow good results.",
    "방문은 결과가 좋은 수에 몰리므로, {0}번의 시뮬레이션 뒤 증명으로 배제되지 않은 수 중 가장 많이 방문한 {1} 수를 고릅니다.",
  ],
  endTied: [
    "After {0} simulations the choice is {1}, but only by a tie-break, because they have not set one move apart from the rest.",
    "{0}번의 시뮬레이션으로는 한 수가 뚜렷이 앞서지 못해, 비슷한 수 가운데 {1} 수를 고릅니다.",
  ],
  signsLegend: [
    "Only a leaf's sign counts here: above 0 is a win for MAX, and below 0 for MIN.",
    "여기서는 잎의 부호만 봅니다. 0보다 크면 MAX의 승리, 작으면 MIN의 승리입니다.",
  ],
  shallower: [
    "Depth {0} has too many nodes to show, so this is depth {1}.",
    "깊이 {0}에서는 노드가 너무 많아, 깊이 {1}까지만 보여 줍니다.",
  ],
  endProven: [
    "The search stops after {0 simulation} and chooses {1}, because the tree has proven the result.",
    "트리가 결과를 증명했으므로 {0}번의 시뮬레이션 만에 멈추고 {1} 수를 고릅니다.",
  ],
};
