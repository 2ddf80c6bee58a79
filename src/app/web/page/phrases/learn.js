// The words of Learn: in English, and in Korean, where they are those of the course that Plyad began from.

export const LEARN_PHRASES = {
  searchOn: ["Search", "탐색 대상"],
  theBoard: ["The board", "현재 국면"],
  typedTree: ["A typed tree", "입력한 트리"],
  tree: ["Tree, with MAX's score at each leaf", "트리(단말 노드는 MAX의 점수)"],
  depth: ["Depth", "깊이"],
  branching: ["Branching", "가지 수"],
  simulations: ["Simulations", "시뮬레이션 횟수"],
  moveOrder: ["Order", "탐색 순서"],
  atTheRoot: ["At the root", "루트"],
  exploration: ["Exploration c = {0}", "탐험 상수 c = {0}"],
  runAgain: ["Run again", "다시 돌리기"],
  randomTree: ["Random…", "무작위 트리…"],
  bestOrder: ["Best order", "최선 순서"],
  worstOrder: ["Worst order", "최악 순서"],
  editLeaf: ["Change this leaf", "단말 노드 값 바꾸기"],
  value: ["Value", "값"],
  orderWorth: [
    "In this order, alpha-beta visits {0} of the {3} nodes. With the best moves first it visits {1}, and with the worst first {2}.",
    "알파-베타는 노드 {3}개 중 지금 순서로는 {0}개, 좋은 수부터 보면 {1}개, 나쁜 수부터 보면 {2}개를 방문합니다.",
  ],
  shallower: [
    "Depth {0} has too many nodes to show, so this is depth {1}.",
    "깊이 {0}에서는 노드가 너무 많아, 깊이 {1}까지만 보여 줍니다.",
  ],
  tunedDiffers: [
    "Unlike the textbook's, this MCTS proves wins and losses, stops once the root is proven, and plays the most visited move. Above 63 it rounds N down. The textbook's runs all {0} simulations, and plays {1}.",
    "수업의 MCTS와 달리 승패를 증명하고, 루트가 증명되면 멈추며, 가장 많이 방문한 수를 둡니다. N이 63을 넘으면 내림한 근삿값을 씁니다. 수업의 MCTS는 {0}번을 모두 돌린 뒤 {1|을} 둡니다.",
  ],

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
  pseudocode: ["Pseudocode", "의사 코드"],
  searching: [
    "Searching… A smaller search would be quicker.",
    "탐색 중… 횟수나 깊이를 줄이면 더 빨리 끝납니다.",
  ],
  numbered: ["move {0}", "{0}번 수"],
  root: ["root", "루트"],
  cut: ["cut", "가지치기"],
  atRoot: ["The position at the root.", "루트의 국면입니다."],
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
  leavesLegend: ["A leaf has MAX's score.", "단말 노드의 값은 MAX의 점수입니다."],
  resultsLegend: [
    "MAX is {0}. 1 is a win for MAX, 0 a draw and −1 a loss. Below the picture, the search goes on to the end of the game.",
    "MAX는 {0}입니다. 1은 MAX의 승리, 0은 무승부, −1은 패배입니다. 그림에 보이지 않는 부분도 게임이 끝날 때까지 탐색합니다.",
  ],
  valuesLegend: [
    "MAX is {0}. W3 is a win for MAX, three plies from the root. Other values are estimates, and higher is better for MAX.",
    "MAX는 {0}입니다. 승3은 루트에서 3수째에 MAX가 이긴다는 뜻입니다. 나머지는 평가 함수의 값으로, 클수록 MAX에게 유리합니다.",
  ],
  beginMax: [
    "MAX is to move and wants the highest value, so it will try each move in turn.",
    "MAX 차례입니다. 수를 하나씩 살펴보고 값이 가장 큰 것을 고릅니다.",
  ],
  beginMin: [
    "MIN is to move and wants the lowest value, so it will try each move in turn.",
    "MIN 차례입니다. 수를 하나씩 살펴보고 값이 가장 작은 것을 고릅니다.",
  ],
  beginWindow: [
    "{0} is to move. α is what MAX is sure of, and β what MIN is sure of. Nothing is known yet, so they start at −∞ and ∞.",
    "{0} 차례입니다. α는 MAX가, β는 MIN이 확보한 값입니다. 아직 아는 것이 없어 −∞와 ∞에서 시작합니다.",
  ],
  enter: [
    "{0} tries {1}, whose value depends on what {2} does next, so the search goes down.",
    "{0|이} {1|을} 둬 봅니다. 그 값은 {2}의 응수에 달려 있으니 한 단계 내려갑니다.",
  ],
  enterWindow: [
    "{0} tries {1} and hands down α = {3} and β = {4}, since only a value between them can change a choice above.",
    "{0|이} {1|을} 둬 보고 α = {3}, β = {4|을} 물려줍니다. 이 사이의 값만 위쪽의 선택을 바꿀 수 있습니다.",
  ],
  leafGiven: [
    "{0} tries {1}, which is a leaf, so its value {2} is simply read.",
    "{0|이} {1|을} 둬 봅니다. 단말 노드이니 적혀 있는 값 {2|을} 읽습니다.",
  ],
  leafOver: [
    "{0} tries {1}, which ends the game, so its value is exactly {2}.",
    "{0|이} {1|을} 두면 게임이 끝납니다. 값은 {2}입니다.",
  ],
  leafSolved: [
    "{0} tries {1}. Searched to the end of the game, out of sight, its value is {2}.",
    "{0|이} {1|을} 둬 봅니다. 게임이 끝날 때까지 탐색하면 값은 {2}입니다.",
  ],
  leafEstimated: [
    "{0} tries {1} and has reached the depth limit, so the evaluation guesses its value: {2}.",
    "{0|이} {1|을} 두면 깊이 제한에 닿습니다. 평가 함수로 어림한 값은 {2}입니다.",
  ],
  takesFirst: [
    "{0} backs up {1} from {2}, its first move and so the best so far.",
    "처음 살펴본 수이니 {0|은} {2}의 값 {1|을} 그대로 받습니다.",
  ],
  takesHigher: [
    "{0} backs up {1} from {2}, because that is higher than {3}.",
    "{2}의 값 {1|이} {3}보다 크므로 {0|은} 값을 {1|으로} 바꿉니다.",
  ],
  takesLower: [
    "{0} backs up {1} from {2}, because that is lower than {3}.",
    "{2}의 값 {1|이} {3}보다 작으므로 {0|은} 값을 {1|으로} 바꿉니다.",
  ],
  keeps: [
    "{0} keeps {3}, because {1} from {2} is no better for it.",
    "{2}의 값 {1|은} 더 낫지 않으므로 {0|은} {3|을} 유지합니다.",
  ],
  alphaRises: ["So α rises to {0}.", "α도 {0|으로} 올라갑니다."],
  betaFalls: ["So β falls to {0}.", "β도 {0|으로} 내려갑니다."],
  cutByAlpha: [
    "MIN can hold this node to {1} or less, but MAX is already sure of α = {0} elsewhere and will not come here, so the search cuts {2 remaining move}.",
    "이 노드의 값은 {1} 이하인데, MAX는 다른 곳에서 이미 α = {0|을} 확보했습니다. MAX가 이쪽을 고를 리 없으니 남은 가지 {2}개를 가지치기합니다.",
  ],
  cutByBeta: [
    "MAX can get {0} or more here, but MIN is already sure of β = {1} elsewhere and will not allow it, so the search cuts {2 remaining move}.",
    "이 노드의 값은 {0} 이상인데, MIN은 다른 곳에서 이미 β = {1|을} 확보했습니다. MIN이 이쪽을 고를 리 없으니 남은 가지 {2}개를 가지치기합니다.",
  ],
  valueMeaning: ["{0} ({1})", "{0}({1})"],
  aWinForMax: ["a win for MAX", "MAX의 승리"],
  aLossForMax: ["a loss for MAX", "MAX의 패배"],
  endWhole: [
    "The value is {0} and the best is {1}, found by visiting all {2} nodes.",
    "노드 {2}개를 모두 방문했습니다. 루트의 값은 {0}이고, 최선은 {1}입니다.",
  ],
  endPruned: [
    "The value is {0} and the best is {1}, as minimax would find, but after only {2} nodes, since it cut {3 move} and all below.",
    "가지 {3}개를 쳐 내고 노드 {2}개만 방문했습니다. 그래도 미니맥스와 똑같이 루트의 값은 {0}이고, 최선은 {1}입니다.",
  ],

  select: ["Select", "선택"],
  expand: ["Expand", "확장"],
  simulate: ["Simulate", "시뮬레이션"],
  backup: ["Back up", "백트랙킹"],
  figures: ["Each move's numbers", "각 수의 통계"],
  move: ["Move", "수"],
  mean: ["Win rate", "승률"],
  bonus: ["Bonus", "탐험 항"],
  untried: ["{0} untried", "안 둔 수 {0}개"],
  "proven-win": ["wins", "필승"],
  "proven-draw": ["draws", "무승부"],
  "proven-loss": ["loses", "필패"],
  randomMoves: ["{0} random", "무작위 {0}수"],
  aDraw: ["a draw", "무승부"],
  aWinFor: ["a win for {0}", "{0}의 승리"],
  gamesLegend: [
    "A node has the wins w, in n games, of the side that moved there. A draw is half a win.",
    "노드의 w/n은 그 수를 둔 쪽이 n판 중 w판을 이겼다는 뜻입니다. 무승부는 0.5승으로 셉니다.",
  ],
  boundsLegend: [
    "A node has the wins w, in n visits, of the side that moved there. A draw is half a win. UCB is w/n plus a bonus c √(ln N / n), where N is the parent's visits.",
    "노드의 w/n은 그 수를 둔 쪽이 n번 중 w번 이겼다는 뜻이고, 무승부는 0.5승으로 셉니다. UCB는 승률 w/n에 탐험 항 c √(ln N / n)을 더한 값입니다. N은 부모 노드의 방문 횟수입니다.",
  ],
  signsLegend: [
    "Only a leaf's sign counts here: above 0 is a win for MAX, and below 0 for MIN.",
    "단말 노드는 부호만 봅니다. 양수는 MAX의 승리, 음수는 MIN의 승리입니다.",
  ],
  beginFlat: [
    "Flat Monte Carlo knows no strategy, so it gives each move in turn a game of random moves, and counts the wins.",
    "몬테카를로 시뮬레이션에는 전략이 없습니다. 후보 수마다 돌아가며 무작위로 끝까지 둬 보고, 이긴 횟수를 셉니다.",
  ],
  flatGame: [
    "Game {0} tests {1}, the next in line, and after {2 random move} ends in {3}, which makes its score {4} of {5}.",
    "{0}번째 판에서는 {1|을} 시험합니다. 무작위로 {2}수를 두니 {3|으로} 끝나, 이제 {5}판 중 {4}승입니다.",
  ],
  gamesAxis: ["{0 game}", "{0}판"],
  estimateOf: [
    "The estimate for {0} is {1}. The band, {2} to {3}, holds the mean of endless random games 19 times in 20.",
    "{0}의 추정 승률은 {1}입니다. 띠는 95% 신뢰 구간({2}~{3})입니다.",
  ],
  trueValue: [
    "With best play it is {0}, the dashed line, which random games need not approach.",
    "양쪽이 최선을 다할 때의 참값은 점선으로 그린 {0}입니다. 무작위 대국의 승률은 참값과 다를 수 있습니다.",
  ],
  beginTree: [
    "MCTS starts with only the root, and adds a node in each simulation, so the tree grows where the results are best.",
    "MCTS는 루트 하나에서 시작해, 한 번 돌 때마다 노드를 하나씩 늘립니다. 그래서 결과가 좋은 쪽으로 트리가 자랍니다.",
  ],
  selects: [
    "{0} selects {1}, because its UCB of {2} is the highest: a win rate of {3}, and a bonus of {4} that shrinks with each visit.",
    "{0|은} UCB가 {2|으로} 가장 높은 {1|을} 선택합니다. 승률 {3}에 탐험 항 {4|을} 더한 값입니다.",
  ],
  selectsTied: [
    "{0} selects {1}, the first of those with the highest UCB, {2}: a win rate of {3}, and a bonus of {4}.",
    "UCB가 {2|으로} 가장 높은 수가 여럿이어서, {0|은} 그중 맨 앞의 {1|을} 선택합니다. 승률 {3}에 탐험 항 {4|을} 더한 값입니다.",
  ],
  selectsUnproven: [
    "{0} selects {1}, because its UCB of {2} ({3} + {4}) is the highest of the moves whose result is still open.",
    "{0|은} 아직 결과가 증명되지 않은 수 가운데 UCB가 {2|으로} 가장 높은 {1|을} 선택합니다({3} + {4}).",
  ],
  stopsHere: [
    "Selection stops here, because {0} has an untried move, and those come first.",
    "{0|이} 아직 둬 보지 않은 수가 있으니, 선택은 여기서 멈춥니다.",
  ],
  expands: [
    "One untried move is drawn at random, and the tree gains a node for it: {0}.",
    "둬 보지 않은 수 가운데 {0|을} 무작위로 골라 새 노드로 추가합니다.",
  ],
  addsNothing: [
    "No node is added, because nothing below this one is left to try.",
    "이 노드에서는 더 둘 수 있는 수가 없어 확장하지 않습니다.",
  ],
  rollsOut: [
    "To judge it without any knowledge, the game is played out at random, and after {0 move} ends in {1}.",
    "여기서부터 무작위로 끝까지 둡니다. {0}수 만에 {1|으로} 끝났습니다.",
  ],
  isOver: [
    "No random moves are needed, because the game has ended in {1}.",
    "게임이 이미 {1|으로} 끝나 시뮬레이션할 것이 없습니다.",
  ],
  backsUp: [
    "Each node on the path gains a visit, and those where {0} moved gain a win, so later selections learn from it.",
    "지나온 노드마다 방문 횟수를 1 늘리고, {0|이} 둔 노드에는 1승도 더합니다.",
  ],
  backsUpDraw: [
    "Each node on the path gains a visit and half a win, because the game was drawn.",
    "비겼으므로 지나온 노드마다 방문 횟수를 1 늘리고 0.5승을 더합니다.",
  ],
  skips: [
    "Skipping ahead: after {0} simulations, {1} has the best win rate.",
    "{0}번째 시뮬레이션까지 건너뜁니다. 지금은 {1}의 승률이 가장 높습니다.",
  ],
  endRate: [
    "After {0} simulations the choice is {1}, because it has the best win rate.",
    "시뮬레이션 {0}번을 마쳤습니다. 승률이 가장 높은 {1|을} 둡니다.",
  ],
  endVisits: [
    "After {0} simulations the choice is {1}, the most visited move, since visits follow good results.",
    "시뮬레이션 {0}번을 마쳤습니다. 결과가 좋은 수에 방문이 몰리므로, 가장 많이 방문한 {1|을} 둡니다.",
  ],
  endTied: [
    "After {0} simulations the choice is {1}, but only by a tie-break, because they have not set one move apart from the rest.",
    "시뮬레이션 {0}번으로는 우열이 갈리지 않아, 비슷한 수 가운데 {1|을} 둡니다.",
  ],
  endProven: [
    "The search stops after {0 simulation} and chooses {1}, because the tree has proven the result.",
    "결과가 증명돼 시뮬레이션 {0}번 만에 멈추고 {1|을} 둡니다.",
  ],

  practise: ["Practise", "연습하기"],
  checkAnswer: ["Check", "채점"],
  right: ["Right.", "맞았습니다."],
  practiceScore: ["{0} of {1} right at the first try.", "{1}문제 중 {0}문제를 한 번에 맞혔습니다."],
  typeInfinity: ["For ∞, type inf.", "∞는 inf로 입력하세요."],
  askWindow: [
    "{0} tries {1}. With which α and β does the search of that node begin?",
    "{0|이} {1|을} 둬 봅니다. 이 노드는 어떤 α와 β로 탐색을 시작할까요?",
  ],
  askBackup: [
    "{0} gets {2} back from {1}. What does this node hold now?",
    "{0|이} {1}에서 값 {2|을} 돌려받았습니다. 이제 이 노드의 빈칸을 채워 보세요.",
  ],
  remainingMoves: ["The remaining moves", "남은 수"],
  goOn: ["search them", "계속 탐색"],
  cutThem: ["cut them", "가지치기"],
  whyInherited: [
    "A node begins with its parent's α and β as they stand, so {0} is {1}.",
    "노드는 부모의 현재 α와 β를 그대로 물려받습니다. 따라서 {0|은} {1}입니다.",
  ],
  whyFirst: [
    "This is its first move, so the node takes that value: {2}.",
    "처음 살펴본 수이므로 그 값 {2|을} 그대로 받습니다.",
  ],
  whyMax: [
    "MAX takes the higher of {0} and {1}, so the value is {2}.",
    "MAX는 {0|과} {1} 중 큰 값을 고릅니다. 따라서 값은 {2}입니다.",
  ],
  whyMin: [
    "MIN takes the lower of {0} and {1}, so the value is {2}.",
    "MIN은 {0|과} {1} 중 작은 값을 고릅니다. 따라서 값은 {2}입니다.",
  ],
  whyAlpha: [
    "At MAX's node, α becomes the higher of α = {0} and the value {1}, which is {2}.",
    "MAX 노드에서 α는 원래 값 {0|과} 노드의 값 {1} 중 큰 쪽인 {2|이} 됩니다.",
  ],
  whyBeta: [
    "At MIN's node, β becomes the lower of β = {0} and the value {1}, which is {2}.",
    "MIN 노드에서 β는 원래 값 {0|과} 노드의 값 {1} 중 작은 쪽인 {2|이} 됩니다.",
  ],
  whyUnchanged: [
    "{0}'s node never changes {1}, so it stays {2}.",
    "{0} 노드는 {1|을} 바꾸지 않습니다. 그대로 {2}입니다.",
  ],
  whyCut: [
    "α = {0} is at least β = {1}, so no remaining move can change a choice above. They are cut.",
    "α = {0|이} β = {1} 이상이므로, 남은 수는 위쪽의 선택을 바꿀 수 없습니다. 가지치기합니다.",
  ],
  whyNoCut: [
    "α = {0} is still below β = {1}, so a remaining move may yet matter.",
    "α = {0|이} 아직 β = {1}보다 작으므로, 남은 수도 살펴봐야 합니다.",
  ],
  askSelection: [
    "{0} is to move at the marked node. Where does the search go next?",
    "표시된 노드에서는 {0|이} 둘 차례입니다. 다음에는 어느 노드로 갈까요?",
  ],
  nextNode: ["Next node", "다음 노드"],
  anUntriedMove: ["an untried move", "둬 보지 않은 수"],
  whyUntried: [
    "This node still has {0 untried move}, and those come before any score.",
    "이 노드에는 둬 보지 않은 수가 {0}개 남았습니다. 그런 수가 있으면 UCB를 따지기 전에 확장합니다.",
  ],
  whyAllTried: [
    "Every move here has been tried, so the highest UCB decides.",
    "이 노드의 수는 모두 둬 봤으므로, UCB가 가장 높은 자식을 선택합니다.",
  ],
  whyScore: [
    "The UCB of {0} is {1}, and that of {2} is higher: {3}.",
    "{0}의 UCB는 {1}인데, {2|은} {3|으로} 더 높습니다.",
  ],
  askCounts: [
    "The game ends in {0}. What are w and n now? On the path, {1}.",
    "{0|으로} 끝났습니다. w와 n은 이제 얼마일까요? ({1})",
  ],
  movedBy: ["{0} is {1}'s", "{0|은} {1}의 수"],
  whyWon: [
    "{0} moved there and has won, so w goes from {1} to {2}.",
    "그 수를 둔 {0|이} 이겼으므로 w는 {1}에서 {2|으로} 늘어납니다.",
  ],
  whyLost: [
    "w counts the wins of {0}, who moved there and has lost. So it stays {1}.",
    "w는 그 수를 둔 {0}의 승수입니다. {0|이} 졌으므로 그대로 {1}입니다.",
  ],
  whyHalf: [
    "A draw is half a win for each side, so w goes from {1} to {2}.",
    "무승부는 양쪽 모두 0.5승이므로 w는 {1}에서 {2|으로} 늘어납니다.",
  ],
  whyVisit: [
    "Every node on the path gains a visit, so n goes from {0} to {1}.",
    "지나온 노드는 모두 방문 횟수가 1 늘어납니다. n은 {0}에서 {1|이} 됩니다.",
  ],

  takeAway: ["Take away", "내보내기"],
  printExercise: ["Print the exercise and its answer", "문제와 정답 인쇄"],
  linkToStep: ["A link to this step", "이 단계의 링크"],
  linkAdvice: [
    "The link opens here while the server runs. On any other page of Plyad, paste it under Open.",
    "서버가 켜져 있는 동안에는 링크가 바로 열립니다. 다른 Plyad 페이지에서는 ‘열기’에 붙여 넣으세요.",
  ],
  badLink: ["That link is damaged.", "링크가 손상됐습니다."],
  exercise: ["exercise", "문제"],
  answer: ["answer", "정답"],
  fromTheLeft: ["from left to right", "왼쪽에서 오른쪽으로"],
  fromTheRight: ["from right to left", "오른쪽에서 왼쪽으로"],
  taskMinimax: [
    "Write each node's value, and mark the best move.",
    "각 노드의 값을 쓰고 최선의 수를 표시하시오.",
  ],
  taskAlphaBeta: [
    "Search {0}. Write each node's value and its last α and β, and mark the cuts.",
    "{0} 탐색할 때 각 노드의 값과 마지막 α, β를 쓰고, 가지치기되는 곳을 표시하시오.",
  ],
};
