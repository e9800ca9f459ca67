# Messages that are nothing but a command: "교환: 3, 4", "콜 2", "타이에 4잔". See grammar.yaml for the notation.
# A message is read this way only if every word of it is known, so these lists hold plain forms alone.

# Before the move.
opening: [네$, 넵, 예$, 음$, 자$, 그럼, 그냥, 일단, 저는, 나는, 저도, 나도, 저$, 나$, 전$, 난$, 이번(엔|에는| 판은), 정정]
honorific: [님, 씨]
# After it.
ending: [(이|)(요|용|여|염), 입니다, (이에|예)요, 임$, ㄱ(ㄱ)*, 고고, ^_고$, 감사(합니다|해요), <terse.doing>]
doing: [
  (할|갈)(게|께|래)(요|용|), (하|가)겠(습니다|어요|소|다|어), 합니다, 갑니다, 한다, 간다, 함$,
  부탁(해|해요|합니다|드려요|드립니다|이요|요|), 해 (줘|줘요|주세요|주십시오),
]
particle: [으로, 로, 만, 을, 를]
please: [주세요, 주십시오, 주시오, 줘(요|)]
units: [잔, 칩, 개]
staking: [걸(게|께|래)(요|용|), 걸겠(습니다|어요|소|다|어), 겁니다, 건다, 걸어요, 걸기, 걸어 (줘|줘요|주세요)]
bet_label: [(베팅|배팅|벳|bet)(액| 금액|)(은|), 선택(은|), 픽(은|), pick]
# With a verb the message is prose, so a large bet is confirmed first.
verbs: [<terse.doing>, <terse.please>, <terse.staking>, <terse.barcardi.placing>]
# A whole recruitment post.
offer: [
  "([|)<*.names>(]|/|,|) (<table.minimum> |)(<digit>|두|네|넉|여섯) 잔 (이상|부터)(<terse.ending>|)(]|)",
  "([|)<*.names>(]|/|,|) (<table.minimum> |)(<digit>|두|네|넉|여섯) 잔(짜리|으로|)(,|.|!|) <terse.inviting>(]|)",
]
inviting: [
  (인원 |멤버 |참가자 |)(모집|구인)( 중|)(<grammar.copula>|합니다|해요|함|), (멤버 |인원 |)(구함|구해요|구합니다),
  (한 |)자리 (하나 |)(있|남았|났|비었)(어요|습니다|음),
]
# Copied from the dealer's prompt.
balance: ["(보유|잔액) <digit>(<digit>)* (잔|)( <terse.barcardi.out_of>|)"]

barcardi:
  label: [<barcardi.names>, 칩, 판돈(은|)]
  dealer: [딜러, dealer]
  mpc: [<mpc>, mpc, 엠피(씨|시)]
  tie: [타이, tie, 무승부]
  towards: [에게(로|), 한테, 께, 에(다|다가|), 쪽, 편, 승, 승리]
  placing: [
    (둘|고를|올릴)(게|께|래)(요|), (두|고르|올리)겠(습니다|어요|소), 둡니다, 고릅니다, 올립니다, 올려 (줘|주세요),
  ]
  all: [올 인, all in]
  minimum: [미니멈, 최소]
  out_of: [중(에서|에|)]
  leave: [(이번 판 |)빠지기, 불참, 포기, 기권]

badugi:
  label: [<badugi.names>, 액션, (첫|아침|점심|저녁|마지막) (베팅|배팅)(은|)]
  draw_label: [<badugi.names>, (아침|점심|저녁)(은|), 카드(는|), 패, 선택]
  throwing: [
    (교환|교체|체인지|드로우|디스카드)( 신청| 요청|)(은|는|),
    (버릴|바꿀|교환할|교체할|버리실|바꾸실) (카드|패|것|거|건)(은|는|),
    (버릴|바꿀)(게|께|래)(요|용|), (버리|바꾸)겠(습니다|어요|소|다), 버립니다, 바꿉니다, 버린다, 바꾼다,
    (버려|바꿔)(요|), 버림, 바꿈, 버리기, 바꾸기, change, discard, draw, ㄱㅎ,
  ]
  keeping: [남기고, 남김, 남기기, 남길(게|께|래)(요|), 남겨(요|), 두고, 놔두고, 킵(하고|), keep, 유지(하고|)]
  kept_label: [남길 (카드|패|것|거|건)(은|는|), 킵, keep, 유지]
  # 빼고 is both "take out" and "except".
  without: [빼고]
  except: [제외(하고|), 말고]
  rest: [다, 전부( 다|), 모두( 다|), 싹( 다|), 전체, all, 나머지(는|)]
  pass: [패스, pass, 스테이, 없음, 없습니다, 없어요, 안 함, x]
  and: [이랑, 랑, 하고, 과, 와, 그리고, 및]

# In a longer message, what can stand between the cards of one list.
between_cards: ["(번|)(<badugi.draw.and>|/|.|:)"]
