CREATE MACRO draw(id, salt, n) AS (hash(id * 64 + salt) % n)::BIGINT;

-- From 0 to n - 1, with small numbers far more often than large ones.
CREATE MACRO skewed(id, salt, n, power) AS floor(n * pow(draw(id, salt, 1000000007) / 1000000007, power))::BIGINT;

CREATE MACRO scatter(id) AS (hash(id) >> 1)::BIGINT - 4611686018427387904;

CREATE MACRO word(id, salt) AS
  ['news', 'weather', 'recipes', 'football', 'holiday', 'garden', 'music', 'phones', 'cars', 'forum', 'photos', 'maps', 'games',
   'health', 'school', 'tickets', 'погода', 'новости', 'фильмы', 'работа'][1 + draw(id, salt, 20)];

CREATE MACRO address(page) AS
  ['http://', 'https://', 'http://www.'][1 + draw(page, 1, 3)]
    || CASE WHEN draw(page, 2, 3000) = 0 THEN 'maps.google.com' ELSE 'site' || skewed(page, 3, 20000, 6) || '.example.org' END
    || '/' || word(page, 4) || '/' || word(page, 5) || '-' || word(page, 6) || '/view?id=' || draw(page, 7, 1000000000)
    || '&ref=' || draw(page, 8, 100000);

CREATE TABLE hits AS
WITH visits AS (
  SELECT id, skewed(id // 3, 1, 1200000, 2) AS person, skewed(id, 2, 2500000, 3) AS page, skewed(id, 3, 2000000, 3) AS origin,
    skewed(id, 4, 400000, 2.5) AS phrase, draw(id, 5, 100) < 13 AS is_search, (2 + skewed(id // 500, 6, 3000, 5) * 60)::INTEGER AS counter,
    TIMESTAMP '2013-07-01' + to_seconds(draw(id, 7, 31 * 86400)) AS moment
  FROM range(5000000) r(id))
SELECT
  scatter(id) AS WatchID,
  CASE WHEN draw(page, 9, 7) = 0 THEN '' ELSE word(page // 2, 10) || ' ' || word(page // 2, 11) || ' and ' || word(page // 2, 12)
    || CASE WHEN draw(page // 2, 13, 500) = 0 THEN ' on Google' ELSE ' for everyone' END || ', page ' || page // 2 END AS Title,
  moment AS EventTime,
  moment::DATE AS EventDate,
  counter AS CounterID,
  (scatter(person // 2 * 2 + draw(id // 30, 14, 2)) >> 32)::INTEGER AS ClientIP,
  skewed(person, 15, 5000, 8)::INTEGER AS RegionID,
  scatter(person + 7000000) AS UserID,
  address(page) AS URL,
  CASE WHEN draw(id, 16, 5) = 0 THEN '' ELSE address(origin + 3000000) END AS Referer,
  (draw(id, 17, 12) = 0)::SMALLINT AS IsRefresh,
  [1368, 1638, 1917, 1996, 1087, 1750, 1250, 508][1 + skewed(person, 18, 8, 2)]::SMALLINT AS ResolutionWidth,
  CASE WHEN draw(person, 19, 16) = 0 THEN 1 + skewed(person, 20, 100, 4) ELSE 0 END::SMALLINT AS MobilePhone,
  CASE WHEN draw(person, 19, 16) = 0 THEN 'Model ' || skewed(person, 21, 150, 6) ELSE '' END AS MobilePhoneModel,
  (skewed(id, 22, 11, 2) - 1)::SMALLINT AS TraficSourceID,
  CASE WHEN is_search THEN 1 + skewed(id, 23, 90, 6) ELSE 0 END::SMALLINT AS SearchEngineID,
  CASE WHEN is_search THEN word(phrase, 24) || ' ' || word(phrase, 25) || ' ' || word(phrase, 26) || ' ' || phrase ELSE '' END AS SearchPhrase,
  CASE WHEN draw(id, 27, 150) = 0 THEN 1 + skewed(id, 28, 20, 3) ELSE 0 END::SMALLINT AS AdvEngineID,
  (300 + skewed(person, 29, 1600, 2))::SMALLINT AS WindowClientWidth,
  (200 + skewed(person, 30, 900, 2))::SMALLINT AS WindowClientHeight,
  (draw(id, 31, 14) = 0)::SMALLINT AS IsLink,
  (draw(id, 32, 200) = 0)::SMALLINT AS IsDownload,
  (draw(id, 33, 10) = 0)::SMALLINT AS DontCountHits,
  scatter(origin) AS RefererHash,
  scatter(page) AS URLHash
FROM visits ORDER BY CounterID, EventDate, UserID, EventTime;
