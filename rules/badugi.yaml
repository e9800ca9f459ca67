# 로우바둑이 (Low Badugi). A hand keeps the settings that it started with.
# 로우바둑이 설정입니다. 이미 시작한 판은 시작할 때의 설정으로 끝까지 진행합니다.

# The minimums that a host may choose from, in 잔. The table's minimum is its seed: the price of 삥.
# 호스트가 고를 수 있는 미니멈(잔)입니다. 미니멈이 그 테이블의 시드, 곧 삥의 값이 됩니다.
minimums: [2, 4, 6]

# How many players a table seats (2 to 8).
# 한 테이블의 최소·최대 인원입니다(2~8명).
min_players: 2
max_players: 5

# How many seeds each player antes (1 to 100). A player with fewer chips antes them all.
# 패를 받기 전에 각자 내는 참가비가 시드의 몇 배인지 정합니다(1~100). 모자라면 가진 만큼 내고 올인합니다.
ante_seeds: 1

# 쿼터, 하프 and 풀 cost the call plus a share of the pot. If true, that pot counts the call too.
# 쿼터·하프·풀은 콜 값에 팟의 일부를 더한 값입니다. true면 내 콜 값까지 넣은 팟으로 계산합니다.
pot_includes_call: false

# How many raises may follow a round's opening bet (0 to 100), or null for no limit.
# 한 라운드에서 첫 베팅 뒤에 몇 번까지 올릴 수 있는지 정합니다(0~100). null이면 제한이 없습니다.
max_raises: null

# Seconds to bet. Missing it is 체크 if that is free, and otherwise 다이.
# 베팅 제한 시간(초)입니다. 넘기면 낼 칩이 없을 때는 체크, 있을 때는 다이가 됩니다.
bet_seconds: 300

# Seconds for an exchange, on one clock for everyone. Missing it is 패스.
# 카드 교환 제한 시간(초)이며 모두에게 함께 흐릅니다. 넘기면 패스가 됩니다.
exchange_seconds: 300

# How many seats the order moves on at 한 판 더 (0 to 7). 0 keeps the same 선.
# '한 판 더' 때 순서가 몇 자리 넘어가는지 정합니다(0~7). 0이면 선이 바뀌지 않습니다.
rotate_seats: 1
