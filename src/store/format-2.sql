-- Takes a catalogue from format 1 to format 2. `schema.sql` explains the columns.

DROP VIEW evidence;

-- SQLite cannot alter a constraint, so these two tables are made anew.
CREATE TABLE new_changes (
    number INTEGER PRIMARY KEY,
    at     TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    action TEXT NOT NULL
           CHECK (action IN ('bundle', 'import', 'add', 'edit', 'remove', 'merge', 'undo')),
    target TEXT NOT NULL,
    reason TEXT,
    undoes INTEGER REFERENCES changes,
    undone INTEGER NOT NULL DEFAULT 0 CHECK (undone IN (0, 1)),
    token  TEXT NOT NULL DEFAULT (hex(randomblob(12))),
    author TEXT
) STRICT;
INSERT INTO new_changes SELECT *, NULL FROM changes;
DROP TABLE changes;
ALTER TABLE new_changes RENAME TO changes;

CREATE TABLE new_sources (
    key       TEXT PRIMARY KEY,
    text      TEXT NOT NULL,
    url       TEXT,
    work      TEXT,
    identity  TEXT NOT NULL,
    match_key TEXT NOT NULL
) STRICT;
INSERT INTO new_sources SELECT * FROM sources;
DROP TABLE sources;
ALTER TABLE new_sources RENAME TO sources;
CREATE INDEX sources_by_identity ON sources (identity);
CREATE INDEX sources_by_match_key ON sources (match_key);

CREATE INDEX games_by_any_case ON games (name COLLATE NOCASE);

ALTER TABLE citations ADD url TEXT;
ALTER TABLE record_details ADD uid TEXT;
ALTER TABLE record_details ADD or_games TEXT;
ALTER TABLE record_details ADD attachments TEXT;
CREATE INDEX records_with_or_games ON record_details (record, or_games) WHERE or_games IS NOT NULL;

ALTER TABLE revisions ADD signatures TEXT;
ALTER TABLE revisions ADD successor TEXT;
ALTER TABLE revisions ADD formerly TEXT;
ALTER TABLE revisions ADD overruled TEXT;
CREATE INDEX signed_revisions ON revisions (change) WHERE signatures IS NOT NULL;

ALTER TABLE areas ADD extent TEXT;

CREATE TABLE periods (
    name       TEXT PRIMARY KEY,
    aliases    TEXT NOT NULL,
    date       TEXT NOT NULL,
    chronology TEXT
) STRICT;

CREATE TABLE pictures (
    sha256     TEXT PRIMARY KEY,
    media_type TEXT NOT NULL,
    content    BLOB NOT NULL
) STRICT;

CREATE TABLE identities (
    uid TEXT PRIMARY KEY,
    id  TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- A record that `add` made takes its uid from that change's token, as a new
-- one does. So two copies of one catalogue agree on it.
CREATE TEMP TABLE made AS
SELECT name AS id, change, 'ludarium:' || lower(token) AS uid
FROM changes JOIN revisions ON change = number
WHERE action = 'add' AND kind = 'record' AND name NOT GLOB 'DLP.Evidence.*';
INSERT INTO identities SELECT uid, id FROM made;

UPDATE revisions
SET earlier = json_set(earlier, '$.uid', (
    SELECT uid FROM made WHERE id = name AND made.change < revisions.change
    ORDER BY made.change DESC))
WHERE kind = 'record' AND earlier IS NOT NULL AND name IN (SELECT id FROM made);

UPDATE record_details SET uid = latest.uid
FROM (SELECT records.number, uid, max(change) FROM made JOIN records USING (id)
      JOIN changes ON changes.number = change WHERE NOT undone GROUP BY id) AS latest
WHERE latest.number = record;
DROP TABLE made;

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
