# 바카디에서 딜러가 하는 말입니다.
# - 한 항목에 문장이 여럿이면 딜러가 그중 하나를 골라 말합니다.
# - {중괄호}는 딜러가 채우는 자리입니다. 문장을 고칠 때도 그 항목의 자리는 빠짐없이 남겨 주세요.
# - {side:이/가}처럼 쓰면 받침에 맞는 조사가 붙습니다(은/는, 을/를, 과/와, 으로/로 등).
# - \n은 줄바꿈입니다. 굵은 글씨 같은 서식은 X에서 기호 그대로 보이니 쓰지 않습니다.
# 자주 쓰는 자리: {player} 플레이어, {chips} 건 잔 수, {balance} 보유 칩, {side} 딜러·MPC 이름·타이

title: ["바카디"]

# 고를 수 있는 세 쪽. mpc는 MPC의 이름을 모를 때만 씁니다.
side:
  dealer: ["딜러"]
  mpc: ["MPC"]
  tie: ["타이"]

# 차례를 알리는 말. 앞말 없이 이것만 다시 나가기도 합니다.
prompt:
  bet:
    - "{player} 님(보유 {balance}잔), 몇 잔 거시겠습니까? 미니멈은 {minimum}잔입니다."
    - "{player} 님(보유 {balance}잔) 차례입니다. {minimum}잔부터 받습니다."
    - "{player} 님(보유 {balance}잔), {minimum}잔 이상으로 몇 잔 올려 드릴까요?"
  pick:
    - "{player} 님(보유 {balance}잔), 거신 {chips}잔을 딜러·{mpc}·타이 중 어디에 두시겠습니까?"
    - "{player} 님(보유 {balance}잔), {chips}잔을 거실 쪽을 고를 차례입니다. 딜러·{mpc}·타이 중 어디입니까?"

# 방금 받은 행동을 되풀이해 확인하는 말.
echo:
  bet:
    - "{player} 님, {chips}잔 받았습니다."
    - "{player} 님의 {chips}잔, 테이블에 올렸습니다."
    - "{player} 님은 {chips}잔이군요. 맡아 두겠습니다."
  bet_and_pick:
    - "{player} 님, {side} 쪽에 {chips}잔 받았습니다."
    - "{player} 님의 {chips}잔은 {side} 쪽에 올렸습니다."
  pick:
    - "{player} 님은 {side} 쪽입니다."
    - "{player} 님, {side:으로/로} 받았습니다."
    - "{player} 님은 {side:을/를} 고르셨습니다."
  pick_changed: ["{player} 님의 선택은 이제 {side}입니다."]
  left: ["{player} 님은 이번 판에서 빠지십니다. 칩은 그대로입니다."]
  missed_bet: ["시간이 다 되어 {player} 님은 이번 판에서 빠지십니다. 칩은 그대로입니다."]
  missed_pick_refunded: ["시간이 다 되어 {player} 님께 {chips}잔을 돌려드립니다(보유 {balance}잔)."]
  missed_pick_lost: ["시간이 다 되어 {player} 님의 {chips}잔은 하우스가 거둡니다(보유 {balance}잔)."]
  betting_closed: ["베팅은 여기까지입니다.", "베팅을 모두 받았습니다."]

# 받을 수 없는 행동에 이유를 대고 다시 묻는 말.
refused:
  not_your_turn: ["{player} 님, 아직 차례가 아닙니다. 차례가 오면 다시 말씀해 주십시오."]
  bet_first: ["{player} 님, 잔 수를 먼저 정해 주셔야 합니다. 몇 잔 거시겠습니까?"]
  pick_now: ["{player} 님, 베팅은 {stake}잔으로 마감됐습니다. 딜러·MPC·타이 중 어디에 두시겠습니까?"]
  below_minimum: ["{player} 님, 이 테이블은 {minimum}잔부터 받습니다. 몇 잔 거시겠습니까?"]
  above_balance: ["{player} 님, 가지신 칩이 {balance}잔이라 {chips}잔은 받을 수 없습니다. 몇 잔 거시겠습니까?"]
  above_maximum: ["{player} 님, 한 번에 {maximum}잔까지만 받습니다. 몇 잔 거시겠습니까?"]
  short_of_minimum:
    - "{player} 님, 가지신 {balance}잔으로는 미니멈 {minimum}잔이 안 됩니다. 이번 판은 빠지겠다고 말씀해 주시겠습니까?"

# 결과 발표. 위에서부터 한 줄씩 이어 붙입니다.
result:
  opening: ["카드를 펼치겠습니다.", "그럼, 카드를 보겠습니다."]
  # {cards} 처음 두 장, {third} 세 번째 카드, {score} 최종 점수
  stood: ["{side}: {cards} → {score}점"]
  natural: ["{side}: {cards} → {score}점, 내추럴"]
  drew: ["{side}: {cards} → {first_score}점, 추가 {third} → {score}점"]
  winner: ["{high} 대 {low}, {side}의 승리입니다.", "{high} 대 {low:으로/로} {side:이/가} 이겼습니다."]
  tie: ["양쪽 모두 {high}점, 타이입니다."]
  # {net} 이번 판의 손익(+4, −2), {fee} 수수료
  player: ["{player} 님({side} 쪽 {chips}잔) {net} → {balance}잔"]
  player_less_fee: ["{player} 님({side} 쪽 {chips}잔, 수수료 {fee}잔) {net} → {balance}잔"]
  unpicked: ["{player} 님(선택 없음) {net} → {balance}잔"]
  absent: ["{player} 님(불참) → {balance}잔"]
  # 이 두 값이 있으면 누구나 덱을 다시 섞어 확인할 수 있습니다.
  proof: ["셔플 비밀값 {secret} / 솔트 {salt}"]
  abandoned: ["남은 분이 없어 카드를 돌리지 않고 이번 판을 마칩니다."]

# "2잔과 3잔 중 어느 쪽입니까?"처럼 되물을 때 쓰는 짧은 이름.
label:
  chips: ["{chips}잔"]
  all: ["올인"]
  min: ["미니멈"]
  on_person: ["{side}에게 {amount}"]
  on_tie: ["{side}에 {amount}"]
  leave: ["이번 판 빠지기"]
  hand: ["{cards} — {score}점"]

# "규칙"에 대한 답(brief)과, 설정에 따라 그 안에 끼워 넣는 문장.
rules:
  brief:
    - "바카디({players}명, 미니멈 {minimums}잔): 차례로 잔을 걸고({bet_time}) 딜러·MPC·타이 중 하나를 고릅니다({pick_time}). {maximum}\n\
      카드 합의 끝자리가 높은 쪽이 이깁니다. 맞히면 건 만큼 따되 딜러 쪽은 수수료 {fee}잔을 빼고, 타이는 {odds}배를 땁니다. 틀리면 건 칩을 잃습니다. {tie}"
  maximum: ["한 번에 {chips}잔까지 걸 수 있습니다."]
  no_maximum: ["상한은 없습니다."]
  tie_loses: ["타이가 나오면 딜러나 MPC를 고른 분도 건 칩을 잃습니다."]
  tie_returns: ["타이가 나오면 딜러나 MPC를 고른 분은 건 칩을 돌려받습니다."]
  missed_pick_refund: ["시간 안에 고르지 못하면 건 칩을 돌려받고 그 판에서 빠집니다."]
  missed_pick_lose: ["시간 안에 고르지 못하면 건 칩을 잃습니다."]

# 플레이어에게 나눠 주는 규칙서. 항목 하나가 한 문단입니다.
sheet:
  table:
    - "바카디는 딜러와 MPC가 카드를 받고, 플레이어 {players}명이 승자를 맞히는 게임입니다. 미니멈은 {minimums}잔 중에서 호스트가 정하며, 1잔은 칩 1개입니다."
  betting:
    - "호스트가 정한 순서대로 미니멈 이상, 가진 칩 이하로 겁니다. {maximum} 건 칩은 딜러가 받는 순간 보유 칩에서 빠집니다. \
      받을 수 없는 액수는 깎지 않고 다시 묻습니다. 제한 시간은 한 사람에 {bet_time}이고, 넘기거나 빠지겠다고 하면 칩을 잃지 않고 그 판을 쉽니다. \
      한 명이라도 남으면 판은 이어집니다."
  picking:
    - "베팅이 끝나면 같은 순서로 딜러, MPC, 타이 중 하나를 고릅니다. MPC는 이름으로 불러도 됩니다. 제한 시간은 {pick_time}입니다. {missed_pick} \
      \"딜러에게 넉 잔\"처럼 걸면서 함께 골라도 되고, 이렇게 미리 고른 쪽은 자기가 고를 차례가 오기 전까지 바꿀 수 있습니다."
  cards:
    - "판마다 새 52장 덱에서 MPC, 딜러, MPC, 딜러 순으로 두 장씩 받습니다. A는 1, J·Q·K는 10으로 세고, 합의 끝자리가 점수입니다. \
      점수가 높은 쪽이 이기고, 같으면 타이입니다. 어느 쪽이든 처음 두 장이 8점이나 9점이면 내추럴이라 아무도 더 받지 않습니다."
  third_card:
    - "내추럴이 없으면 MPC는 0~5점일 때 한 장을 더 받고, 6~7점이면 멈춥니다. MPC가 멈췄다면 딜러는 0~5점일 때 반드시 한 장을 받습니다. \
      MPC가 받았다면 딜러는 자기 점수와 MPC의 세 번째 카드를 보고 정합니다.\n\
      딜러 0~2점: 언제나 받습니다.\n\
      딜러 3점: 그 카드가 8이 아니면 받습니다.\n\
      딜러 4점: 그 카드가 2~7이면 받습니다.\n\
      딜러 5점: 그 카드가 4~7이면 받습니다.\n\
      딜러 6점: 그 카드가 6이나 7이면 받습니다.\n\
      딜러 7점: 받지 않습니다."
  payout:
    - "틀리면 건 칩을 잃습니다. 맞히면 건 칩을 돌려받고, MPC는 건 만큼을, 딜러는 건 만큼에서 수수료 {fee}잔을 뺀 만큼을, 타이는 건 칩의 {odds}배를 더 받습니다. {tie} \
      20잔에서 2잔을 걸었다면 틀렸을 때 18잔, MPC를 맞히면 22잔, 딜러를 맞히면 21잔, 타이를 맞히면 38잔이 됩니다."
  shuffle:
    - "딜러는 카드를 돌리기 전에 셔플 비밀값의 해시를 알리고, 결과와 함께 비밀값과 솔트를 공개합니다. 이 값들로 덱을 다시 섞어 보면 베팅 뒤에 카드가 바뀌지 않았음을 확인할 수 있습니다."
