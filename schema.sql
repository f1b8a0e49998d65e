-- A Ludarium catalogue, format 2.
--
-- To look around in sqlite3 or Datasette, start from the view `evidence`.
-- Change data through `ludarium`, which keeps the history and the search index.
--
-- Years are historians' years: -1 is 1 BCE and there is no 0. NULL means that
-- the origin does not say. An ordered set is a JSON array, for json_each().

PRAGMA application_id = 0x4C554441; -- "LUDA"
PRAGMA user_version = 2;

CREATE TABLE catalogue (
    -- One row. `bundled` names the release of the bundled records that was
    -- last merged in. It is NULL if the catalogue was made without them.
    bundled TEXT
) STRICT;

CREATE TABLE games (
    -- Regions, periods and categories belong to a game, not to its records.
    name         TEXT PRIMARY KEY, -- a variant is named `Game (variant)`
    native_name  TEXT,
    aliases      TEXT NOT NULL,    -- JSON array, as are the next three
    categories   TEXT NOT NULL,
    periods      TEXT NOT NULL,
    regions      TEXT NOT NULL,
    origin       TEXT,
    origin_point TEXT,
    author       TEXT,
    publisher    TEXT,
    date         TEXT,
    reference    TEXT,
    description  TEXT,
    sources      TEXT NOT NULL     -- JSON array: wordings of works on the game
) STRICT;
CREATE INDEX games_by_any_case ON games (name COLLATE NOCASE);

CREATE TABLE described_rulesets (
    -- Rules in prose, as a compiler describes them. These cannot be played.
    game         TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    position     INTEGER NOT NULL,
    name         TEXT NOT NULL,
    native_name  TEXT,
    kind         TEXT,
    summary      TEXT,
    description  TEXT,
    rules        TEXT,
    reference    TEXT,
    origin       TEXT,
    origin_point TEXT,
    author       TEXT,
    publisher    TEXT,
    date         TEXT,
    periods      TEXT NOT NULL, -- JSON array
    regions      TEXT NOT NULL, -- JSON array
    PRIMARY KEY (game, position)
) STRICT;

CREATE TABLE sources (
    key       TEXT PRIMARY KEY, -- `murray1913`; never changes
    text      TEXT NOT NULL,    -- the wording as given
    url       TEXT,
    work      TEXT,             -- JSON: authors, year, title...; NULL if unparsed
    identity  TEXT NOT NULL,    -- the wording without case or punctuation
    match_key TEXT NOT NULL     -- shared by references that may be one work
) STRICT;
CREATE INDEX sources_by_identity ON sources (identity);
CREATE INDEX sources_by_match_key ON sources (match_key);

CREATE TABLE places (
    -- Each combination of places that some record has. Regions are worked out
    -- from these when asked for, so they follow the gazetteer.
    number    INTEGER PRIMARY KEY,
    areas     TEXT NOT NULL, -- JSON array of named areas, as given
    countries TEXT NOT NULL, -- JSON array of the ISO codes of the points' countries
    UNIQUE (areas, countries)
) STRICT;

CREATE TABLE records (
    -- One piece of evidence: what it is filtered and sorted by.
    number      INTEGER PRIMARY KEY, -- internal
    id          TEXT NOT NULL UNIQUE,
    type        TEXT,
    game        TEXT REFERENCES games DEFERRABLE INITIALLY DEFERRED,
    date        TEXT,                -- the wording as given
    start_year  INTEGER CHECK (start_year <> 0), -- NULL at an open end
    end_year    INTEGER CHECK (end_year <> 0),   -- a reversed range is kept so
    approximate INTEGER NOT NULL CHECK (approximate IN (0, 1)),
    place       INTEGER NOT NULL REFERENCES places,
    confidence  INTEGER CHECK (confidence BETWEEN 0 AND 100)
) STRICT;
CREATE INDEX records_by_game ON records (game, start_year, end_year, place);
CREATE INDEX records_by_place ON records (place, game, start_year, end_year);
CREATE INDEX records_by_type ON records (type);
CREATE INDEX undated_records ON records (game, place, start_year, end_year)
    WHERE start_year IS NULL AND end_year IS NULL;

CREATE TABLE record_details (
    -- The rest of each record, kept apart so that filters read few pages.
    record        INTEGER PRIMARY KEY REFERENCES records ON DELETE CASCADE,
    named_ruleset TEXT,          -- the ruleset that the compiler filed it under
    location      TEXT,          -- the coordinates as written
    rules         TEXT,
    content       TEXT,
    summary       TEXT,
    uncertainty   TEXT NOT NULL, -- JSON array, as are the next five
    ages          TEXT NOT NULL,
    social_status TEXT NOT NULL,
    genders       TEXT NOT NULL,
    spaces        TEXT NOT NULL,
    features      TEXT NOT NULL,
    compiler      TEXT,
    compiled_on   TEXT,
    verified      INTEGER CHECK (verified IN (0, 1)),
    extra         TEXT NOT NULL, -- JSON array of [heading, value]: other columns
    uid           TEXT,          -- the same in every catalogue; given by `add`
    or_games      TEXT,          -- JSON array of other possible games; NULL for none
    attachments   TEXT           -- JSON array of {name, credit, sha256...}; NULL for none
) STRICT;
CREATE INDEX records_with_or_games ON record_details (record, or_games) WHERE or_games IS NOT NULL;

CREATE TABLE identities (
    -- The id here of every uid that has been here, even if its record has gone.
    uid TEXT PRIMARY KEY,
    id  TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE pictures (
    -- The files of attachments, past and present.
    sha256     TEXT PRIMARY KEY,
    media_type TEXT NOT NULL,
    content    BLOB NOT NULL
) STRICT;

CREATE TABLE points (
    record    INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    position  INTEGER NOT NULL,
    longitude REAL NOT NULL CHECK (longitude BETWEEN -180 AND 180),
    latitude  REAL NOT NULL CHECK (latitude BETWEEN -90 AND 90),
    PRIMARY KEY (record, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE citations (
    record   INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    position INTEGER NOT NULL,
    source   TEXT NOT NULL REFERENCES sources DEFERRABLE INITIALLY DEFERRED,
    pages    TEXT, -- those that this record cites
    url      TEXT, -- the link that this record gives; if NULL, the source's applies
    PRIMARY KEY (record, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX citations_by_source ON citations (source);

CREATE TABLE rulesets (
    -- A user's playable rulesets. The bundled ones are in the program.
    id   TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    toml TEXT NOT NULL
) STRICT;

CREATE TABLE claims (
    -- What records say about play, as a user has imported it.
    record   TEXT NOT NULL, -- an id; the record need not be here yet
    id       TEXT NOT NULL,
    position INTEGER NOT NULL,
    claim    TEXT NOT NULL, -- JSON: locator, statement, demonstrations
    PRIMARY KEY (record, id)
) STRICT;

CREATE TABLE areas (
    -- A user's additions to the gazetteer.
    name    TEXT PRIMARY KEY,
    aliases TEXT NOT NULL, -- JSON array
    within  TEXT NOT NULL, -- JSON array of countries, subregions or continents
    extent  TEXT           -- JSON: centre, radius, outline; NULL if it has none
) STRICT;

CREATE TABLE periods (
    -- A user's named periods, such as a dynasty.
    name       TEXT PRIMARY KEY,
    aliases    TEXT NOT NULL, -- JSON array
    date       TEXT NOT NULL,
    chronology TEXT
) STRICT;

CREATE TABLE changes (
    -- One for each command that changed something. None is ever deleted.
    number INTEGER PRIMARY KEY,
    at     TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    action TEXT NOT NULL
           CHECK (action IN ('bundle', 'import', 'add', 'edit', 'remove', 'merge', 'undo')),
    target TEXT NOT NULL, -- the files or records that the command named
    reason TEXT,          -- in the user's words
    undoes INTEGER REFERENCES changes,
    undone INTEGER NOT NULL DEFAULT 0 CHECK (undone IN (0, 1)),
    token  TEXT NOT NULL DEFAULT (hex(randomblob(12))), -- names it outside this file
    author TEXT
) STRICT;

CREATE TABLE revisions (
    -- What one change did to one thing, and where the new values came from.
    change     INTEGER NOT NULL REFERENCES changes,
    kind       TEXT NOT NULL, -- record, game, source, ruleset, claims or area
    name       TEXT NOT NULL, -- its id, name or key
    origin     TEXT,          -- the file, with the row or line
    earlier    TEXT,          -- JSON: all of it as it was; NULL if it was not here
    fields     TEXT,          -- JSON array of those changed; NULL if added or removed,
                              -- and empty for the removal of what was not here
    signatures TEXT,          -- JSON array: who corrected which fields, and why.
                              -- If NULL, all fields are the word of the change.
    successor  TEXT,          -- what it was merged into, or renamed to
    formerly   TEXT,          -- JSON: a source before its correction elsewhere
    overruled  TEXT,          -- JSON array: values that a later file of the import replaced
    UNIQUE (name, kind, change)
) STRICT;
CREATE INDEX revisions_by_change ON revisions (change);
CREATE INDEX signed_revisions ON revisions (change) WHERE signatures IS NOT NULL;

CREATE VIEW evidence AS
SELECT r.id, r.type, r.game, d.named_ruleset,
       r.date, r.start_year, r.end_year, r.approximate,
       d.location, first.latitude, first.longitude, p.areas, p.countries,
       d.rules, d.content, d.summary, r.confidence, d.uncertainty,
       d.ages, d.social_status, d.genders, d.spaces, d.features,
       (SELECT group_concat(s.text, char(10))
        FROM citations c JOIN sources s ON s.key = c.source
        WHERE c.record = r.number) AS sources,
       d.compiler, d.compiled_on, d.verified, d.extra, d.uid, d.or_games, d.attachments,
       added.origin AS imported_from, changes.at AS imported_at
FROM records r
JOIN record_details d ON d.record = r.number
JOIN places p ON p.number = r.place
LEFT JOIN points first ON first.record = r.number AND first.position = 0
LEFT JOIN revisions added ON added.name = r.id AND added.kind = 'record'
     AND added.change = (SELECT min(change) FROM revisions WHERE name = r.id AND kind = 'record')
LEFT JOIN changes ON changes.number = added.change;
