# What the bot may spend.
# 봇이 쓸 수 있는 비용.

# Estimated dollars a day.
# 하루 예상 비용 한도(달러).
daily_budget: 10
