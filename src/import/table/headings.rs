//! The headings that we know, in English and then in German, French, Italian and Spanish.

use super::heading::Target;
use crate::evidence::field::Field;

/// Each target's headings, best first, without case, accents or spaces. The
/// first of a target that is no field is also its name for `--map`.
pub const HEADINGS: &[(Target, &str)] = &[
    (
        Target::Field(Field::Id),
        "id recordid evidenceid identifier",
    ),
    (
        Target::Field(Field::Type),
        "type evidencetype typeofevidence kind typ tipo",
    ),
    (
        Target::Field(Field::Game),
        "game gamename nameofgame games boardgame spiel jeu nomdujeu gioco nomedelgioco juego nombredeljuego",
    ),
    (Target::Field(Field::OrGames), "orgames orgame"),
    (Target::Field(Field::NamedRuleset), "namedruleset ruleset"),
    (
        Target::Field(Field::Date),
        "date dates dating daterange datetext objectdate productiondate displaydate datemade year years datebc datebce yearbc yearbce when datum datierung datation \
         creationdate datecreated dateofcreation dateofproduction dateofmanufacture datedisplay \
         entstehungszeit entstehungsjahr herstellungsdatum herstellungszeit zeitstellung jahr \
         datedecreation datedefabrication datedexecution millesime annee \
         datazione cronologia datadicreazione anno data \
         fecha datacion fechadecreacion ano",
    ),
    (
        Target::Field(Field::Location),
        "location locations coordinates coords latlon latlong latlng gps wkt koordinaten coordonnees coordinate coordenadas",
    ),
    (
        Target::Field(Field::Areas),
        "areas area place places placename findspot site provenience region regions country countries kml where fundort \
         fundstelle ort land lieudedecouverte lieu pays \
         luogodiritrovamento luogodirinvenimento provenienza luogo localita paese \
         lugardehallazgo procedencia yacimiento lugar pais \
         productionplace placeoforigin placemade herstellungsort entstehungsort \
         lieudecreation lieudefabrication luogodiproduzione lugardeproduccion",
    ),
    (
        Target::Field(Field::Rules),
        "rules rule rulestext regeln spielregeln regles regole reglas",
    ),
    (
        Target::Field(Field::Content),
        "content contents text description objectdescription misc quotation transcription beschreibung \
         inhalt texte contenu descrizione testo descripcion texto",
    ),
    (
        Target::Field(Field::Summary),
        "summary abstract zusammenfassung riassunto resumen",
    ),
    (
        Target::Field(Field::Confidence),
        "confidence confidencepercent confidencemultiplier",
    ),
    (
        Target::Field(Field::Uncertainty),
        "uncertainty uncertainties uncertaintyfactors",
    ),
    (Target::Field(Field::Ages), "ages agegroup agegroups"),
    (
        Target::Field(Field::SocialStatus),
        "socialstatus socialstatuses socialclass",
    ),
    (Target::Field(Field::Genders), "genders gender"),
    (Target::Field(Field::Spaces), "spaces space"),
    (Target::Field(Field::Features), "features"),
    (
        Target::Field(Field::Sources),
        "sources source references reference bibliography bibreferences citation citations literature publication quelle \
         quellen literatur bibliographie fonte fonti bibliografia fuente fuentes",
    ),
    (
        Target::Field(Field::Compiler),
        "compiler compiledby recordedby enteredby",
    ),
    (Target::Field(Field::CompiledOn), "compiledon dateadded"),
    (Target::Field(Field::Verified), "verified"),
    (
        Target::Latitude,
        "latitude lat decimallatitude breitengrad geographischebreite latitudine latitud",
    ),
    (
        Target::Longitude,
        "longitude lon long lng decimallongitude langengrad geographischelange longitudine longitud",
    ),
    (Target::Points, "points"),
    (
        Target::StartYear,
        "start_year startdate datestart yearstart datefrom yearfrom fromyear fromdate begindate objectbegindate earliestdate earliest notbefore start from \
         datebegin yearbegin beginyear begin dateearliest earliestyear creationdateearliest \
         creationdatestart productiondatestart minyear yearmin tpq \
         datierungvon datumvon jahrvon anfangsjahr beginn von datededebut datedebut anneededebut debut \
         datainizio datadiinizio annoinizio inizio fechainicial fechadeinicio fechainicio inicio desde",
    ),
    (
        Target::EndYear,
        "end_year enddate dateend yearend dateto yearto toyear todate objectenddate latestdate latest notafter end to \
         datelatest latestyear creationdatelatest creationdateend productiondateend maxyear yearmax taq \
         datierungbis datumbis jahrbis endjahr ende bis datedefin datefin anneedefin fin \
         datafine datadifine annofine fine fechafinal fechadefin fechafin hasta",
    ),
    (Target::Era, "era bcad bcece"),
    (Target::StartEra, "start_era datestartbc"),
    (Target::EndEra, "end_era dateendbc"),
    (
        Target::Period,
        "period_name dynasty period dynastie dinastia epoche periode epoque periodo epoca culture",
    ),
    (Target::Approximate, "approximate circa"),
    (Target::Edtf, "edtf dateedtf"),
    (
        Target::Key,
        "key museumnumber accessionnumber accessionno inventorynumber inventoryno invno objectnumber objectid",
    ),
];
