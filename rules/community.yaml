# The community and its dealer.
# 커뮤니티와 딜러.

# The dealer's name in the story. Players may use it to mean the 딜러 side.
# 딜러의 캐릭터 이름. 플레이어가 딜러 쪽을 고를 때 이 이름을 써도 됩니다.
dealer: 하퍼

# Other names that the dealer answers to.
# 딜러를 부르는 다른 이름.
dealer_aliases: []

# The zone of opening hours, the daily allowance and every exported time.
# 영업시간, 일일 지급, 내보낸 기록의 기준 시간대.
timezone: Asia/Seoul

# Chips that every player gets once a day. 0 is none.
# 모든 플레이어에게 하루 한 번 지급하는 칩. 0이면 지급하지 않습니다.
daily_allowance: 0
