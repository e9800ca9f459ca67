# 모든 게임에 공통인 딜러의 대사. 한 항목에 여러 줄을 쓰면 그중 하나를 고릅니다.
# {중괄호} 칸은 빼거나 더할 수 없습니다. 조사는 {player:이/가}처럼 쓰면 받침에 맞춰 붙습니다.

# 딜러를 멘션한 모집 글에 다는 답글. 140자를 넘지 않게 짧게 써 주세요.
recruitment:
  reply: ["{player} 님, {verdict} (접수 {number}번)"]
  noted:
    - "{game} {minimum}잔, 적어 두었습니다. 모이시면 그룹에 저를 불러 순서를 일러 주십시오."
    - "{game} {minimum}잔으로 준비하겠습니다. 일행과 그룹을 만들어 순서를 알려 주십시오."
  no_game: ["어느 게임인지 하나만 적어 주십시오."]
  no_minimum: ["미니멈을 {offered}잔 중 하나로 적어 주십시오."]
  in_chips: ["모집 글에는 칩 대신 잔으로, '{minimum}잔'이라고 적어 주십시오."]

# 테이블을 열 때 빠진 것을 묻는 말.
ask:
  known: ["{known:으로/로} 알겠습니다."]
  known_minimum: ["미니멈 {minimum}잔"]
  missing: ["{player} 님, {missing:을/를} 일러 주시겠습니까?"]
  both: ["{first:과/와} {second}"]
  game: ["게임({offered})"]
  minimum: ["미니멈({offered}잔)"]
  order: ["순서"]
  noted: ["다음 판은 {game}, 미니멈 {minimum}잔, {order} 님 순으로 적어 두었습니다. '한 판 더'라고 하시면 시작하겠습니다."]

recruiter_opens: ["모집 글을 올리신 {host} 님께서 테이블을 열어 주십시오. 따로 여시려면 먼저 모집 글을 올려 주십시오."]
recruit_first: ["{player} 님, 먼저 타임라인에 게임과 미니멈을 적은 모집 글을 올려 주십시오."]
host_only: ["한 판 더는 호스트이신 {host} 님께서 말씀해 주십시오."]

# 판을 열 수 없는 까닭.
refused:
  minimum: ["미니멈 {minimum}잔은 받지 않습니다. {offered}잔 중에서 골라 주십시오."]
  unknown_name: ["'{name}' 님은 명단에 없습니다. 순서를 다시 일러 주십시오."]
  two_names: ["'{name}' 님이 한 분이 아닙니다: {choices}. 전체 이름이나 아이디로 순서를 다시 일러 주십시오."]
  named_twice: ["{players} 님이 순서에 두 번 계십니다. 순서를 다시 일러 주십시오."]
  count: ["이 게임은 {least}~{most}명이 하는데, 지금 앉으실 분은 {count}명입니다. 순서를 다시 일러 주십시오."]
  outside: ["{players} 님은 이 그룹에 계시지 않습니다. 초대하시거나 빼고, 순서를 다시 일러 주십시오."]
  organiser: ["총괄계({organisers})가 계신 그룹에서는 열 수 없습니다. 총괄계 없이 그룹을 만들어 주십시오."]
  barred: ["{players} 님은 지금 모실 수 없습니다. 그분을 빼고 순서를 다시 일러 주십시오."]
  busy: ["{players} 님은 다른 테이블에서 게임 중이십니다. 그 판이 끝난 뒤에 순서를 다시 일러 주십시오."]
  short: ["{players} 님은 칩이 미니멈 {minimum}잔에 모자랍니다. 그분을 빼고 순서를 다시 일러 주십시오."]
  hours: ["지금은 영업시간이 아닙니다. 새 판은 {hours}에 엽니다."]
  stale: ["자리를 비운 사이에 하신 말씀이라 판을 열지 않았습니다. 지금 하시려면 다시 일러 주십시오."]
  budget: ["오늘은 새 판을 더 열 수 없습니다. 내일 다시 모시겠습니다."]
  no_mpc: ["상대해 주실 MPC가 계시지 않아 열 수 없습니다. 총괄께 알려 두었습니다."]

# 판을 여는 말.
opened:
  - "어서 오십시오. {game}, 미니멈 {minimum}잔. 순서는 {order} 님입니다."
  - "자리를 마련했습니다. {game}, 미니멈 {minimum}잔, {order} 님 순으로 모십니다."
opened_again:
  - "다음 판입니다. {game}, 미니멈 {minimum}잔. 순서는 {order} 님입니다."
time_limit: ["한 차례의 제한 시간은 {time}입니다."]
mpc:
  named: ["제 상대는 {mpc} 님입니다."]
  add: ["{host} 님, {mpc}{handle} 님을 이 그룹에 초대해 주십시오. {minutes}분이 지나면 그대로 시작합니다."]
write_first:
  - "{players} 님, 패를 드릴 수 있게 제게 1:1로 아무 말이나 한마디 보내 주십시오. {minutes}분 기다리겠습니다."
sitting_out: ["{players} 님은 이번 판을 쉬십니다."]
# 카드를 섞기 전에 보여 주는 비밀값의 해시. 베팅 뒤에 카드가 바뀌지 않았다는 증거가 됩니다.
commitment: ["제{hand}판 덱 봉인(SHA-256): {digest}"]
hand_over:
  - "고맙습니다. 한 판 더 하시려면 {host} 님께서 말씀해 주십시오."
  - "(카드를 거둔다.) {host} 님, 이어서 하시려면 '한 판 더'라고 일러 주십시오."

# 차례와 시간.
warning: ["{players} 님, 1분 남았습니다.", "{players} 님, 남은 시간은 1분입니다."]
spoke_early: ["{player} 님, 차례 전에 하신 말씀은 받지 않았습니다. 지금 다시 말씀해 주십시오."]
say_again: ["{player} 님, 방금 말씀은 제 안내보다 먼저라 받지 않았습니다. 한 번 더 말씀해 주십시오."]
bet_in_group: ["{player} 님, 베팅은 테이블에서 말씀해 주셔야 받을 수 있습니다."]
cards: ["{player} 님의 패를 다시 드립니다. {cards}"]

# 뜻이 하나로 읽히지 않을 때 되묻는 말.
doubt:
  which: ["{player} 님, {options} 중 어느 쪽입니까?"]
  other: ["{player} 님, 두 가지로 들립니다. 하나만 다시 말씀해 주시겠습니까?"]
  amount: ["{player} 님, 정확히 몇 잔입니까?"]
  number: ["{player} 님, 그 수는 받을 수 없습니다. '4잔'처럼 온전한 잔 수로 말씀해 주십시오."]
  side: ["{player} 님, 어느 쪽인지 이름으로 말씀해 주시겠습니까?"]
  size: ["{player} 님, 얼마나 올리시겠습니까? 베팅 이름으로 말씀해 주십시오."]
  cards: ["{player} 님, 어느 카드입니까? '1번, 3번'처럼 번호로 일러 주십시오."]
  not_held: ["{player} 님, 그 카드는 패에 없습니다. '1번, 3번'처럼 번호로 일러 주십시오."]

# 큰 베팅이나 확실하지 않은 말을 확인하는 말.
confirm:
  all_in: ["{player} 님, {action:으로/로} 들었습니다. 가지신 {chips}잔을 전부 거시는 것이 맞습니까? (네 / 아니요)"]
  large: ["{player} 님, {action:으로/로} 들었습니다. 가지신 {balance}잔에서 {chips}잔을 거시는 것이 맞습니까? (네 / 아니요)"]
  guess: ["{player} 님, {action:으로/로} 들었습니다. 맞습니까? (네 / 아니요)"]
  yes_or_no: ["{player} 님, 방금 여쭌 것은 '네' 또는 '아니요'로만 답해 주십시오."]
  withdrawn: ["{player} 님, 그렇게는 받지 않겠습니다. 대신 어떻게 하시겠습니까?"]

correction:
  accepted: ["앞서 받은 {action:은/는} 거두고 정정합니다."]
  to_what: ["{player} 님, 무엇으로 정정하시겠습니까?"]
  stands: ["앞서 받은 것은 그대로 두었습니다."]
  held: ["{player} 님, 적어 둔 것은 아직 그대로입니다. 바꾸시려면 버리실 카드 전부를, 또는 '패스'를 다시 말씀해 주십시오."]
  too_late: ["{player} 님, 지금은 정정할 수 없어 앞서 받은 것은 그대로입니다. 정정은 다음 행동이 나오기 전에 한 번, 바둑이에서는 문장 속에서 읽은 베팅만 됩니다."]

# 판과 상관없이 물을 수 있는 것.
balance: ["{player} 님은 {chips}잔을 가지고 계십니다.", "{player} 님의 잔액은 {chips}잔입니다."]
no_turn: ["{player} 님, 지금은 기다리는 차례가 없습니다."]
leaves:
  now: ["{player} 님, 살펴 가십시오. 다시 말씀하실 때까지 자리는 비워 두겠습니다."]
  after_hand: ["{player} 님, 다음 판부터 자리를 비워 두겠습니다. 이번 판은 그대로 이어집니다."]
closed: ["{player} 님, 테이블을 닫습니다. 다시 여시려면 게임과 잔 수, 순서를 말씀해 주십시오."]
too_long: ["{player} 님, {limit}자가 넘는 말씀은 읽을 수 없습니다."]
opted_out: ["{player} 님께는 더 보내지 않겠습니다. 다시 받으시려면 '수신 동의'라고 보내 주십시오."]
opted_in: ["{player} 님, 다시 모시겠습니다."]

# 총괄 호출, 일시 정지, 무효.
call:
  paused: ["{player} 님의 요청으로 총괄께 알렸습니다. 테이블은 길어도 {minutes}분 동안 멈춥니다."]
  passed_on: ["{player} 님, 총괄께 알렸습니다."]
  notice: ["{player} 님이 총괄을 호출하셨습니다. 운영 데스크에서 확인해 주십시오."]
  once: ["{player} 님, 총괄 호출은 한 판에 한 번입니다."]
paused: ["테이블을 잠시 멈춥니다({reason}). 시간은 흐르지 않고, 칩도 그대로입니다."]
still_paused: ["{player} 님, 테이블은 지금 멈춰 있습니다."]
resumed: ["다시 시작합니다. 멈춘 동안 베팅이나 교환을 말씀하셨다면 다시 일러 주십시오."]
pause_reason:
  called: ["총괄 호출"]
  unreadable: ["읽을 수 없는 메시지가 있어 총괄께 알렸습니다"]
  fault: ["처리하지 못한 일이 있어 총괄께 알렸습니다"]
  undeliverable: ["그룹에 메시지를 보낼 수 없음"]
voided: ["이번 판은 무효입니다({reason}). 칩은 모두 돌려드렸습니다. 한 판 더 하시려면 {host} 님께서 말씀해 주십시오."]
void_reason:
  commitment: ["덱 봉인을 보낼 수 없음"]
  cards: ["{player} 님께 패를 보낼 수 없음"]

# 스태프가 1:1로 보낸 [소지금 추가/10/아린]에 대한 답.
staff:
  reason: ["스태프 DM"]
  granted: ["{name} 님께 {chips}잔을 드렸습니다. 이제 {balance}잔입니다."]
  taken: ["{name} 님에게서 {chips}잔을 거뒀습니다. 이제 {balance}잔입니다."]
  refused: ["{name} 님은 {balance}잔을 가지고 계셔서 {chips}잔을 옮길 수 없습니다. 칩은 그대로입니다."]
  stale: ["한참 전에 보내신 요청이라 처리하지 않았습니다. 아직 필요하면 다시 보내 주십시오."]
  amount: ["수량은 1 이상의 정수로 적어 주십시오. 칩은 그대로입니다."]
  unknown_name: ["'{name}' 님은 명단에 없습니다. 칩은 그대로입니다."]
  two_names: ["'{name}' 님이 한 분이 아닙니다. @아이디로 적어 주십시오. 칩은 그대로입니다."]
