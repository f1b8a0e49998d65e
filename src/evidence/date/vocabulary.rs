//! The words of dates in English, German, French, Italian and Spanish.
//!
//! Phrases are in lower case, without accents or full stops, and parted by
//! commas. Each language has a line, in that order.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::token::{Era, Link, Part, Token};

/// The most words that a phrase has.
pub const LONGEST_PHRASE: usize = 4;

const fn third(index: i32) -> Token {
    Token::Part(Part { index, of: 3 })
}

const fn century(n: i32) -> [Token; 2] {
    [Token::Ordinal(n), Token::Unit(100)]
}

const PHRASES: &[(&[Token], &str)] = &[
    (
        &[],
        "the,of,in,on,between,dated,date,cal,year,in the years,spring,summer,autumn,fall,winter,\
         im,der,des,dem,den,das,von,vom,zwischen,jahr,jahre,jahren,datiert,\
         de,du,la,le,les,l,en,entre,an,annee,dans,\
         del,della,dell,dello,dei,degli,di,il,nel,nella,nell,tra,fra,anno,\
         el,los,las,ano",
    ),
    (
        &[Token::Era(Era::Bce)],
        "bc,bce,b c,b c e,calbc,before christ,before the common era,\
         v chr,vor chr,vor christus,v u z,vuz,\
         av j c,av jc,avant j c,avant jc,avant jesus christ,avant notre ere,av n e,\
         a c,avanti cristo,a e v,\
         a de c,a de j c,a j c,a e c,a n e,antes de cristo",
    ),
    (
        &[Token::Era(Era::Ce)],
        "ad,ce,a d,c e,calad,anno domini,common era,\
         n chr,nach chr,nach christus,u z,n u z,\
         ap j c,ap jc,apr j c,apr jc,apres j c,apres jc,apres jesus christ,notre ere,\
         d c,dc,dopo cristo,\
         d de c,d de j c,d j c,despues de cristo",
    ),
    (&[Token::C], "c"),
    (&[Token::Plural], "s"),
    (
        &[Token::Circa],
        "circa,ca,cca,about,abt,around,approx,approximately,roughly,or so,probably,prob,\
         possibly,poss,perhaps,maybe,likely,presumably,uncertain,shortly,slightly,soon,just,\
         um,gegen,etwa,ungefahr,wohl,vermutlich,wahrscheinlich,vielleicht,kurz,\
         vers,environ,env,autour,probablement,peut etre,peu,\
         verso,intorno,attorno,probabilmente,forse,poco,\
         hacia,aprox,aproximadamente,cerca,alrededor,en torno,probablemente,quizas",
    ),
    (
        &[Token::Unit(100)],
        "century,centuries,cent,\
         jh,jhd,jhdt,jahrh,jahrhundert,jahrhunderts,\
         siecle,siecles,\
         sec,secc,saec,secolo,secoli,\
         siglo,siglos,ss",
    ),
    (
        &[Token::Unit(1000)],
        "millennium,millennia,millenium,mill,jt,jtsd,jahrtausend,jahrtausends,\
         millenaire,millenaires,millennio,millenni,milenio,milenios",
    ),
    (&century(13), "duecento"),
    (&century(14), "trecento"),
    (&century(15), "quattrocento"),
    (&century(16), "cinquecento"),
    (&century(17), "seicento"),
    (&century(18), "settecento"),
    (&century(19), "ottocento"),
    (&century(20), "novecento"),
    (
        &[Token::Years],
        "years,annees,decennie,anni,decennio,anos,decada",
    ),
    (
        &[Token::Dynasty],
        "dynasty,dynasties,dyn,dynastie,dynastien,dinastia,dinastie,dinastias",
    ),
    (
        &[third(0)],
        "early,beginning,start,anfang,anf,beginn,fruhes,fruhen,fruhe,debut,\
         inizio,inizi,principio,principios,comienzos,inicio,inicios",
    ),
    (&[third(1)], "mid,middle,mitte,milieu,mediados"),
    (
        &[third(2)],
        "late,end,ende,spates,spaten,spate,fin,fine,tardo,finales,fines",
    ),
    (&[Token::Fraction(2)], "half,halfte,moitie"),
    (&[Token::HalfOrMiddle], "meta,mitad"),
    (&[Token::Fraction(3)], "drittel,tiers,tercio"),
    (&[Token::Fraction(4)], "quarter,quarters,viertel,quart"),
    (
        &[Token::Last],
        "last,latter,final,letztes,letzte,letzten,dernier,derniere,ultimo,ultima",
    ),
    (
        &[Token::From],
        "from,ab,seit,depuis,a partir,a partire,da,dal,dalla,dall,desde",
    ),
    (
        &[Token::After],
        "after,aft,since,post,onwards,onward,later than,not before,no earlier than,\
         not earlier than,terminus post quem,tpq,at the earliest,\
         nach,danach,nicht vor,fruhestens,\
         apres,posterieur,pas avant,au plus tot,\
         dopo,posteriore,non prima,in poi,\
         despues,posterior,no antes,en adelante",
    ),
    (
        &[Token::Before],
        "before,bef,by,pre,ante,prior to,earlier than,not after,no later than,\
         not later than,terminus ante quem,taq,at the latest,\
         vor,davor,nicht nach,spatestens,\
         avant,av,anterieur,pas apres,au plus tard,\
         prima del,prima di,prima dell,prima della,anteriore,entro,non dopo,\
         antes,anterior,no despues",
    ),
    (
        &[Token::Later],
        "later,spater,plus tard,piu tardi,mas tarde",
    ),
    (&[Token::Earlier], "earlier,fruher,plus tot"),
    // *Prima* is both "first" and "earlier".
    (&[Token::Link(Link::Or), Token::Earlier], "o prima"),
    (
        &[
            Token::Link(Link::Or),
            Token::Ordinal(1),
            Token::HalfOrMiddle,
        ],
        "o prima meta",
    ),
    (
        &[Token::Present],
        "present,today,heute,aujourd hui,nos jours,oggi,hoy",
    ),
    (
        &[Token::Link(Link::To)],
        "to,up to,until,till,through,bis,bis zum,bis zur,jusqu,fino,hasta",
    ),
    (&[Token::Link(Link::Towards)], "a,au,aux,al,alla,all,agli"),
    (&[Token::Link(Link::And)], "and,und,et,e,ed,y"),
    (&[Token::Link(Link::Or)], "or,oder,ou,o,oppure"),
    (
        &[Token::Making],
        "made,built,carved,cast,composed,copied,created,designed,drawn,engraved,etched,issued,\
         manufactured,modeled,modelled,painted,printed,produced,published,reissued,reprinted,woven,written,\
         hergestellt,entstanden,gedruckt,gestochen,erschienen,\
         fabrique,grave,imprime,publie,\
         realizzato,inciso,stampato,pubblicato,\
         fabricado,grabado,impreso,publicado",
    ),
];

/// From the first to the tenth. English goes on below.
const ORDINALS: [&str; 10] = [
    "first,erste,erstes,ersten,erster,premier,premiere,primo,prima,primer,primero,primera",
    "second,zweite,zweites,zweiten,zweiter,deuxieme,seconde,secondo,seconda,segundo,segunda",
    "third,dritte,drittes,dritten,troisieme,terzo,terza,tercer,tercero,tercera",
    "fourth,vierte,viertes,vierten,quatrieme,quarto,quarta,cuarto,cuarta",
    "fifth,funfte,funftes,funften,cinquieme,quinto,quinta",
    "sixth,sechste,sechstes,sechsten,sixieme,sesto,sexto",
    "seventh,siebte,siebtes,siebten,septieme,settimo,septimo",
    "eighth,achte,achtes,achten,huitieme,ottavo,octavo",
    "ninth,neunte,neuntes,neunten,neuvieme,nono,noveno",
    "tenth,zehnte,zehntes,zehnten,dixieme,decimo",
];

const TEENS: &str = "eleventh,twelfth,thirteenth,fourteenth,fifteenth,sixteenth,seventeenth,\
    eighteenth,nineteenth,twentieth";

/// With their usual short forms. Not *ago*, for *agosto*: it is English too.
const MONTHS: [&str; 12] = [
    "january,jan,januar,janner,janvier,janv,gennaio,gen,enero,ene",
    "february,feb,febr,februar,fevrier,fev,fevr,febbraio,febrero",
    "march,mar,marz,mars,marzo",
    "april,apr,avril,avr,aprile,abril,abr",
    "may,mai,maggio,mag,mayo",
    "june,jun,juni,juin,giugno,giu,junio",
    "july,jul,juli,juillet,juil,luglio,lug,julio",
    "august,aug,aout,agosto",
    "september,sep,sept,septembre,settembre,septiembre",
    "october,oct,oktober,okt,octobre,ottobre,ott,octubre",
    "november,nov,novembre,noviembre",
    "december,dec,dezember,dez,decembre,dicembre,dic,diciembre",
];

/// Egypt's dynasties run to the thirty-first.
const HIGHEST_ROMAN: usize = 31;

/// What a phrase means. The empty meaning is that of words like *the*.
pub fn meaning(phrase: &str) -> Option<&'static [Token]> {
    static WORDS: LazyLock<FxHashMap<String, Vec<Token>>> =
        LazyLock::new(|| entries().into_iter().collect());
    WORDS.get(phrase).map(Vec::as_slice)
}

/// The number of the month that a folded word names.
pub fn month_named(word: &str) -> Option<i32> {
    let mut months = (1..).zip(MONTHS);
    let (number, _) = months.find(|(_, names)| names.split(',').any(|name| name == word))?;
    Some(number)
}

fn entries() -> Vec<(String, Vec<Token>)> {
    let mut entries = Vec::new();
    let mut add = |phrases: &str, tokens: &[Token]| {
        entries.extend(phrases.split(',').map(|p| (p.to_owned(), tokens.to_vec())));
    };
    for (tokens, phrases) in PHRASES {
        add(phrases, tokens);
    }
    for (n, names) in (1..).zip(MONTHS) {
        add(names, &[Token::Month(n)]);
    }
    for (n, names) in (1..).zip(ORDINALS.into_iter().chain(TEENS.split(','))) {
        add(names, &[Token::Ordinal(n)]);
    }
    for (n, names) in (21..30).zip(ORDINALS) {
        let english = names.split(',').next().unwrap_or_default();
        add(&format!("twenty {english}"), &[Token::Ordinal(n)]);
    }
    add("thirtieth", &[Token::Ordinal(30)]);
    add("thirty first", &[Token::Ordinal(31)]);
    add("ier,iere,ire", &[Token::Ordinal(1)]);
    for n in 1..=HIGHEST_ROMAN {
        let ones = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
        let roman = "x".repeat(n / 10) + ones[n % 10];
        // *I.e.* written without its stops is no numeral.
        let endings: &[&str] = match n {
            1 => &["", "st"],
            _ => &["", "e", "eme", "th", "nd", "rd", "st"],
        };
        for ending in endings {
            add(&format!("{roman}{ending}"), &[Token::Ordinal(n as i32)]);
        }
    }
    entries
}

#[test]
fn no_phrase_has_two_meanings_or_too_many_words() {
    let mut seen = std::collections::HashSet::new();
    for (phrase, _) in entries() {
        assert!(phrase.split(' ').count() <= LONGEST_PHRASE, "{phrase}");
        assert!(seen.insert(phrase.clone()), "{phrase}");
    }
}
