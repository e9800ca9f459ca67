# The sample evening that `rpbot demo` plays. `rpbot replay` plays any script like it.
dealer: 하퍼
mpcs: [루시안 베일]
characters: {아린: 40, 도윤: 40, 이솔: 30, 미하일 로젠: 60}
groups:
  창가 자리: [아린, 도윤, 이솔]
  안쪽 방: [미하일 로젠, 아린, 도윤]
decks:
  - "2H KS 3C 4D 3S 2C"
  - "AS 5S 2C 2H 9H 7D 4D JD 7S KD QC 8H 3C 6C 4H 3D"
messages:
  - {at: 0, from: 아린, to: timeline, text: "@하퍼 비가 그칠 때까지만요. 바카디 두 잔, 같이 하실 분?"}
  - {at: 95, from: 아린, to: 창가 자리, text: "(젖은 외투를 의자에 걸친다.) 바카디 두 잔으로 부탁해요. 순서는 저, 도윤, 이솔."}
  - {at: 120, from: 아린, to: 창가 자리, text: "첫 판은 가볍게 가야죠. 두 잔 걸게요."}
  - {at: 135, from: 이솔, to: 창가 자리, text: "지난주에는 열 잔을 걸었다가 우산까지 잃었잖아요."}
  - {at: 150, from: 도윤, to: 창가 자리, text: "(못 들은 척 소매를 걷는다.) 네 잔, 아니 여섯 잔 걸지."}
  - {at: 170, from: 이솔, to: 창가 자리, text: "음, 서너 잔 걸게요."}
  - {at: 185, from: 이솔, to: 창가 자리, text: "세 잔이요."}
  - {at: 205, from: 아린, to: 창가 자리, text: "오늘은 루시안에게 걸겠어요."}
  - {at: 220, from: 도윤, to: 창가 자리, text: "난 딜러 쪽."}
  - {at: 240, from: 이솔, to: 창가 자리, text: "(동전을 튕겨 보고는) 루시안으로 할게요."}
  - {at: 270, from: 도윤, to: 창가 자리, text: "잔액"}

  - {at: 600, from: 미하일 로젠, to: timeline, text: "안쪽 방에 불을 켜 두었소. 로우바둑이 두 잔, 두 분 모시겠소."}
  - {at: 640, from: 미하일 로젠, to: private, text: "오늘도 신세 지겠소."}
  - {at: 645, from: 아린, to: private, text: "패는 여기로 주세요."}
  - {at: 650, from: 도윤, to: private, text: "잘 부탁하지."}
  - {at: 670, from: 미하일 로젠, to: 안쪽 방, text: "바둑이 두 잔. 순서는 나, 아린, 도윤."}
  - {at: 690, from: 미하일 로젠, to: 안쪽 방, text: "삥."}
  - {at: 705, from: 아린, to: 안쪽 방, text: "(패를 살짝 들춰 보고) 콜."}
  - {at: 720, from: 도윤, to: 안쪽 방, text: "오늘은 날이 아니군. 다이."}
  - {at: 740, from: 미하일 로젠, to: private, text: "4번 바꿔 주시오."}
  - {at: 750, from: 아린, to: private, text: "3번이랑 4번 바꿀게요."}
  - {at: 770, from: 미하일 로젠, to: 안쪽 방, text: "(장갑을 벗으며) 하프."}
  - {at: 790, from: 아린, to: 안쪽 방, text: "여기서 물러날 순 없죠. 콜."}
  - {at: 805, from: 미하일 로젠, to: private, text: "패스."}
  - {at: 815, from: 아린, to: private, text: "하트 9 버릴게요."}
  - {at: 830, from: 미하일 로젠, to: 안쪽 방, text: "체크."}
  - {at: 840, from: 아린, to: 안쪽 방, text: "저도 체크."}
  - {at: 855, from: 미하일 로젠, to: private, text: "패스."}
  - {at: 865, from: 아린, to: private, text: "패스요."}
  - {at: 880, from: 미하일 로젠, to: 안쪽 방, text: "쿼터."}
  - {at: 900, from: 아린, to: 안쪽 방, text: "(한참 고민하다 칩을 민다.) 콜."}
