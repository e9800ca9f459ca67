# 바카디 (Barcardi). A hand keeps the settings that it started with.
# 바카디 설정입니다. 이미 시작한 판은 시작할 때의 설정으로 끝까지 진행합니다.

# The minimum bets that a host may choose from, in 잔.
# 호스트가 고를 수 있는 미니멈(잔)입니다.
minimums: [2, 4, 6]

# How many players a table seats (2 to 10).
# 한 테이블의 최소·최대 인원입니다(2~10명).
min_players: 2
max_players: 10

# The largest stake, in 잔, or null for no limit. A larger bet is asked back, never trimmed.
# A minimum above it is not offered.
# 한 번에 걸 수 있는 최대 잔 수입니다. null이면 제한이 없습니다. 넘는 베팅은 깎지 않고 다시 묻습니다.
# 이보다 큰 미니멈은 고를 수 없습니다.
max_bet: null

# Seconds to bet. Missing it gives up the hand and costs nothing.
# 베팅 제한 시간(초)입니다. 넘기면 그 판을 쉬고, 칩은 그대로입니다.
bet_seconds: 300

# Seconds to pick 딜러, the MPC or 타이.
# 딜러·MPC·타이 중에서 고르는 제한 시간(초)입니다.
pick_seconds: 300

# What becomes of the stake when the pick is missed: refund or lose.
# 시간 안에 고르지 못했을 때 건 칩을 돌려줄지(refund), 잃게 할지(lose) 정합니다.
missed_pick: refund

# Whether 딜러 and MPC picks get their stakes back on a tie. If false, they lose.
# Beware: the fee is a flat 1 chip, so true makes 딜러 a winning bet in the long run from 36 chips up.
# 타이가 나왔을 때 딜러·MPC를 고른 사람에게 건 칩을 돌려줄지 정합니다. false면 잃습니다.
# 주의: 수수료가 1잔으로 고정이라, true로 바꾸면 딜러에 36잔 이상 거는 쪽이 길게 보아 이득을 봅니다.
tie_returns_stakes: false
