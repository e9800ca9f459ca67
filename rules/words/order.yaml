# The host's order of play. Each phrase here is matched against one whole word. See grammar.yaml for the notation.

cue: [
  (순서|순번|진행순서|플레이순서)(는|은|대로|로|가|를|)(요|), 차례(는|대로|로)(요|),
  순(으로|이에요|입니다|이요|이야|이다|이오|서로)(요|), 순$,
]
speaker: [(저|나|제|내|전|난|본인|소인|소생|이몸|과인|짐|본좌|소녀|호스트|주최자|방장|me)(<order.suffix>)*]
suffix: [
  님, 씨, 군, 양, 공, 경, 쨩, 선배, 언니, 오빠, 누나, 형, 이, 가, 은, 는, 도, 을, 를, 랑, 하고, 과, 와, 부터,
  까지, 으로, 로, 순, 순서, 께서, 요, 예요, 에요, 입니다, 임, 야, 다, 고, 오, 일세, 먼저, 다음,
]
step: [
  <order.first>, <order.last>, <order.after>, 그리고, 이어서, (두|세|네|다섯)번째(는|로|가|),
  (둘|셋|넷)째(는|로|가|), 번째(는|로|가|)(<order.suffix>)*,
]
first: [(먼저|처음|첫|첫째|첫번째|선|선공|시작)(은|는|이|으로|로|)(<order.suffix>)*]
last: [(마지막|끝|막|맨끝|맨뒤|꼴찌|나중)(은|는|이|으로|로|에|엔|)(<order.suffix>)*]
after: [(그|)(다음|담|뒤|후)(은|는|이|에|엔|으로|로|)(<order.suffix>)*]
# Words that may stand inside an order without being a seat.
filler: [
  (님|씨|군|양|공|경|선배|언니|오빠|누나|형)(<order.suffix>)*, 이, 가, 은, 는, 랑, 이랑, 하고, 요, 그, 맨,
  제일, 이렇게, 그렇게, 이대로, 딜러, 딜러님, 자, 음, 어, 아, 네, 예, 응, 좋아, 그럼, 일단, 우선, 그냥, 또,
  and, then, 저기, 이번엔, 이번에는, 오늘은, 저희, 우리, 둘, 셋, 넷, 둘이, 셋이, 넷이, 바꿔서, 반대로, 할게,
  하고요, 가고, 두, 세, 이고, 이고요, 입니다, 이에요, 예요,
]
# Words that may come next to an order, but are no part of it.
after_order: [
  <*.names>(<order.suffix>)*, (<*.options.*>|에프터|애프터|모닝|로우)(<syllable>)*,
  <table.minimum>(<syllable>)*, <table.random_order>(<syllable>)*,
  (<digit>)*(한|두|세|석|네|넉|다섯|여섯|열|)(잔|칩|개|명|판|분|인)(<order.suffix>|짜리|만)*, (<digit>)*, 한,
  넉, 석, 다섯, 여섯,
  "(더|다시|게임|종목|테이블|잘|좀|같이|함께|그대로|똑같이|오늘|지금|이제|정정|아니|인원|참가자|참가|멤버|\
    플레이어)(<order.suffix>)*",
  (할|갈|열|칠|돌릴)(게|께|래)(요|여|용|), (하|가|열|치)(죠|지|자|지요|겠(<syllable>)*),
  (합|갑|엽)(니다|시다), (해|가|열어)(요|줘|줘요|주(<syllable>)*|), (부탁|시작|진행)(<syllable>)*, 간다, 한다,
  감, 함, ㄱ(ㄱ)*,
]
# How a word ends that is a verb, an adverb or laughter rather than a name.
not_a_name: [
  "(니다|세요|어요|아요|해요|게요|네요|까요|나요|지요|군요|데요|래요|줘요|시오|겠소|겠다|겠어|ㄹ게|ㄹ까|\
    ㄹ래|ㄴ다|ㅆ다|ㅆ어|ㅆ지|ㅆ네|하자|시다|는데|니까|지만|면서|줘|죠|어서|아서|해서|으면|하면|잖아|거야|했|\
    었|았|없|봐|앉아)(요|)$$",
  ㅋ, ㅎ, ㅠ,
  "^^(안녕|빨리|얼른|어서|왜|뭐|누구|누가|어떻게|아직|다|모두|다들|전부|아무|상관|아까|정말|진짜|너무|안|\
    못|말고|빼고|이리|여기)(<order.suffix>)*$$",
]
# A sentence that ends in one of these was no order.
dismissed: ["?", 었, 았, 했, 였, 말고, 빼고, (으면|하면|이면)$$]
