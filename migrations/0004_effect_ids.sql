-- Each effect gets an id, and each of its changes a kind. The functions are in schema_4.py.

-- A character's past is walked once, newest first, so that an effect has one id in every entry that speaks of it.
CREATE TEMP TABLE renumbered AS
SELECT campaign, character, character_4(
    (SELECT scores FROM campaigns WHERE id = who.campaign),
    (SELECT document FROM wounds WHERE campaign = who.campaign AND character = who.character),
    (SELECT json_group_array(json_array(
        m.number, e.before IS NOT NULL AND e.undoes IS NULL AND e.undone_by IS NULL, json(m.former), json(m.news)
    )) FROM mentions m INDEXED BY mentions_by_character CROSS JOIN entries e USING (campaign, number)
    WHERE m.campaign = who.campaign AND m.character = who.character AND coalesce(m.former, m.news) IS NOT NULL)
) AS documents
FROM (SELECT campaign, character FROM sheets UNION SELECT campaign, character FROM mentions) who;

UPDATE sheets SET document = json_set(document, '$.last_effect_id', json_extract(documents, '$.last_effect_id'))
FROM renumbered WHERE (renumbered.campaign, renumbered.character) = (sheets.campaign, sheets.character);

UPDATE wounds SET document = json_extract(documents, '$.wounds')
FROM renumbered WHERE (renumbered.campaign, renumbered.character) = (wounds.campaign, wounds.character);

INSERT INTO mentions (campaign, number, character, told, former, news)
SELECT campaign, CAST(key AS INTEGER), character, 1, json_extract(value, '$[0]'), json_extract(value, '$[1]')
FROM renumbered, json_each(documents, '$.mentions') WHERE true
ON CONFLICT DO UPDATE SET former = excluded.former, news = excluded.news;

DROP TABLE renumbered;

-- An ability that nobody gave is not shown.
UPDATE sheets SET document = sheet_4(document, ruleset, scores) FROM campaigns WHERE id = campaign;

UPDATE mentions SET former = sheet_4(former, ruleset, scores) FROM campaigns
WHERE id = campaign AND coalesce(json_type(former, '$.sheet.base'), json_type(former, '$.values.base')) IS NOT NULL;

UPDATE house_tables SET definition = (
    SELECT table_4(house_tables.definition, ruleset, scores) FROM campaigns WHERE id = house_tables.campaign
);

-- A button carries its entry's nonce. Those posted so far carry none, which reads as 0.
ALTER TABLE entries ADD COLUMN nonce INTEGER NOT NULL DEFAULT 0;

-- A question that waits for its answer says which campaign it was asked in.
UPDATE long_replies SET reply = json_set(reply, '$.campaign', coalesce(campaign, 0))
WHERE json_type(reply, '$.topic') IS NOT NULL;

-- A thread's channel or forum is learned at its next command.
ALTER TABLE places ADD COLUMN parent TEXT;
ALTER TABLE places ADD COLUMN is_private INTEGER NOT NULL DEFAULT 0;

-- A server that installed the app with no bot user looks like one that removed it, but for its commands.
ALTER TABLE departures ADD COLUMN last_command INTEGER;  -- Unix time
