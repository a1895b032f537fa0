-- filter_int
SELECT count(*) FROM t WHERE k < 30000;

-- filter_range
SELECT count(*), sum(price) FROM t WHERE d BETWEEN DATE '2001-01-01' AND DATE '2003-01-01' AND small < 50;

-- filter_double
SELECT count(*), sum(x) FROM t WHERE x > 400 AND unit < 0.5;

-- filter_or
SELECT count(*) FROM t WHERE small = 7 OR k > 90000 OR tag = 'oak';

-- filter_columns
SELECT count(*) FROM t WHERE maybe > small;

-- filter_null
SELECT count(*) FROM t WHERE maybe IS NULL OR name IS NULL;

-- filter_text_equal
SELECT count(*) FROM t WHERE name = 'Oak 1234';

-- filter_text_range
SELECT count(*) FROM t WHERE url > 'https://m';

-- filter_sorted_key
SELECT count(*), max(url) FROM t WHERE id BETWEEN 1000000 AND 1000100;

-- in_ints
SELECT count(*) FROM t WHERE k IN (3, 17, 256, 999, 4242, 31337, 50000, 65536, 77777, 99999);

-- in_texts
SELECT count(*) FROM t WHERE name IN ('Oak 1', 'Elm 22', 'Fir 333', 'Pine 4444', 'Teak 5', 'Maple 66');

-- in_tags
SELECT count(*) FROM t WHERE tag NOT IN ('oak', 'elm', 'fir');

-- case_numbers
SELECT sum(CASE WHEN small < 10 THEN k WHEN small < 50 THEN -k ELSE 1 END) FROM t;

-- case_texts
SELECT max(CASE tag WHEN 'oak' THEN name WHEN 'elm' THEN 'none' ELSE tag END) FROM t;

-- coalesce
SELECT sum(coalesce(maybe, small)), max(coalesce(name, tag)) FROM t;

-- arithmetic
SELECT sum(price * (1 - small * 0.01) + k), sum(x * unit - x / 3) FROM t;

-- whole_table
SELECT count(*), min(k), max(d) FROM t;

-- many_sums
SELECT sum(k), sum(k + 1), sum(k + 2), sum(k + 3), sum(k + 4), sum(k + 5), sum(k + 6), sum(k + 7) FROM t;

-- filtered_aggregates
SELECT sum(k) FILTER (flag), count(*) FILTER (small < 5), avg(x) FILTER (tag = 'oak') FROM t;

-- group_small
SELECT sum(n * small), max(s) FROM (SELECT small, count(*) n, sum(price) s FROM t GROUP BY small);

-- group_tag
SELECT tag, count(*), avg(x) FROM t GROUP BY tag ORDER BY tag;

-- group_int
SELECT count(*), max(s) FROM (SELECT sum(price) s FROM t GROUP BY k);

-- group_unique
SELECT count(*), max(s) FROM (SELECT sum(small) s FROM t GROUP BY big);

-- group_two_keys
SELECT count(*), max(n) FROM (SELECT count(*) n FROM t GROUP BY d, tag);

-- group_double
SELECT count(*), max(n) FROM (SELECT count(*) n FROM t GROUP BY unit);

-- group_name
SELECT count(*), max(n) FROM (SELECT count(*) n FROM t GROUP BY name);

-- group_url
SELECT count(*), max(n) FROM (SELECT count(*) n FROM t GROUP BY url);

-- group_list
SELECT count(*), max(n) FROM (SELECT count(*) n FROM t GROUP BY words);

-- group_dependent_keys
SELECT count(*), max(n) FROM (SELECT count(*) n FROM t GROUP BY k, k - 1, k - 2);

-- group_having
SELECT count(*) FROM (SELECT k FROM t GROUP BY k HAVING avg(x) > 600);

-- group_text_extremes
SELECT min(a), max(b) FROM (SELECT max(url) a, min(name) b FROM t GROUP BY k);

-- rollup
SELECT count(*), sum(s) FROM (SELECT sum(price) s FROM t GROUP BY ROLLUP (tag, small, flag));

-- cube
SELECT count(*), sum(s) FROM (SELECT sum(price) s FROM t GROUP BY CUBE (tag, small, flag));

-- distinct_rows
SELECT count(*) FROM (SELECT DISTINCT small, d FROM t);

-- distinct_on
SELECT sum(id) FROM (SELECT DISTINCT ON (k) k, id FROM t ORDER BY k, big);

-- count_distinct
SELECT count(DISTINCT k) FROM t;

-- count_distinct_text
SELECT count(DISTINCT name) FROM t;

-- count_distinct_by_group
SELECT tag, count(DISTINCT k), count(DISTINCT d) FROM t GROUP BY tag ORDER BY tag;

-- union_all
SELECT sum(v) FROM (SELECT k v FROM t UNION ALL SELECT small FROM t);

-- union
SELECT count(*) FROM (SELECT k FROM t UNION SELECT maybe FROM t);

-- intersect
SELECT count(*) FROM (SELECT name FROM t INTERSECT SELECT name FROM dim);

-- except
SELECT count(*) FROM (SELECT k FROM t EXCEPT SELECT k FROM dim);

-- except_all
SELECT count(*) FROM (SELECT k FROM t EXCEPT ALL SELECT k FROM few);

-- sort_int
SELECT big FROM t ORDER BY big OFFSET 1999997;

-- sort_two_keys
SELECT id, x FROM t ORDER BY tag, x DESC, id OFFSET 1999997;

-- sort_text
SELECT url FROM t ORDER BY url OFFSET 1999997;

-- top_int
SELECT id, url FROM t ORDER BY big LIMIT 10;

-- top_rising_key
SELECT id, name FROM t ORDER BY id DESC LIMIT 5;

-- top_text
SELECT url FROM t ORDER BY url DESC LIMIT 10;

-- top_deep
SELECT id FROM t ORDER BY price, id LIMIT 5 OFFSET 20000;

-- early_limit
SELECT count(*) FROM (SELECT url FROM t WHERE small = 3 LIMIT 100);

-- join_inner
SELECT count(*), sum(weight) FROM t JOIN dim USING (k);

-- join_text
SELECT count(*), sum(weight) FROM t JOIN dim USING (name);

-- join_two_keys
SELECT count(*), sum(weight) FROM t JOIN dim USING (k, tag);

-- join_large
SELECT count(*), sum(a.small * b.k) FROM t a JOIN t b USING (big);

-- join_many_matches
SELECT count(*), sum(t.small * few.small) FROM t JOIN few USING (k);

-- join_left
SELECT count(*), sum(weight), max(dim.name) FROM t LEFT JOIN dim USING (k);

-- join_right
SELECT count(*), sum(small) FROM t RIGHT JOIN dim ON t.maybe = dim.k;

-- join_full
SELECT count(*), sum(weight), sum(small) FROM t FULL JOIN dim ON t.k = dim.maybe;

-- join_semi
SELECT count(*) FROM t SEMI JOIN dim USING (k);

-- join_anti
SELECT count(*) FROM t ANTI JOIN dim USING (k);

-- join_residual
SELECT count(*) FROM t JOIN dim ON t.k = dim.k AND t.maybe < dim.weight;

-- join_cross
SELECT sum(few.small * band.id) FROM few, band WHERE band.id < 40;

-- join_between
SELECT sum(band.id) FROM few JOIN band ON k BETWEEN low AND high;

-- join_inequality
SELECT count(*) FROM few JOIN band ON k * 50 < low;

-- join_or
SELECT count(*) FROM few JOIN band ON small = band.id OR k = low;

-- join_asof
SELECT sum(weight) FROM few ASOF JOIN dim ON few.tag = dim.tag AND few.k >= dim.k;

-- join_positional
SELECT sum(t.k - few.small) FROM t POSITIONAL JOIN few;

-- join_lateral
SELECT sum(w) FROM band, LATERAL (SELECT sum(price) w FROM t WHERE small = band.id);

-- in_subquery
SELECT count(*) FROM t WHERE k IN (SELECT k FROM dim WHERE weight < 100);

-- in_as_value
SELECT count_if(maybe IN (SELECT maybe FROM dim)) FROM few;

-- not_in_subquery
SELECT count(*) FROM t WHERE maybe NOT IN (SELECT k FROM dim);

-- exists
SELECT count(*) FROM t WHERE EXISTS (SELECT 1 FROM dim WHERE dim.k = t.k AND weight > small);

-- scalar_subquery
SELECT count(*) FROM t WHERE x > (SELECT avg(x) FROM t);

-- correlated_subquery
SELECT count(*) FROM t WHERE price > (SELECT avg(price) FROM t u WHERE u.k = t.k);

-- greater_than_all
SELECT count(*) FROM few WHERE k > ALL (SELECT high FROM band WHERE id < 150);

-- cte_twice
WITH g AS (SELECT k, sum(price) s FROM t GROUP BY k) SELECT count(*) FROM g a JOIN g b ON a.k = b.k + 1 WHERE a.s > b.s;

-- recursion_counter
WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 2000) SELECT sum(n) FROM r;

-- recursion_tree
WITH RECURSIVE r(n) AS (SELECT 1::BIGINT UNION ALL SELECT id FROM few JOIN r ON id // 2 = n) SELECT count(*) FROM r;

-- unnest
SELECT sum(v), count(*) FROM (SELECT unnest(ints) v FROM t);

-- unnest_beside_columns
SELECT count(*), sum(k) FROM few, unnest(words) u(w) WHERE w = tag;

-- pivot
SELECT sum(oak), max(elm), min(fir) FROM (PIVOT (SELECT tag, small, price FROM t) ON tag IN ('oak', 'elm', 'fir') USING sum(price));

-- unpivot
SELECT what, sum(v) FROM (UNPIVOT (SELECT small, k, maybe FROM t) ON small, k, maybe INTO NAME what VALUE v) GROUP BY what ORDER BY what;

-- range_source
SELECT sum(i % 7) FROM range(5000000) r(i);

-- window_whole_partition
SELECT max(r) FROM (SELECT price - min(price) OVER (PARTITION BY k) r FROM t);

-- window_running_sum
SELECT max(r) FROM (SELECT sum(small) OVER (PARTITION BY tag ORDER BY id) r FROM t);

-- window_moving_average
SELECT sum(r) FROM (SELECT avg(x) OVER (ORDER BY id ROWS 100 PRECEDING) r FROM t);

-- window_range_frame
SELECT sum(r) FROM (SELECT max(small) OVER (ORDER BY k RANGE BETWEEN 2 PRECEDING AND 2 FOLLOWING) r FROM few);

-- window_median
SELECT sum(r) FROM (SELECT median(k) OVER (ORDER BY id ROWS 50 PRECEDING) r FROM few);

-- window_distinct
SELECT sum(r) FROM (SELECT count(DISTINCT small) OVER (ORDER BY id ROWS 50 PRECEDING) r FROM few);

-- window_streaming
SELECT sum(r) FROM (SELECT k - lag(k) OVER () r FROM t);

-- window_top_per_group
SELECT sum(id) FROM (SELECT id FROM t QUALIFY row_number() OVER (PARTITION BY small ORDER BY big) <= 3);
