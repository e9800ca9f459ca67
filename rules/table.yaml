# How a table opens and runs, in every game.
# 모든 게임에 공통인 테이블 운영 규칙.

# A host's recruitment post counts for this many hours.
# 모집 글이 유효한 시간.
recruitment_hours: 3

# true: only someone whose recruitment post the dealer saw can open a table. Locked accounts hide their posts.
# true이면 딜러가 모집 글을 본 사람만 테이블을 열 수 있습니다. 잠긴 계정의 글은 보이지 않을 수 있습니다.
require_recruitment: false

# How many hands a character can be in at once.
# 한 캐릭터가 동시에 참여할 수 있는 판의 수.
tables_per_character: 1

# When a hand can start, such as "20:00-02:00". null is always. A hand in progress is finished.
# 새 판을 시작할 수 있는 시간. 예: "20:00-02:00". null이면 항상. 진행 중인 판은 끝까지 합니다.
opening_hours: null

# When the host has to add the MPC, play starts without it after this many minutes.
# 호스트가 MPC를 초대해야 할 때, 이 시간(분)이 지나면 MPC 없이 시작합니다.
mpc_wait_minutes: 5

# A game with private cards seats only players who wrote within this many minutes.
# An opening or a staff order that the dealer reads later than this, after downtime, is asked for again.
# 비공개 패를 쓰는 게임은 이 시간(분) 안에 말한 사람만 앉힙니다.
# 봇이 꺼져 있다가 이보다 늦게 읽은 개장 요청과 스태프 지급 요청은 처리하지 않고 다시 묻습니다.
presence_minutes: 10

# A table with no hand closes, silently, after this many minutes.
# 판 없이 이 시간(분)이 지나면 테이블을 조용히 닫습니다.
idle_minutes: 30

# Warnings sent when a turn has a minute left: 1 or 0.
# 차례가 1분 남았을 때 보내는 알림: 1(보냄) 또는 0(안 보냄).
warnings: 1

# Replies that advance no hand (잔액, 규칙…), for each character in five minutes; also questions back, in one turn.
# 판과 무관한 답(잔액, 규칙 등)을 한 캐릭터에게 5분 동안 보내는 최대 횟수. 한 차례에 되묻는 횟수도 같습니다.
side_replies: 5

# 총괄 호출 pauses the table for this many minutes, unless an organiser acts first.
# 총괄 호출로 테이블이 멈추는 시간(분). 총괄이 먼저 조치하면 그에 따릅니다.
call_pause_minutes: 15
