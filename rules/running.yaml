# What the bot may spend, and how often it reads.
# 봇이 쓸 수 있는 비용과 메시지를 읽는 간격.

# Estimated dollars a day. Like X's, the day starts at 00:00 UTC. Mastodon costs nothing.
# 하루 예상 비용 한도(달러). X처럼 하루는 UTC 0시(한국 시간 오전 9시)에 시작합니다. 마스토돈은 무료입니다.
daily_budget: 10

# At this share of the budget no new hand starts and posts are no longer read. Hands in progress finish.
# 한도의 이 비율(%)에 이르면 새 판을 열지 않고 타임라인도 읽지 않습니다. 진행 중인 판은 끝까지 합니다.
stop_at_percent: 90

# Dollars for each thing that X bills. X publishes no Chat prices, so the last two are its DM prices.
# X가 건당 청구하는 금액(달러). Chat 요금은 공개되어 있지 않아 마지막 둘은 DM 요금을 적었습니다.
prices:
  post_read: 0.005
  # 0.001 if the dealer account owns the developer app.
  # 딜러 계정이 개발자 앱의 소유자라면 0.001.
  mention_read: 0.005
  post_reply: 0.010
  user_read: 0.010
  chat_read: 0.010
  chat_send: 0.015

# Seconds between reads. The bot slows down by itself when a rate limit runs low.
# 읽는 간격(초). 호출 한도가 얼마 남지 않으면 봇이 알아서 늦춥니다.
polling:
  # While a hand is being played, or someone has just spoken.
  # 판이 진행 중이거나 방금 누군가 말했을 때.
  busy_seconds: 3
  # While a table is open and quiet.
  # 테이블이 열려 있지만 조용할 때.
  table_seconds: 10
  # With no table open. A new group is noticed within this time.
  # 열린 테이블이 없을 때. 새 그룹은 이 시간 안에 알아차립니다.
  idle_seconds: 25
  # Recruitment posts and mentions.
  # 모집 글과 멘션.
  timeline_seconds: 90
  # A group with no table has the timeline read at once, unless it was read within this time.
  # 테이블이 없는 그룹에서 말이 오면 타임라인을 바로 읽되, 이 시간 안에 읽었다면 건너뜁니다.
  timeline_gap_seconds: 15

# Rate limits assumed until the platform reports its own, as {minutes: calls}.
# 플랫폼이 한도를 알려 주기 전까지 가정하는 호출 한도. {분: 호출 수} 형식입니다.
limits:
  home: {15: 180}
  mentions: {15: 300}
  reply: {15: 100}
  users: {15: 900}
  conversation: {15: 50, 1440: 1000}
  events: {1440: 10000}
  public_keys: {1440: 10000}
  inbox: {1440: 10000}
  mastodon.calls: {5: 300}
  mastodon.paging: {15: 300}
  mastodon.posts: {180: 300}
