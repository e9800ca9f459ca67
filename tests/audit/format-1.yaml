# rpbot 칩 기록. `rpbot verify 파일이름`으로 이 파일만 가지고 모든 판과 잔액을 다시 계산해 볼 수 있습니다.
#
# about       기록의 범위. purses는 운영진 지급분(grants), 하우스(house), 진행 중인 판의 팟(pots)입니다.
# characters  캐릭터별 시작 잔액(opening)과 끝 잔액(closing).
# hands       판. 자리(seats), 미니멈(minimum), 규칙(rules), 카드와 결과(result), 진행 순서(log).
#             commitment는 카드를 돌리기 전에 알린 봉인이고, secret과 salt로 같은 덱을 다시 만들 수 있습니다.
#             status는 finished 끝남, void 무효, live 진행 중. 진행 중인 판은 비밀값과 손패를 싣지 않습니다.
#             log의 deal은 카드 돌리기, expire는 시간 초과, undo는 정정입니다.
# transfers   칩이 움직인 내역. from에서 to로 chips만큼 옮겼고, balance는 옮긴 뒤의 잔액입니다.
#             원인은 판(hand)의 순서(step)와 메시지(message), 또는 운영진(organiser)과 사유(note)입니다.
#             메시지 없이 카드를 돌리거나 시간이 다 되어 움직인 칩에는 cause가 붙습니다.
#             reason은 ante 참가비, stake 베팅, return 돌려받음, win 딴 칩, loss 잃은 칩, correction 정정,
#             void 무효 환불, grant 지급, take 차감, allowance 일일 지급, reversal 취소.
# checksum    그 항목을 고치면 어긋나는 확인값.

format: 1
about:
  made_at: "2027-01-02 05:56:04+09:00"
  zone: "Asia/Seoul"
  first_transfer: 1
  last_transfer: 25
  counts: {characters: 4, hands: 4, transfers: 25}
  purses:
    grants: {opening: 0, closing: -69}
    house: {opening: 0, closing: 1}
    pots: {opening: 0, closing: 8}
  checksum: "ba85384a"

characters:
- {character: 1, name: 아린, handle: 아린, opening: 0, closing: 25, checksum: "3b7ab389"}
- {character: 2, name: 도윤, handle: 도윤, opening: 0, closing: 23, checksum: "a076b4fb"}
- {character: 3, name: 이솔, handle: 이솔, opening: 0, closing: 12, checksum: "05bcb92f"}
- {character: 4, name: "루시안 베일", handle: "루시안 베일", opening: 0, closing: 0, checksum: "a1706bb4"}

hands:
- hand: 1
  game: barcardi
  table: 1
  status: finished
  started_at: "2027-01-01 23:58:10+09:00"
  ended_at: "2027-01-01 23:59:00+09:00"
  minimum: 2
  mpc: "루시안 베일"
  seats:
  - {seat: 1, character: 1, name: 아린}
  - {seat: 2, character: 2, name: 도윤}
  rules: {minimums: [2, 4, 6], min_players: 2, max_players: 10, max_bet: null, bet_seconds: 300, pick_seconds: 300, missed_pick: refund, tie_returns_stakes: false}
  commitment: "813f84ec03861433e373d060431469a971d9279a0309c403878c4bf66dd9c10a"
  secret: "c8629ca178f6be0e309a4a1d14ce157c2cab4012747154e376afe607699bf38d"
  salt: "6"
  scripted_deck: ["9S", "2D", KH, "3C"]
  result:
    mpc: {cards: "♠9 ♥K", score: 9}
    dealer: {cards: "♦2 ♣3", score: 5}
    winner: mpc
    seats:
    - {name: 아린, stake: 2, pick: mpc, net: 2}
    - {name: 도윤, stake: 3, pick: dealer, net: -3}
  log:
  - step: 1
    at: "2027-01-01 23:58:20+09:00"
    seat: 1
    name: 아린
    action: {bet: 2}
    balance: 20
    message: {text: "(잔을 밀며) 두 잔.", name: 아린, at: "2027-01-01 23:58:20+09:00", id: "2"}
    transfers: [4]
  - step: 2
    at: "2027-01-01 23:58:30+09:00"
    seat: 2
    name: 도윤
    action: {bet: 4}
    balance: 20
    message: {text: "네 잔 걸지.", name: 도윤, at: "2027-01-01 23:58:30+09:00", id: "3"}
    transfers: [5]
  - step: 3
    at: "2027-01-01 23:58:40+09:00"
    undo: true
    message: {text: "정정, 세 잔.", name: 도윤, at: "2027-01-01 23:58:40+09:00", id: "4"}
    transfers: [6]
  - step: 4
    at: "2027-01-01 23:58:40+09:00"
    seat: 2
    name: 도윤
    action: {bet: 3}
    balance: 20
    message: {text: "정정, 세 잔.", name: 도윤, at: "2027-01-01 23:58:40+09:00", id: "4"}
    transfers: [7]
  - step: 5
    at: "2027-01-01 23:58:50+09:00"
    seat: 1
    name: 아린
    action: {pick: mpc}
    balance: 18
    message: {text: "루시안.", name: 아린, at: "2027-01-01 23:58:50+09:00", id: "5"}
  - step: 6
    at: "2027-01-01 23:59:00+09:00"
    seat: 2
    name: 도윤
    action: {pick: dealer}
    balance: 17
    message: {text: "딜러에게.", name: 도윤, at: "2027-01-01 23:59:00+09:00", id: "6"}
  - step: 7
    at: "2027-01-01 23:59:00+09:00"
    deal: {balances: [18, 17]}
    transfers: [8, 9, 10]
  checksum: "1e37d517"
- hand: 2
  game: badugi
  table: 2
  status: finished
  started_at: "2027-01-01 23:59:30+09:00"
  ended_at: "2027-01-02 00:00:30+09:00"
  minimum: 2
  seats:
  - {seat: 1, character: 1, name: 아린}
  - {seat: 2, character: 3, name: 이솔}
  rules: {minimums: [2, 4, 6], min_players: 2, max_players: 5, ante_seeds: 1, pot_includes_call: false, max_raises: null, bet_seconds: 300, exchange_seconds: 300, rotate_seats: 1}
  commitment: "fe6f377ad847b9e6bb3e35c9dce10cbdf939cd2ce8cbd96801451b3b6762adc2"
  secret: "0d2153135c96284ddd83fdbbd82482b252fae40f2ec4b652cb3aa65fdfcbd2c2"
  salt: "9"
  scripted_deck: [AS, KS, "2H", KH, "3D", QD, "4C", JC, "5S"]
  result:
    pots: [8]
    showdown: false
    seats:
    - {name: 아린, dealt: "♠A ♥2 ♦3 ♣4", morning: pass, cards: "♠A ♥2 ♦3 ♣4", plays: "♠A ♥2 ♦3 ♣4", folded: false, paid: 4, won: 8, net: 4}
    - {name: 이솔, dealt: "♠K ♥K ♦Q ♣J", morning: "♠K → ♠5", cards: "♠5 ♥K ♦Q ♣J", plays: "♠5 ♣J ♦Q ♥K", folded: true, paid: 4, won: 0, net: -4}
  log:
  - step: 1
    at: "2027-01-01 23:59:30+09:00"
    deal: {balances: [22, 20]}
    transfers: [11, 12]
  - step: 2
    at: "2027-01-01 23:59:40+09:00"
    seat: 1
    name: 아린
    action: {action: ping}
    balance: 20
    message: {text: 삥, name: 아린, at: "2027-01-01 23:59:40+09:00", id: "10"}
    transfers: [13]
  - step: 3
    at: "2027-01-01 23:59:50+09:00"
    seat: 2
    name: 이솔
    action: {action: call}
    balance: 18
    message: {text: 콜, name: 이솔, at: "2027-01-01 23:59:50+09:00", id: "11"}
    transfers: [14]
  - step: 4
    at: "2027-01-02 00:00:00+09:00"
    seat: 1
    name: 아린
    action: {discard: []}
    balance: 18
    message: {text: 패스, name: 아린, private: true, at: "2027-01-02 00:00:00+09:00", id: "12"}
  - step: 5
    at: "2027-01-02 00:00:10+09:00"
    seat: 2
    name: 이솔
    action: {discard: [1]}
    balance: 16
    message: {text: "1번", name: 이솔, private: true, at: "2027-01-02 00:00:10+09:00", id: "13"}
  - step: 6
    at: "2027-01-02 00:00:20+09:00"
    seat: 1
    name: 아린
    action: {action: check}
    balance: 18
    message: {text: 체크, name: 아린, at: "2027-01-02 00:00:20+09:00", id: "14"}
  - step: 7
    at: "2027-01-02 00:00:30+09:00"
    seat: 2
    name: 이솔
    action: {action: fold}
    balance: 16
    message: {text: 다이, name: 이솔, at: "2027-01-02 00:00:30+09:00", id: "15"}
    transfers: [15]
  checksum: "6a077f04"
- hand: 3
  game: barcardi
  table: 1
  status: void
  started_at: "2027-01-02 00:00:40+09:00"
  ended_at: "2027-01-02 00:00:50+09:00"
  minimum: 2
  mpc: "루시안 베일"
  seats:
  - {seat: 1, character: 1, name: 아린}
  - {seat: 2, character: 2, name: 도윤}
  rules: {minimums: [2, 4, 6], min_players: 2, max_players: 10, max_bet: null, bet_seconds: 300, pick_seconds: 300, missed_pick: refund, tie_returns_stakes: false}
  commitment: "5cf93002f44c190e30083b892d6ab04fab5f29f37d1253f9d7c4a1bfa1fe02cf"
  secret: "bfc691664289379d9266c1d38a98d90ee01b64c570bcc03eec64b9acd164c203"
  result:
    seats:
    - {name: 아린, stake: 6}
    - {name: 도윤, stake: 0}
  void:
    organiser: 총괄
    note: "순서가 틀림"
    refunds:
    - {transfer: 21, from: pot, to: 1, chips: 6}
  log:
  - step: 1
    at: "2027-01-02 00:00:50+09:00"
    seat: 1
    name: 아린
    action: {bet: 6}
    balance: 25
    message: {text: "여섯 잔.", name: 아린, at: "2027-01-02 00:00:50+09:00", id: "17"}
    transfers: [20]
  checksum: "93511d75"
- hand: 4
  game: badugi
  table: 3
  status: live
  started_at: "2027-01-02 00:01:10+09:00"
  minimum: 2
  seats:
  - {seat: 1, character: 2, name: 도윤}
  - {seat: 2, character: 3, name: 이솔}
  rules: {minimums: [2, 4, 6], min_players: 2, max_players: 5, ante_seeds: 1, pot_includes_call: false, max_raises: null, bet_seconds: 300, exchange_seconds: 300, rotate_seats: 1}
  commitment: "015b3c8919bcc3e4f68079000cec608209a0d49c2ee1ffd31b6c494e2dca6b3e"
  salt: "19"
  log:
  - step: 1
    at: "2027-01-02 00:01:10+09:00"
    deal: {balances: [27, 16]}
    transfers: [22, 23]
  - step: 2
    at: "2027-01-02 00:01:20+09:00"
    seat: 1
    name: 도윤
    action: {action: ping}
    balance: 25
    message: {text: 삥, name: 도윤, at: "2027-01-02 00:01:20+09:00", id: "20"}
    transfers: [24]
  - step: 3
    at: "2027-01-02 00:01:30+09:00"
    seat: 2
    name: 이솔
    action: {action: call}
    balance: 14
    message: {text: 콜, name: 이솔, at: "2027-01-02 00:01:30+09:00", id: "21"}
    transfers: [25]
  checksum: "a66b9e6f"

transfers:
- transfer: 1
  at: "2027-01-01 23:58:00+09:00"
  reason: grant
  chips: 20
  from: {purse: grants, balance: -20}
  to: {character: 1, name: 아린, balance: 20}
  organiser: rpbot
  note: "시작 칩"
  checksum: "46f06954"
- transfer: 2
  at: "2027-01-01 23:58:00+09:00"
  reason: grant
  chips: 20
  from: {purse: grants, balance: -40}
  to: {character: 2, name: 도윤, balance: 20}
  organiser: rpbot
  note: "시작 칩"
  checksum: "2402bfeb"
- transfer: 3
  at: "2027-01-01 23:58:00+09:00"
  reason: grant
  chips: 20
  from: {purse: grants, balance: -60}
  to: {character: 3, name: 이솔, balance: 20}
  organiser: rpbot
  note: "시작 칩"
  checksum: "a762d537"
- transfer: 4
  at: "2027-01-01 23:58:20+09:00"
  reason: stake
  chips: 2
  from: {character: 1, name: 아린, balance: 18}
  to: {purse: pot, balance: 2}
  hand: 1
  step: 1
  message: {text: "(잔을 밀며) 두 잔.", name: 아린, at: "2027-01-01 23:58:20+09:00", id: "2"}
  checksum: "4602643c"
- transfer: 5
  at: "2027-01-01 23:58:30+09:00"
  reason: stake
  chips: 4
  from: {character: 2, name: 도윤, balance: 16}
  to: {purse: pot, balance: 6}
  hand: 1
  step: 2
  message: {text: "네 잔 걸지.", name: 도윤, at: "2027-01-01 23:58:30+09:00", id: "3"}
  checksum: "fa35f285"
- transfer: 6
  at: "2027-01-01 23:58:40+09:00"
  reason: correction
  chips: 4
  from: {purse: pot, balance: 2}
  to: {character: 2, name: 도윤, balance: 20}
  hand: 1
  step: 3
  message: {text: "정정, 세 잔.", name: 도윤, at: "2027-01-01 23:58:40+09:00", id: "4"}
  checksum: "63e0ef0e"
- transfer: 7
  at: "2027-01-01 23:58:40+09:00"
  reason: stake
  chips: 3
  from: {character: 2, name: 도윤, balance: 17}
  to: {purse: pot, balance: 5}
  hand: 1
  step: 4
  message: {text: "정정, 세 잔.", name: 도윤, at: "2027-01-01 23:58:40+09:00", id: "4"}
  checksum: "bec846eb"
- transfer: 8
  at: "2027-01-01 23:59:00+09:00"
  reason: return
  chips: 2
  from: {purse: pot, balance: 3}
  to: {character: 1, name: 아린, balance: 20}
  hand: 1
  step: 7
  cause: deal
  checksum: "2309302a"
- transfer: 9
  at: "2027-01-01 23:59:00+09:00"
  reason: win
  chips: 2
  from: {purse: house, balance: -2}
  to: {character: 1, name: 아린, balance: 22}
  hand: 1
  step: 7
  cause: deal
  checksum: "fe367fdc"
- transfer: 10
  at: "2027-01-01 23:59:00+09:00"
  reason: loss
  chips: 3
  from: {purse: pot, balance: 0}
  to: {purse: house, balance: 1}
  hand: 1
  step: 7
  cause: deal
  checksum: "24be812f"
- transfer: 11
  at: "2027-01-01 23:59:30+09:00"
  reason: ante
  chips: 2
  from: {character: 1, name: 아린, balance: 20}
  to: {purse: pot, balance: 2}
  hand: 2
  step: 1
  cause: deal
  checksum: "c2ab385b"
- transfer: 12
  at: "2027-01-01 23:59:30+09:00"
  reason: ante
  chips: 2
  from: {character: 3, name: 이솔, balance: 18}
  to: {purse: pot, balance: 4}
  hand: 2
  step: 1
  cause: deal
  checksum: "b56fd88f"
- transfer: 13
  at: "2027-01-01 23:59:40+09:00"
  reason: stake
  chips: 2
  from: {character: 1, name: 아린, balance: 18}
  to: {purse: pot, balance: 6}
  hand: 2
  step: 2
  message: {text: 삥, name: 아린, at: "2027-01-01 23:59:40+09:00", id: "10"}
  checksum: "1baa8999"
- transfer: 14
  at: "2027-01-01 23:59:50+09:00"
  reason: stake
  chips: 2
  from: {character: 3, name: 이솔, balance: 16}
  to: {purse: pot, balance: 8}
  hand: 2
  step: 3
  message: {text: 콜, name: 이솔, at: "2027-01-01 23:59:50+09:00", id: "11"}
  checksum: "01492441"
- transfer: 15
  at: "2027-01-02 00:00:30+09:00"
  reason: win
  chips: 8
  from: {purse: pot, balance: 0}
  to: {character: 1, name: 아린, balance: 26}
  hand: 2
  step: 7
  message: {text: 다이, name: 이솔, at: "2027-01-02 00:00:30+09:00", id: "15"}
  checksum: "66fec1ba"
- transfer: 16
  at: "2027-01-02 00:00:30+09:00"
  reason: grant
  chips: 10
  from: {purse: grants, balance: -70}
  to: {character: 2, name: 도윤, balance: 27}
  organiser: 총괄
  note: "이벤트 보상"
  checksum: "c141f5b6"
- transfer: 17
  at: "2027-01-02 00:00:30+09:00"
  reason: grant
  chips: 5
  from: {purse: grants, balance: -75}
  to: {character: 3, name: 이솔, balance: 21}
  organiser: 총괄
  note: 착오
  reversed_by: 18
  checksum: "5d56cbdc"
- transfer: 18
  at: "2027-01-02 00:00:30+09:00"
  reason: reversal
  chips: 5
  from: {character: 3, name: 이솔, balance: 16}
  to: {purse: grants, balance: -70}
  organiser: 총괄
  note: "잘못 지급"
  reverses: 17
  checksum: "6ac6fce0"
- transfer: 19
  at: "2027-01-02 00:00:30+09:00"
  reason: take
  chips: 1
  from: {character: 1, name: 아린, balance: 25}
  to: {purse: grants, balance: -69}
  organiser: 총괄
  note: 술값
  checksum: "677ef810"
- transfer: 20
  at: "2027-01-02 00:00:50+09:00"
  reason: stake
  chips: 6
  from: {character: 1, name: 아린, balance: 19}
  to: {purse: pot, balance: 6}
  hand: 3
  step: 1
  message: {text: "여섯 잔.", name: 아린, at: "2027-01-02 00:00:50+09:00", id: "17"}
  checksum: "69f291ca"
- transfer: 21
  at: "2027-01-02 00:00:50+09:00"
  reason: void
  chips: 6
  from: {purse: pot, balance: 0}
  to: {character: 1, name: 아린, balance: 25}
  hand: 3
  organiser: 총괄
  note: "순서가 틀림"
  checksum: "fe9b650c"
- transfer: 22
  at: "2027-01-02 00:01:10+09:00"
  reason: ante
  chips: 2
  from: {character: 2, name: 도윤, balance: 25}
  to: {purse: pot, balance: 2}
  hand: 4
  step: 1
  cause: deal
  checksum: "78c2b9fa"
- transfer: 23
  at: "2027-01-02 00:01:10+09:00"
  reason: ante
  chips: 2
  from: {character: 3, name: 이솔, balance: 14}
  to: {purse: pot, balance: 4}
  hand: 4
  step: 1
  cause: deal
  checksum: "cf549c63"
- transfer: 24
  at: "2027-01-02 00:01:20+09:00"
  reason: stake
  chips: 2
  from: {character: 2, name: 도윤, balance: 23}
  to: {purse: pot, balance: 6}
  hand: 4
  step: 2
  message: {text: 삥, name: 도윤, at: "2027-01-02 00:01:20+09:00", id: "20"}
  checksum: "519ca118"
- transfer: 25
  at: "2027-01-02 00:01:30+09:00"
  reason: stake
  chips: 2
  from: {character: 3, name: 이솔, balance: 12}
  to: {purse: pot, balance: 8}
  hand: 4
  step: 3
  message: {text: 콜, name: 이솔, at: "2027-01-02 00:01:30+09:00", id: "21"}
  checksum: "0686182a"
