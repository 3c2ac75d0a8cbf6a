// The word filter's lists, in English and French, without accents. They are model-labelled.

const list = (words: string): string[] => words.trim().split(/\s+/);

/** No real name holds one of these, so they are refused even inside a longer word. */
export const RUDE_STEMS = list(`
  fuck fvck phuck fcuk bitch biatch asshole arsehole asshat dumbass jackass bullshit shithead dickhead cocksuck
  nigger faggot whore pussy wanker retard pedophil paedophil pornhub scrotum testicle clitoris douchebag
  hitler siegheil neonazi kukluxklan whitepower killyourself
  connard connasse salopard salope enculer enculeur enculeuse enfoire branleur branleuse branlette couille putain
  emmerd merdeu tagueule troudu niqueta petasse poufiasse pouffiasse tarlouze bougnoul youpin chiasse partouze
`);

/** Real names hold these only further in (Scunthorpe, Atwater), so they are refused at the start of any word. */
export const RUDE_BEGINNINGS = list(`
  cunt twat jizz orgasm incest bollox knobhead tosspot shitty slutty dildos
  sodomi chibre merdi niquer branla
`);

/** Real names hold these (Annalena, Harshit, Dominique), so they count only as a word or a part of a compound. */
export const RUDE_WORDS = list(`
  anal anus arse ass azz ballsack bellend boner boob boobie booby bugger butthead butthole chink clit cnt cock coon crap
  crappy cuck cum cumshot cunt dck dick dik dildo douche dyke fag faggy fap fck fcker fcking fk felch fuc fuk fuker
  fukker fuking fuq gook gtfo hooker horny incest jizz kike kkk kys milf molest molester nazi negro nig nigga niggah
  niggaz nipple nude nutsack orgasm orgy paedo paki pedo penis pervert piss pissed pisser pissing poof poofter porn porno
  prick pube queef raghead rape raped raping rapist rimjob scat semen sex sexy shag shat shit shite shitter shitting
  shitty skank slut slutty smegma spastic spaz sperm spic stfu thot tit tittie titty tosser towelhead tranny turd twat
  vagina vulva wank wanking wetback wtf
  abruti baise baiser baiseur batard batarde bicot bite bordel bouffon branle branler burne catin chatte chiant chier
  chieur chiotte conne connerie couillon cretin cul debile encule enculee fdp fellation fiotte foutre gouine gueule merde
  negre negresse nichon nique niquer niqueur ntm pd pedale pede pisse pute putin queutard salaud salop sodomie sodomite
  suce sucer suceur suceuse tafiole tapette teub violeur zob zizi tabarnak calisse
  jerkoff faggit groscon petitcon salecon ducon tarace filsdechien putasse
`);

/** Harmless alone. They are what rude compounds are made with: "bigdick", "asslicker", "salepute". */
export const COMPANION_WORDS = list(`
  you off lord king queen captain super mega ultra big huge tiny little small fat hard hot wet dirty hairy stinky smelly
  ugly stupid dumb smart lazy bad holy black white gay dead epic pro real total head face hole bag wad wipe stain breath
  cheese juice show storm post star hub master boy boi girl man guy kid baby daddy mom mum mommy mother sister dog horse
  bull ape bat chicken dip jack eat eater suck sucker sucking lick licker kick kicker kiss love lover like want got have
  muncher hunter slayer killer destroyer gamer player machine monster god piece full hat clown pic slap slapper ball nut
  butt poop sack time xx xxx lol addict bandit pirate ninja wizard goblin gremlin monkey donkey weasel rat pig cow
  goat duck frog snake dragon beast demon nose mouth lip finger brain neck foot flap hair beard sweat fart snot slime
  waffle nugget biscuit muffin cake pie sandwich sauce soup milk cream bucket bubble bead block box pump stick rocket
  cannon hammer train wagon tube toy doll slave party fest house land world zilla tron power energy magnet sniffer
  smasher crusher puncher grabber guzzler gobbler rider raider maker offender deep long thick giant massive sweaty
  sticky soggy saggy crusty juicy nasty naked free
  moi toi vas fait fais sale gros grosse grand grande petit petite ptit vieux vieille pauvre espece fils fille tete trou
  sac roi mere pere soeur race ferme mange leche lecheur casse bouffe aime poil jus
  mou molle dur dure poilu poilue enorme geant maman papa frere chien chienne cochon mangeur bouffeur
`);

/** Companions that never end a compound, where they would pass for the last syllable of a name: "mydick", "filsdepute". */
export const LEADING_WORDS = list(`
  my your ur yo his the of in no im ilove ilike ieat mr mrs miss sir dr lil
  le la les une de du des au je jete jte ta ton tes ma mon mes va
`);
