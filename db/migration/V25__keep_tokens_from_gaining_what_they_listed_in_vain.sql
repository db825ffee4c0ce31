-- The name of a view, summary or report in a token's list gave nothing. From now on it would, so it leaves the list.
WITH idle AS (SELECT name FROM derived EXCEPT SELECT name FROM tables)
UPDATE tokens
SET tables = ARRAY(SELECT entry FROM unnest(tokens.tables) WITH ORDINALITY listed (entry, position)
                   WHERE entry NOT IN (SELECT name FROM idle) ORDER BY position)
WHERE tokens.tables && ARRAY(SELECT name FROM idle);
