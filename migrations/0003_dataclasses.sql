-- Every document takes one shape: the fields of its dataclass. The functions are in schema_3.py.

UPDATE campaigns SET settings = settings_3(settings, ruleset);

UPDATE wounds SET document = wounds_3(document);

UPDATE sheets SET document = (
    SELECT sheet_3(
        sheets.document, ruleset, json_extract(settings, '$.at_zero'),
        (SELECT document FROM wounds WHERE wounds.campaign = sheets.campaign AND wounds.character = sheets.character)
    ) FROM campaigns WHERE id = sheets.campaign
);

UPDATE house_tables SET definition = table_3(definition);

UPDATE entries SET before = before_3(before) WHERE before IS NOT NULL;

UPDATE mentions SET former = former_3(former) WHERE former != 'null';

-- Shadowdark's XP was a running total, and now starts again at each level. Undo data follows. Before an entry, a value
-- was what that entry or the first later one replaced, or else what it is now.
CREATE TEMP TABLE with_xp AS
SELECT campaign, number, character, path,
    json_extract(document, path || '.base') AS base, json_extract(document, path || '.level') AS level
FROM (
    SELECT campaign, number, character, iif(json_type(former, '$.sheet') IS NULL, '$.values', '$.sheet') AS path,
        former AS document
    FROM mentions
    UNION ALL  -- the sheet as it is now, after the last entry
    SELECT campaign, (SELECT coalesce(max(number), 0) + 1 FROM entries WHERE campaign = sheets.campaign), character,
        '$', document
    FROM sheets
) WHERE campaign IN (SELECT id FROM campaigns WHERE ruleset = 'shadowdark') AND coalesce(base, level) NOT NULL;

CREATE INDEX with_a_base ON with_xp (campaign, character, number) WHERE base NOT NULL;
CREATE INDEX with_a_level ON with_xp (campaign, character, number) WHERE level NOT NULL;

UPDATE mentions SET former = json_set(mentions.former, this.path || '.base', json(base_3(
    (SELECT base FROM with_xp WHERE campaign = this.campaign
        AND character = this.character AND number >= this.number AND base NOT NULL ORDER BY number),
    (SELECT level FROM with_xp WHERE campaign = this.campaign
        AND character = this.character AND number >= this.number AND level NOT NULL ORDER BY number)
))) FROM with_xp this
WHERE (this.campaign, this.number, this.character) = (mentions.campaign, mentions.number, mentions.character);

UPDATE sheets SET document = json_set(
    document, '$.base', json(base_3(json_extract(document, '$.base'), json_extract(document, '$.level')))
) WHERE campaign IN (SELECT id FROM campaigns WHERE ruleset = 'shadowdark');

DROP TABLE with_xp;

ALTER TABLE entries ADD COLUMN milliseconds INTEGER NOT NULL DEFAULT 0;  -- past `at`, which tells a double tap

ALTER TABLE campaigns ADD COLUMN fight_began INTEGER;  -- on its clock, which tells the round

-- The pages that schema 1 kept have another length, and their buttons another shape.
DELETE FROM long_replies WHERE json_type(reply, '$.buttons') IS NOT NULL;
UPDATE long_replies SET reply = pages_3(reply) WHERE json_type(reply, '$.offers') IS NOT NULL;
