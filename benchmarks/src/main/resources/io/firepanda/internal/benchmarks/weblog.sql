-- q0
SELECT count(*) FROM hits;

-- q1
SELECT count(*) FROM hits WHERE AdvEngineID <> 0;

-- q2
SELECT sum(AdvEngineID), count(*), avg(ResolutionWidth) FROM hits;

-- q3
SELECT avg(UserID) FROM hits;

-- q4
SELECT count(DISTINCT UserID) FROM hits;

-- q5
SELECT count(DISTINCT SearchPhrase) FROM hits;

-- q6
SELECT min(EventDate), max(EventDate) FROM hits;

-- q7
SELECT AdvEngineID, count(*) AS n FROM hits WHERE AdvEngineID <> 0 GROUP BY 1 ORDER BY n DESC, 1;

-- q8
SELECT RegionID, count(DISTINCT UserID) AS n FROM hits GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10;

-- q9
SELECT RegionID, sum(AdvEngineID), count(*) AS n, avg(ResolutionWidth), count(DISTINCT UserID) FROM hits GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10;

-- q10
SELECT MobilePhoneModel, count(DISTINCT UserID) AS n FROM hits WHERE MobilePhoneModel <> '' GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10;

-- q11
SELECT MobilePhone, MobilePhoneModel, count(DISTINCT UserID) AS n FROM hits WHERE MobilePhoneModel <> '' GROUP BY 1, 2 ORDER BY n DESC, 1, 2 LIMIT 10;

-- q12
SELECT SearchPhrase, count(*) AS n FROM hits WHERE SearchPhrase <> '' GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10;

-- q13
SELECT SearchPhrase, count(DISTINCT UserID) AS n FROM hits WHERE SearchPhrase <> '' GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10;

-- q14
SELECT SearchEngineID, SearchPhrase, count(*) AS n FROM hits WHERE SearchPhrase <> '' GROUP BY 1, 2 ORDER BY n DESC, 1, 2 LIMIT 10;

-- q15
SELECT UserID, count(*) AS n FROM hits GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10;

-- q16
SELECT UserID, SearchPhrase, count(*) AS n FROM hits GROUP BY 1, 2 ORDER BY n DESC, 1, 2 LIMIT 10;

-- q17
SELECT count(*), min(n) > 0, count(UserID), count(SearchPhrase) FROM (SELECT UserID, SearchPhrase, count(*) AS n FROM hits GROUP BY 1, 2 LIMIT 10);

-- q18
SELECT UserID, extract(minute FROM EventTime), SearchPhrase, count(*) AS n FROM hits GROUP BY 1, 2, 3 ORDER BY n DESC, 1, 2, 3 LIMIT 10;

-- q19
SELECT UserID FROM hits WHERE UserID = 435090932899640449;

-- q20
SELECT count(*) FROM hits WHERE URL LIKE '%google%';

-- q21
SELECT SearchPhrase, min(URL), count(*) AS n FROM hits WHERE URL LIKE '%google%' AND SearchPhrase <> '' GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10;

-- q22
SELECT SearchPhrase, min(URL), min(Title), count(*) AS n, count(DISTINCT UserID) FROM hits
WHERE Title LIKE '%Google%' AND URL NOT LIKE '%.google.%' AND SearchPhrase <> '' GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10;

-- q23
SELECT * FROM hits WHERE URL LIKE '%google%' ORDER BY EventTime, WatchID LIMIT 10;

-- q24
SELECT SearchPhrase FROM hits WHERE SearchPhrase <> '' ORDER BY EventTime, WatchID LIMIT 10;

-- q25
SELECT SearchPhrase FROM hits WHERE SearchPhrase <> '' ORDER BY SearchPhrase LIMIT 10;

-- q26
SELECT SearchPhrase FROM hits WHERE SearchPhrase <> '' ORDER BY EventTime, SearchPhrase LIMIT 10;

-- q27
SELECT CounterID, avg(strlen(URL)) AS bytes, count(*) AS n FROM hits WHERE URL <> '' GROUP BY 1 HAVING n > 5000 ORDER BY bytes DESC, 1 LIMIT 25;

-- q28
SELECT regexp_replace(Referer, '^https?://(?:www\.)?([^/]+)/.*$', '\1') AS host, avg(strlen(Referer)) AS bytes, count(*) AS n, min(Referer)
FROM hits WHERE Referer <> '' GROUP BY 1 HAVING n > 5000 ORDER BY bytes DESC, 1 LIMIT 25;

-- q29
SELECT sum(ResolutionWidth),
  sum(ResolutionWidth + 1), sum(ResolutionWidth + 2), sum(ResolutionWidth + 3), sum(ResolutionWidth + 4), sum(ResolutionWidth + 5),
  sum(ResolutionWidth + 6), sum(ResolutionWidth + 7), sum(ResolutionWidth + 8), sum(ResolutionWidth + 9), sum(ResolutionWidth + 10),
  sum(ResolutionWidth + 11), sum(ResolutionWidth + 12), sum(ResolutionWidth + 13), sum(ResolutionWidth + 14), sum(ResolutionWidth + 15),
  sum(ResolutionWidth + 16), sum(ResolutionWidth + 17), sum(ResolutionWidth + 18), sum(ResolutionWidth + 19), sum(ResolutionWidth + 20),
  sum(ResolutionWidth + 21), sum(ResolutionWidth + 22), sum(ResolutionWidth + 23), sum(ResolutionWidth + 24), sum(ResolutionWidth + 25),
  sum(ResolutionWidth + 26), sum(ResolutionWidth + 27), sum(ResolutionWidth + 28), sum(ResolutionWidth + 29), sum(ResolutionWidth + 30),
  sum(ResolutionWidth + 31), sum(ResolutionWidth + 32), sum(ResolutionWidth + 33), sum(ResolutionWidth + 34), sum(ResolutionWidth + 35),
  sum(ResolutionWidth + 36), sum(ResolutionWidth + 37), sum(ResolutionWidth + 38), sum(ResolutionWidth + 39), sum(ResolutionWidth + 40),
  sum(ResolutionWidth + 41), sum(ResolutionWidth + 42), sum(ResolutionWidth + 43), sum(ResolutionWidth + 44), sum(ResolutionWidth + 45),
  sum(ResolutionWidth + 46), sum(ResolutionWidth + 47), sum(ResolutionWidth + 48), sum(ResolutionWidth + 49), sum(ResolutionWidth + 50),
  sum(ResolutionWidth + 51), sum(ResolutionWidth + 52), sum(ResolutionWidth + 53), sum(ResolutionWidth + 54), sum(ResolutionWidth + 55),
  sum(ResolutionWidth + 56), sum(ResolutionWidth + 57), sum(ResolutionWidth + 58), sum(ResolutionWidth + 59), sum(ResolutionWidth + 60),
  sum(ResolutionWidth + 61), sum(ResolutionWidth + 62), sum(ResolutionWidth + 63), sum(ResolutionWidth + 64), sum(ResolutionWidth + 65),
  sum(ResolutionWidth + 66), sum(ResolutionWidth + 67), sum(ResolutionWidth + 68), sum(ResolutionWidth + 69), sum(ResolutionWidth + 70),
  sum(ResolutionWidth + 71), sum(ResolutionWidth + 72), sum(ResolutionWidth + 73), sum(ResolutionWidth + 74), sum(ResolutionWidth + 75),
  sum(ResolutionWidth + 76), sum(ResolutionWidth + 77), sum(ResolutionWidth + 78), sum(ResolutionWidth + 79), sum(ResolutionWidth + 80),
  sum(ResolutionWidth + 81), sum(ResolutionWidth + 82), sum(ResolutionWidth + 83), sum(ResolutionWidth + 84), sum(ResolutionWidth + 85),
  sum(ResolutionWidth + 86), sum(ResolutionWidth + 87), sum(ResolutionWidth + 88), sum(ResolutionWidth + 89)
FROM hits;

-- q30
SELECT SearchEngineID, ClientIP, count(*) AS n, sum(IsRefresh), avg(ResolutionWidth) FROM hits WHERE SearchPhrase <> '' GROUP BY 1, 2 ORDER BY n DESC, 1, 2 LIMIT 10;

-- q31
SELECT WatchID, ClientIP, count(*) AS n, sum(IsRefresh), avg(ResolutionWidth) FROM hits WHERE SearchPhrase <> '' GROUP BY 1, 2 ORDER BY n DESC, 1 LIMIT 10;

-- q32
SELECT WatchID, ClientIP, count(*) AS n, sum(IsRefresh), avg(ResolutionWidth) FROM hits GROUP BY 1, 2 ORDER BY n DESC, 1 LIMIT 10;

-- q33
SELECT URL, count(*) AS n FROM hits GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10;

-- q34
SELECT 1, URL, count(*) AS n FROM hits GROUP BY 1, 2 ORDER BY n DESC, 2 LIMIT 10;

-- q35
SELECT ClientIP, ClientIP - 1, ClientIP - 2, ClientIP - 3, count(*) AS n FROM hits GROUP BY 1, 2, 3, 4 ORDER BY n DESC, 1 LIMIT 10;

-- q36
SELECT URL, count(*) AS n FROM hits
WHERE CounterID = 62 AND EventDate >= '2013-07-01' AND EventDate <= '2013-07-31' AND DontCountHits = 0 AND IsRefresh = 0 AND URL <> ''
GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10;

-- q37
SELECT Title, count(*) AS n FROM hits
WHERE CounterID = 62 AND EventDate >= '2013-07-01' AND EventDate <= '2013-07-31' AND DontCountHits = 0 AND IsRefresh = 0 AND Title <> ''
GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10;

-- q38
SELECT URL, count(*) AS n FROM hits
WHERE CounterID = 62 AND EventDate >= '2013-07-01' AND EventDate <= '2013-07-31' AND IsRefresh = 0 AND IsLink <> 0 AND IsDownload = 0
GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10 OFFSET 1000;

-- q39
SELECT TraficSourceID, SearchEngineID, AdvEngineID, CASE WHEN SearchEngineID = 0 AND AdvEngineID = 0 THEN Referer ELSE '' END, URL, count(*) AS n
FROM hits WHERE CounterID = 62 AND EventDate >= '2013-07-01' AND EventDate <= '2013-07-31' AND IsRefresh = 0
GROUP BY 1, 2, 3, 4, 5 ORDER BY n DESC, 1, 2, 3, 4, 5 LIMIT 10 OFFSET 1000;

-- q40
SELECT URLHash, EventDate, count(*) AS n FROM hits
WHERE CounterID = 62 AND EventDate >= '2013-07-01' AND EventDate <= '2013-07-31' AND IsRefresh = 0 AND TraficSourceID IN (-1, 6) AND RefererHash = -4611686018427387904
GROUP BY 1, 2 ORDER BY n DESC, 1, 2 LIMIT 10 OFFSET 100;

-- q41
SELECT WindowClientWidth, WindowClientHeight, count(*) AS n FROM hits
WHERE CounterID = 62 AND EventDate >= '2013-07-01' AND EventDate <= '2013-07-31' AND IsRefresh = 0 AND DontCountHits = 0 AND URLHash = -4611686018427387904
GROUP BY 1, 2 ORDER BY n DESC, 1, 2 LIMIT 10 OFFSET 100;

-- q42
SELECT date_trunc('minute', EventTime) AS minute, count(*) FROM hits
WHERE CounterID = 62 AND EventDate >= '2013-07-14' AND EventDate <= '2013-07-15' AND IsRefresh = 0 AND DontCountHits = 0
GROUP BY 1 ORDER BY 1 LIMIT 10 OFFSET 1000;
