CREATE MACRO draw(id, salt, n) AS (hash(id * 64 + salt) % n)::BIGINT;

CREATE MACRO word(id, salt) AS
  ['alder', 'birch', 'cedar', 'dogwood', 'elm', 'fir', 'ginkgo', 'hazel', 'ironwood', 'juniper', 'katsura', 'larch',
   'maple', 'nutmeg', 'oak', 'pine', 'quince', 'rowan', 'spruce', 'teak'][1 + draw(id, salt, 20)];

CREATE MACRO foreign_word(id, salt) AS
  ['Érable', 'chêne', 'Größe', 'берёза', 'Сосна', 'πεύκο', '松の木', 'açaí', 'Ülme', 'jodła'][1 + draw(id, salt, 10)];

CREATE TABLE t AS
SELECT
  id,
  draw(id, 0, 100)::INTEGER AS small,
  draw(id, 1, 100000)::INTEGER AS k,
  draw(id, 2, 2000000000000) - 1000000000000 AS big,
  CASE WHEN draw(id, 3, 10) > 0 THEN draw(id, 4, 1000)::INTEGER END AS maybe,
  draw(id, 5, 2) = 0 AS flag,
  (draw(id, 6, 10000000) * 0.01)::DECIMAL(12, 2) AS price,
  (draw(id, 7, 1000000000000000)::DECIMAL(30, 0) * 1234.5678)::DECIMAL(30, 4) AS wide,
  draw(id, 8, 1000000000) / 1000003 + 0.5 AS x,
  (1 + draw(id, 9, 999999)) / 1000000 AS unit,
  DATE '1995-01-01' + draw(id, 10, 11000)::INTEGER AS d,
  TIMESTAMP '2015-01-01' + to_microseconds(draw(id, 11, 300000000000) * 1000) AS ts,
  word(id, 12) AS tag,
  CASE WHEN draw(id, 13, 20) > 0 THEN upper(word(id, 14)[1]) || word(id, 14)[2:] || ' ' || draw(id, 15, 50000) END AS name,
  ['http://', 'https://', 'https://www.'][1 + draw(id, 16, 3)] || word(id, 17) || draw(id, 18, 500) || '.example.org/'
    || word(id, 19) || '/' || word(id, 20) || '-' || word(id, 21) || '/page.html?item=' || draw(id, 22, 1000000000)
    || '&from=' || word(id, 23) AS url,
  foreign_word(id, 24) || ' ' || word(id, 25) || ' ' || draw(id, 26, 10000) || ' ' || foreign_word(id, 27) AS intl,
  k::VARCHAR AS int_text,
  price::VARCHAR AS price_text,
  d::VARCHAR AS date_text,
  ts::VARCHAR AS ts_text,
  CASE WHEN draw(id, 28, 20) > 0 THEN list_transform(range(draw(id, 29, 8)), lambda i: draw(id * 8 + i, 30, 100)::INTEGER) END AS ints,
  list_transform(range(1 + draw(id, 31, 4)), lambda i: word(id * 8 + i, 32)) AS words,
  [x, unit, small, 1.5]::DOUBLE[] AS point
FROM range(2000000) r(id);

CREATE TABLE few AS FROM t WHERE id < 245760;

CREATE TABLE dim AS
SELECT id::INTEGER AS k, word(id, 40) AS tag, 'Oak ' || id AS name, draw(id, 41, 1000)::INTEGER AS weight,
  CASE WHEN draw(id, 42, 4) > 0 THEN id::INTEGER END AS maybe
FROM range(0, 100000, 2) r(id);

CREATE TABLE band AS SELECT id::INTEGER AS id, id * 500 AS low, id * 500 + 499 AS high FROM range(200) r(id);

CREATE TABLE docs AS
SELECT id, small, k, tag, ts, words, point,
  to_json({id: id, tag: tag, user: {name: name, k: k}, ints: ints, url: url})::VARCHAR AS doc,
  md5(id::VARCHAR) AS uuid_text,
  map_entries(MAP {'k': k, 'small': small, tag: 1}) AS entries
FROM few;
