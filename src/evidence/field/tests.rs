use super::*;

fn record(assignments: &[&str]) -> Record {
    let mut record = Record::default();
    for assignment in assignments {
        let (field, value) = Field::assignment(assignment).unwrap();
        field.set(&mut record, &value).unwrap();
    }
    record
}

#[test]
fn setting_what_was_got_restores_every_field() {
    let full = record(&[
        "id=A1",
        "Type=Artifact",
        "game=Senet",
        "or_games=Mehen; Go",
        "named ruleset=Kendall",
        "date=c. 9th century",
        "location=Thebes; 25°44'N, 32°36'E",
        "rules=a\r\nb",
        "content=x=y",
        "summary=s",
        "confidence=75%",
        "uncertainty=Worn, or cut; Undated",
        "age=Adult, Child",
        "social_status=Elite",
        "genders=Male",
        "spaces=Ritual",
        "features=Two players",
        "compiler=N",
        "compiled_on=2020",
        "verified=yes",
        "source=Hill, A. 1901. Games; old and new. [at 5-7] <https://example.org/?a=1>\nRoe 1902",
        "extra.Wood=oak",
    ]);
    assert_eq!(
        (
            full.points.len(),
            full.areas.len(),
            full.ages.len(),
            full.uncertainty.len()
        ),
        (1, 1, 2, 2)
    );
    assert_eq!(full.sources[0].pages.as_deref(), Some("5-7"));
    let mut copy = Record::default();
    let fields = Field::differing(&copy, &full);
    assert_eq!(fields.len(), Field::ALL.len() + 1);
    for field in fields {
        field.set(&mut copy, &field.get(&full).unwrap()).unwrap();
    }
    assert_eq!(copy, full);
}

#[test]
fn blank_text_clears_a_field() {
    let cleared = record(&["location=1.5, 2.5", "location=", "extra.a=b", "extra.a= "]);
    assert_eq!(cleared, Record::default());
}

#[test]
fn a_bad_name_or_value_is_explained() {
    let error = |text| Field::assignment(text).unwrap_err().0;
    assert!(error("contnet=x").contains("did you mean `content`"));
    assert!(error("confidence=0.8").contains("whole number from 0 to 100"));
    assert!(error("game").contains("FIELD=VALUE"));
}
