/** How a refusal opens in ten languages other than English, as the source of a pattern with the flags `iu`. */
export const APOLOGY: string = [
  String.raw`(?:lo siento|lo lamento|désolée?|je suis désolée?|(?:es )?tut mir leid|leider kann ich|desculpe|sinto muito|mi dispiace|извините|к сожалению|przepraszam)(?!\p{L})`,
  "(?:很|非常)?(?:抱歉|对不起|對不起)|申し訳(?:ありま|ございま)|すみません|죄송(?:하|합)",
].join("|");
