# The host's order of play. The first lists are matched against one whole word. See grammar.yaml for the notation.

cue: [
  (순서|순번|진행순서|플레이순서|배팅순서|베팅순서|턴순서)(는|은|대로|로|으로|가|를|), 차례(는|대로|로|)(!차례), 순(으로|서로|)(=<order.ending>|$),
]
speaker: [
  (저|나|제|내|전|난|본인|소인|소생|소첩|소승|쇤네|이몸|이사람|이늙은이|과인|짐|본좌|본관|소녀|호스트|주최자|방장|me), 지가, 지는,
  내래, 접니다, 납니다, 날세, 저올시다, 이(할미|할애비|누나|언니|형님|오빠|아저씨), 노부, 빈도, 소신, 소자, 소관,
]
# The host, inside a word that holds no other name.
speaker_run_on: [(저|나|제가|내가|는)(먼저|부터|다음|마지막), (순서|순서는|먼저|다음|그담|마지막|마지막은)(저|나)]
# The host, with a particle that gives no seat.
speaker_inside: ["(저|나|제|내|본인|소인|소생|짐|이몸)(한테|에게|게|보다|두|로부터|로서|는요|는야|까정|마저|조차|또한|역시|도)(<syllable>)*"]
# These only look like the host with a suffix.
not_speaker: [나(이|와|은|을|용|경|가)(<order.suffix>)*, (내|전|제|난)(용|과|공|경|군|양|다|고|오|야|도|의|지|임|네|이|하고)(<order.suffix>)*,
  짐(용|과|도|하고|이(!$$))(<order.suffix>)*,
  전(까지|부터|으로|은)(<order.suffix>)*, 저(지|의|하고요)]
honorific: [
  님, 씨, 군, 양, 공, 경, 쨩, 짱, 선배, 후배, 언니, 오빠, 누나, 누님, 누이, 형, 오라버니, 아우, 낭자, 도령, 도련님, 선생, 아씨, 아가씨,
  나리, 대감, 소저, 소협, 대협, 공자, 여사, 부인, 영애, 행님, 아재, 아저씨, 이모, 삼촌, 동지, 동무, 사형, 사매, 사제, 학생, 요원,
  대원, 박사, 교수, 작가, 기사, 사장, 부장, 과장, 팀장, 대리, 대장, 선장, 전하, 폐하, 각하, 마마, 자매, 형제, 신부, 수녀,
  대공, 공작, 후작, 백작, 자작, 남작, 공녀, 공주, 왕자, 왕녀, 황자, 황녀, 영식, 저하, 마님, 마담, 영감, 어르신, 할매, 할배, 할머니, 할아버지,
  장군, 단장, 함장, 반장, 실장, 회장, 소장, 원장, 국장, 차장, 주임, 사원, 인턴, 대표, 감독, 코치, 기자, 형사, 경위, 경감, 순경, 탐정, 검사,
  변호사, 간호사, 쌤, 샘, (대|중|소)(위|령), (상|중|하)사, 병장, (상|일|이)병, 사부, 사숙, 사저, 도사, 도장, 스님, 대사, 장로, 문주, 사제,
  집사, 성녀, 용사, 마법사, 총각, 처자, 성님, 아지매, 아줌마, 아주머니, 동생, 오너, 찡, 손님,
]
particle: [
  <order.honorific>, 이, 가, 은, 는, 도, 을, 를, 랑, 하고, 과, 와, 부터, 까지, 으로, 로, 순, 순서, 께서, 만, 의,
  <order.dative>, 로부터,
]
dative: [에게, 한테, 께]
suffix: [<order.particle>, <order.ending>]
# What may join a name to the next in unspaced text.
joint: [님, 씨, 이, 가, 은, 는, 랑, 하고, 부터]
ending: [
  (이|)(요|오|야|다|고|구|고요|구요|고예|며|여|유|예|용|염|지|죠|지요|라예|라네|라오|란다|랍니다|올시다|외다|옵니다|데이|당|어요|일세|라요|여유|구먼|다요|네|네요|군요|지라|제|쥬|옵니다|야요|냥|다냥|니라|로다|옵고|오며|사와요|옵니다요|구유|에유|랑께|지예|어라|어도|라도|우다|우꽈|지롱|라우|구마|래이|랍니당|쇼|구려)(잉|),
  (이에|에|예)(요|용|여), 입(니다|니다요|니더|니당|네다|죠|지요), 임(다|돠|),
]
step: [
  <order.first>, <order.last>, <order.middle>, <order.after>, <order.puzzling>, <order.and>,
  ((두|세|네|다섯|여섯|<digit>)번째|(둘|셋|넷|다섯|여섯)째|<digit>(번|등|빠|순위))<order.place_end>,
]
and: [그리고, 그리구, 그라고, 글고]
place_end: [(순서|차례|자리|타자|주자|턴|순번|수|)(에|엔|)(<order.suffix>)*]
first: [
  (맨|)(먼저|처음|첨|첫|선빵|상석|선발|킥오프|선착|첫째|첫번째|첫빠|일등|일번|선|선공|선두|선봉|선수|필두|앞장|스타트|시작)<order.place_end>, 맨앞<order.place_end>, 앞(은|이),
  (앞장(서|설|섭|선)|앞(서|설|섭|선))(<syllable>)*,
]
last: [(맨|)(마지막|최종|클로징|피날레|엔딩|끝|막|막판|막차|막타|꼴찌|꼴등|꼬래비|나중|후공|후미|말석|후위|최후|막째|끄트머리|끝자리|꽁무니|대미|마무리|라스트|막내(=이|여|다|야|로|예))<order.place_end>,
  맨뒤<order.place_end>, 마무리(하|한|할|합|해)(<syllable>)*, 맺(<syllable>)*, 끝내(고|요|자|라|)]
middle: [(가운데|중간|중군)<order.place_end>]
after: [(그|)(다음|담|뒤|후)<order.place_end>, (그아래|그밑|이후|그이후)<order.place_end>, 뒤따(르|를|라|른|릅)(<syllable>)*, (뒤|)(이어|이어서), 받(고|아서), 이어받(<syllable>)*]
puzzling: [(뒤|끝|마지막)에서(<order.suffix>)*, (앞|전|사이|옆|왼쪽|오른쪽)(에|엔|으로|로)(<order.suffix>)*, (앞|사이)(<order.suffix>)*]
# A place that ends so belongs to the name before it.
ends_clause: [<syllable><order.ending>$$, (시작으로|필두로|아서)$$]
# Like a comma, these lead on to the next name.
and_then: [
  <order.turn_verbs>(옵|)(고|구|고서|며)(요|유|예|), 거쳐(서|), 지나(서|), 나서, 시작(해|해서|하여), 갔다가, 그러(고|구), 해(서|가|갖고),
  것이(고|며), (테|터이|거)니(까|), 테(고|구), (하|가|걸|서|두|따르|끝나|끝내)(시|)(면|믄),
]
# What one does with a turn or a place. The endings are listed too, or 하린 and 서연 would be verbs.
turn_verbs: [(하|허|가|걸|거|서|치|맡|잡|돌|돌리|두|따르|따라오|잇|이으|밟|지키|열|들어가|기다리|시작하|장식하|마무리하|끊|앉|들|나서|모시|드리|주|양보하|맡기)(시|으시|)]
turn_shapes: [하-, 가-, 걸-, 서-, 치-, 맡-, 잡-, 돌-, 돌리-, 두-, 따르-, 모시-, 잇-, 들어가-, 기다리-, 장식하-, 앉-, 나서-, 드리-, 양보하-]
# A verb that closes a clause, in any level of speech.
closing: [
  "(으|)(시|십|사옵|옵|습|)(겠(<syllable>)*|게|께|래|니다|니더|시다|란다|랍니다|리다|리라|노라|는다|세요|셔요|시오|시게|소서|죠|지요|도록)\
    (요|유|용|여|예|잉|냥|)",
]
# Verbs of a turn that are as much verbs of daily life.
everyday: [^^(앉|들어|기다|따라|나서|나설|드리|드릴|양보|밟|지키|맺), (면|믄)$$]
# Words that may stand inside an order without being a seat.
filler: [
  젤, 가장, (둘|셋|넷)(을|이서|다), 이래, (이렇게|그렇게|요렇게|이대로)(<order.ending>|), (할|갈|걸|설|따를|맡을|이을|앉을), 차례로(요|), 시계방향(<order.suffix>)*,
  넵, 넹, 네네, 옙, 앗, 아하, 흠, 으음, 오케이, 그래, 그럼요, 입(니다|니당|니더|네다), 임(다|), 으로, 로, 뭐, 그러면, 그러니까, 물론, 역시, 차례차례, 혼자(서|)(요|), (둘|셋|넷)이(서|서만|만|요),
  이번에도, 당연히, 바로, 이, 가, 은, 는, 랑, 이랑, 하고, 요, 그, 맨,
  제일, 딜러, 딜러님, 자, 음, 어, 아, 네, 예, 응, 좋아, 그럼, 일단, 우선, 그냥, 또,
  and, then, 저기, 이번엔, 이번에는, 오늘은, 저희, 우리, 둘, 셋, 넷, 둘이, 셋이, 넷이, 할게,
  하고요, 가고, 두, 세, 이고, 이고요, 이에요, 예요,
]
# Words that may come next to an order, but are no part of it.
after_order: [
  <*.names>(<order.suffix>)*, (<*.options.*>|에프터|애프터|모닝|로우)(<syllable>)*,
  <table.minimum>(<order.suffix>)*, <table.random_order>(<syllable>)*,
  (<digit>)*(한|두|세|석|네|넉|다섯|여섯|열|)(잔|칩|개|명|판|번|분|인)(<order.suffix>|짜리|더|에)*,
  (다음|이번|마지막|첫)판(<order.suffix>|엔|에)*, 되겠(<syllable>)*, 주(세요|시오|십시오), 줘(요|), 리겜, (<digit>)*, 한,
  넉, 석, 다섯, 여섯,
  "(더|다시|게임|종목|테이블|잘|좀|같이|함께|그대로|똑같이|오늘|지금|이제|정정|아니|인원|참가자|참가|멤버|\
    플레이어)(<order.suffix>)*",
  (할|갈|열|칠|돌릴)(게|께|래)(요|여|용|), (하|가|열|치)(죠|지|자|지요|겠(<syllable>)*),
  (합|갑|엽)(니다|시다), (해|가|열어)(요|줘|줘요|주(<syllable>)*|), (부탁|시작|진행)(<syllable>)*, 간다, 한다,
  감, 함, ㄱ(ㄱ)*, 고고, 개설, 오픈, 바랍니다, 요청(<syllable>)*, 돌려(<syllable>)*, 좋(아요|겠어요|겠어|겠소|겠다|습니다),
  <order.turn_verbs>(죠|지요|자|오|세요|셔요|게|께|도록|노라|려무나|갔습네다|겠(<syllable>)*), (하|가|걸|맡|돌|돌리|기다리)(지|세|소), (하|걸|서|맡으)마, 따르라, 따라와(요|), ㅇㅇ,
  <order.turn_shapes>(!ㅆ)(을|)<order.closing>, <order.turn_verbs><order.closing>, 것이(다|오|니라|야), (하나|)(깔아|열어)(<syllable>)*, 열라, 연다, 일대일, 개장,
  (줘|주)(유|쇼|소|게|이소|시게|시와요|셔요)(잉|), 괜찮(아|습|소|사)(<syllable>)*, 충분(해|합|하)(<syllable>)*, 좋(아|소|지|사와요),
  (편하|편해|편합|낫겠)(<syllable>)*,
  (걸|할|갈|설|칠|맡을|따를|이을|들어갈|기다릴)(게|께|래|란다|랍니다)(요|유|여|용|예|), 이을, 거(야|예요|에요),
  (합|갑|겁|섭|돕|돌립|하입|가입)(니다|니더|시다|시더), (건|선|돈|맡는|잇는|따른)다, 걸어(요|), 해(라|유|주이소|다오), 시키(라|세요), 시켜(줘|요|),
]
# How a word ends that is a verb, an adverb or laughter rather than a name.
not_a_name: [
  "(니다|세요|어요|아요|해요|게요|네요|까요|나요|지요|군요|데요|래요|줘요|시오|겠소|겠다|겠어|ㄹ게|ㄹ까|\
    ㄹ래|ㄴ다|ㄴ대|ㅆ다|ㅆ어|ㅆ지|ㅆ네|하자|시다|는데|니까|지만|면서|줘|죠|어서|아서|해서|으면|하면|잖아|거야|했|\
    었|았|없|봐|앉아)(요|)$$",
  ㅋ, ㅎ, ㅠ, <syllable><syllable>(해|해라|하게|하세|하오|할게|간다|보자|한테|에게|에서|처럼)$$, 덤벼, 들어와,
  "^^(안녕|빨리|얼른|어서|왜|뭐|누구|누가|어떻게|아직|다|모두|다들|전부|아무|상관|아까|정말|진짜|너무|안|\
    못|말고|빼고|나가|이리|여기|잠깐|잠시|그게|저기|근데|화이팅|파이팅|가즈아|고고|이상|끝|맞지|알지|오케이|\
    미안|고마워|감사|수고|제발|조용|집중|준비|대기|고정|확정|너|넌|너희|그만)(<order.suffix>)*$$",
]
# How words end that describe the name after them.
epithet: [(<syllable>(한|인|은|는|던|운|온|긴)|의|막내|우리)$$]
# These can be nobody else when a name follows.
pet_name: [막내]
# A word that ends a sentence, even with no stop after it.
final: [(게요|니다)$$]
vocative: [(아|야)$$]
# After a name, these are a title or a relation to that person.
kin: [(!님|씨|군|양|공|경|쨩|짱)<order.honorific>]
# A place that ends so is noticed, not given: 내가 꼴찌네.
remark: [(네|네요|군|군요|구나|구먼|구만|잖아)$$]
title: [님, 씨, 군$, 양$, 공$, 경$]

# The phrases below are matched against several words.
one_word: [
  (첫|두|세|네|다섯|여섯) 번째, (다음|이번|마지막|첫) 판, 맨 (앞|뒤|끝), (첫|마지막|번째|다음|끝) (순서|차례|자리|타자|주자|턴|순번|수(=는|를)),
  ^_하나 (열어|깔아), 시계 방향, ^_그 (아래|밑),
  ^_그 (다음|담|뒤|후), ^_이 (몸|사람|늙은이|할미|할애비|누나|언니|형님|오빠|아저씨), 아무 순서, (진행|플레이|배팅|베팅|턴) 순서,
]
# Longer ways to say 부터, and to say 내가 먼저.
starting_from: [(에게서|한테서|에서|께서부터) (시작|출발)(해서|하여|해|하고)$]
beginning: [^_(제가|내가|지가)(= 시작(하|할|합|한))]
# After a subject, 앞 is the first place and not in front of someone.
in_front: [<가_앞(=<order.ending>$|$), <는_앞(=<order.ending>$|$)]
# Where this is "I", not "get out".
dialect_speaker: [^_나가(=_<order.step>$)]
# After a name and a comma, these give that person a place.
you: [넌, 너는, 네가, 니가, 니는, (자네|그대|당신)(는|은|가|이)]
# In unspaced text, a word ends after these.
before_list: [
  "(<digit>|한|두|세|석|네|넉|섯|열)(잔|칩)(짜리|)(으로|이고|이요|부터|)(=<syllable><syllable><syllable>)(!짜리|으로|이|입|부터|에|은|을)",
  <table.surely_minimum>(는|은|)(=<digit>|(두|네|넉|여섯)잔), <syllable>(=<table.surely_minimum>), <*.names>(=<digit>|(두|네|넉|여섯)잔|열어|순서),
]
narrated: ["(ㅆ|ㄴ)다(.|) $$$"]
# After a list, these show that it was no order.
dismissed: [
  었, 았, 했, 였, 말고, 아니(라|고|야|에)(!_<order.cue>), (으면|하면|이면|라면)$, 어때, 어떨, ㄹ까(요|)$(! 해| 합), (할|갈)지, 싫,
  ^_(안|못)$, 지 (마|말), (다|라)(던데|더라|고 (하|했)), (ㄴ|<syllable>이|래)(대|래)(요|)$, 싶, ^_법(이|입|일),
]
politely: ["(주|줄|줘)(<syllable>)*( 수 있(<syllable>)*|) ?", 부탁]
other_time: [어제, 어젠, 아까(!처럼|랑|와), 지난, 저번, 예전, 그때, 내일, 이따, 언젠가, 만약]
# A message that ends in one of these is not finished.
goes_on: ["(,|>|→|그리고|랑|하고)$$", ^_그(다음|담)(은|에|엔|)$$]
placing: [먼저, 처음, 마지막, 다음, 끝, 꼴찌, 맨(앞|뒤), 뒤, 나중]
# A place that can be given to someone: 첫 차례는 세라에게.
given: [(은|는|을|를)$$]
# Words of place or sequence in any form, for a question where no order could be read.
sequence: [
  <order.placing>, 순서, 순번, 차례, 순으로, 첫, 째, ^_(<order.honorific>|이|)부터, 시작, 앞, 가운데, 중간, 사이, 그담, 최후, 선두, 선공, 후공, 꼴등,
  (일|이|삼|사|<digit>)(등|번|빠), <syllable><digit>$, ^_(선|선수)(을|은|는|이|)$, ^_이어, ^_(잇|거쳐|지나|닫|맺),
]
# Said of someone who does not play.
left_out: [
  "<player>~(빠지|빠질|빠져|빠진|빠집|빠짐|^_빼|제외|불참|^_쉬|^_쉴|^_쉰|^_쉽니|구경|관전|^_안 (끼|껴|낀|낄|해|한|할|하|합|와|온|오)|\
    ^_못 (끼|껴|낀|낄|해|한|할|하|합|와|온|오))(!(<syllable>)*(지 (마|말|않)|면|_(말고|아니|안_|못_|없))|다가|하다|~?)",
]
# Said to someone, these may bring them into the hand.
inviting: [^_(너|니|자네|그대|당신)(도|두), 같이, 함께, ^_(껴|끼|낄|앉|들어), 합류, 참가, 참여]
correcting: [^_아니, 정정, 말고, 잘못, 다시]

# Changes to the last hand's order.
someone: [<player>(<order.suffix>)*(_<order.title>(<order.suffix>)*|)]
changes:
  without: [
    "(<player>(이|님|씨|)(_(님|씨)|)(이랑|랑|하고|와|과)_)*<order.someone>_((이번판|이번엔|다음판)(은|엔|)_|)\
      (빼고|빼|빼줘|빼주세요|빠지고|빠질게|빠져요|빠집니다|빠진대|제외|제외하고|없이|쉬고|쉴게|쉰대|쉽니다|관전|구경만|\
      구경)(요|)(_(한대|할게|해|합니다|하고)(요|)|)",
  ]
  swapped: [
    "<player>(이|님|씨|)(_(님|씨)|)(이랑|랑|하고|와|과|_,|)_<order.someone>_(자리|순서)(만|를|)_(서로_|)\
      (바꿔|바꿔서|바꿀게|바꾸고|바꿔줘|교체|교환)(요|)",
  ]
  reversed: [
    (순서(는|를|만|)_|)(역순|거꾸로|반대로|뒤집어서|뒤집어)(으로|)(요|), (반대|역)_(순서|방향)(로|으로|)(요|),
  ]
  same: [
    "(순서|자리)(는|도|만|)_((아까|전|방금)(랑|이랑|와|과|처럼)_|)(그대로|똑같이|동일|동일하게|유지|고정)\
      (<order.suffix>)*",
    (같은|똑같은|아까|방금|그|이)_순서(로|대로|_그대로)(요|), 순서그대로(요|),
  ]
  starting: [<player>(이|님|씨|)(_(님|씨)|)(_|)부터(요|)]
change_undone: ["~(?|말고|말자|마$|싶|싫|어때|었|았|했|(으|하)면$)", 안_, 못_]
# Someone joins, at a place that is not said.
joining: [
  <player>(<syllable>)*_~(넣어|넣고|끼워|끼고|낄게|낀대|껴|합류|추가|포함), <syllable>도_(껴|끼워|낄|낀|넣어),
  <player>(이|님|씨|)도(요|)_(.|$$|같이|함께|할|한대|해),
]
# The players or their order may have changed, in words that are not understood.
unsettled: [
  "<player>(<syllable>)*_~(^_빼|빠지|빠질|빠져|빠진|제외|없이|^_쉬|^_쉴|^_쉰|대신|말고|나갔|나간|나가|갔|간대|자러|구경|관전|\
    안_(해|한|할|하)|못_(해|한|할|하)|그만)",
  (순서|순번|자리|멤버|인원)(<syllable>)*_~(바꿔|바꾸|바꿀|변경|다르게|새로|다시), 역순, 거꾸로, 반대로, (둘|셋|넷)(이서|이만|만)(만|)$,
  끼리, (사람|명|분|승자|패자|꼴찌)(이|은|는|)_(먼저|부터|빼), (사람|승자|패자|꼴찌)부터, ^_(빼고|제외하고)$,
]
