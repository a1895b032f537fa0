-- Each query's plan is recorded as JSON, with its answer.

-- Operators
FROM (VALUES (1, 'x'), (2, NULL)) v(n, s)
FROM range(2, 9, 3)
FROM t ANTI JOIN u ON a = c AND b > d
FROM t ASOF JOIN u ON a >= c
FROM t ASOF LEFT JOIN u ON a < c
FROM t FULL JOIN (SELECT c AS a, d FROM u) USING (a)
FROM t FULL JOIN u ON a = c AND b > d
FROM t INNER JOIN u ON a = c AND b > d
FROM t LEFT JOIN LATERAL (FROM u WHERE c <= a ORDER BY d DESC LIMIT 1) ON true
FROM t LEFT JOIN u ON a = c AND b > d
FROM t ORDER BY b DESC NULLS FIRST, a LIMIT 2 OFFSET 1
FROM t POSITIONAL JOIN u
FROM t QUALIFY row_number() OVER (ORDER BY a) = 2
FROM t RIGHT JOIN u ON a = c AND b > d
FROM t SEMI JOIN u ON a = c AND b > d
FROM t WHERE EXISTS (FROM u WHERE c = a)
FROM t WHERE a NOT IN (SELECT c FROM u)
FROM t, u
PIVOT t ON b IN (10, 30) USING count(*) GROUP BY a
PIVOT t ON b USING sum(a) GROUP BY l
SELECT (SELECT count(*) FROM t i WHERE i.a < t.a) AS n FROM t
SELECT (SELECT d FROM u WHERE c = a) AS d FROM t
SELECT *, sum(a) OVER (PARTITION BY b ORDER BY a ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) AS s FROM t
SELECT DISTINCT ON (b) * FROM t ORDER BY a DESC
SELECT DISTINCT b FROM t
SELECT a + 1 AS a, b, l, a * b AS p FROM t WHERE a > 1
SELECT a FROM t EXCEPT ALL SELECT c FROM u
SELECT a FROM t EXCEPT SELECT c FROM u
SELECT a FROM t INTERSECT ALL SELECT c FROM u
SELECT a FROM t INTERSECT SELECT c FROM u
SELECT a FROM t UNION ALL BY NAME SELECT c FROM u
SELECT a FROM t UNION ALL SELECT c FROM u
SELECT a FROM t UNION ALL SELECT c FROM u UNION ALL SELECT a FROM t
SELECT a FROM t UNION SELECT c FROM u
SELECT a IN (SELECT c FROM u) AS found FROM t
SELECT a, b, count(*) AS n FROM t GROUP BY CUBE (a, b)
SELECT a, b, count(*) AS n FROM t GROUP BY GROUPING SETS ((a), (b))
SELECT a, b, grouping(a) AS g FROM t GROUP BY ROLLUP (a, b)
SELECT a, b, unnest(l) AS l FROM t
SELECT b, count(DISTINCT a) FILTER (a > 1) AS n, list(a ORDER BY a DESC) AS s FROM t GROUP BY b
UNPIVOT t ON a, b INTO NAME k VALUE v
WITH RECURSIVE r AS (SELECT a FROM t UNION ALL SELECT a * 2 FROM r WHERE a < 9) FROM r
WITH RECURSIVE r AS (SELECT a FROM t UNION SELECT 1 + c FROM u JOIN r ON a = c) FROM r
FROM t LIMIT 50%
FROM t WHERE false
FROM generate_series(DATE '2024-01-30', DATE '2024-02-01', INTERVAL 1 DAY)
SELECT unnest(l) AS x, unnest([a, b]) AS y FROM t
SELECT a, b > ALL (SELECT d FROM u WHERE c <= a) AS above FROM t
WITH s AS MATERIALIZED (SELECT a FROM t) SELECT x.a, y.a AS next FROM s x JOIN s y ON x.a + 1 = y.a
WITH RECURSIVE r(k, n) USING KEY (k) AS (SELECT 1, 0 UNION SELECT r.k, r.n + 1 FROM r, recurring.r AS every WHERE r.n < 3) FROM r
SELECT i, sum(x) OVER (ORDER BY i RANGE BETWEEN 2 PRECEDING AND 3 FOLLOWING EXCLUDE CURRENT ROW) AS r, count(*) OVER (ORDER BY x GROUPS BETWEEN 1 PRECEDING AND UNBOUNDED FOLLOWING EXCLUDE GROUP) AS g, sum(i) OVER (ORDER BY x DESC NULLS FIRST RANGE UNBOUNDED PRECEDING EXCLUDE TIES) AS e FROM series
SELECT i, lag(x IGNORE NULLS) OVER w AS l, count(DISTINCT s) FILTER (flag) OVER w AS n, list(i ORDER BY i DESC) OVER w AS o FROM series WINDOW w AS (ORDER BY i)

-- Sources
FROM self
FROM scalars
FROM nested
FROM '$DIR/nested.parquet'
FROM '$DIR/nested.arrow'
FROM read_json('$DIR/nested.jsonl', columns = {'id': 'INTEGER'})
FROM read_csv(['$DIR/spreadsheet.csv', '$DIR/spreadsheet.csv'], header = true, types = {'n': 'SMALLINT'})

-- Kinds of expression
SELECT a, a = 2 AS eq, a <> 2 AS ne, a < 2 AS lt, a <= 2 AS le, a > 2 AS gt, a >= 2 AS ge, b IS DISTINCT FROM 10 AS d, b IS NOT DISTINCT FROM 10 AS nd FROM t
SELECT a, a > 1 AND b < 20 AS both_, a > 3 OR b < 20 AS either, NOT (b = 10) AS neg, b IS NULL AS n, b IS NOT NULL AS nn, a IN (1, b, 4) AS among FROM t
SELECT a, a::VARCHAR AS c, TRY_CAST(a * 50 AS TINYINT) AS tc, TRY(a // (a - 2)) AS tr, CASE WHEN a = 1 THEN 'x' WHEN b = 10 THEN 'y' END AS ca, coalesce(b, a) AS co FROM t
SELECT a, list_transform(l, lambda e, i: e * i + a) AS mapped, list_filter(l, lambda e: e > 1) AS kept, list_reduce([a, 2], lambda p, q: p * q) AS product FROM t

-- Constants of each type
SELECT NULL AS nothing, NULL::DATE AS no_date, true AS bool, (-128)::TINYINT AS i8, 300::SMALLINT AS i16, 70000 AS i32, 9223372036854775807 AS i64, 170141183460469231731687303715884105727 AS i128
SELECT 1.1::FLOAT AS f32, 0.1::DOUBLE AS f64, 'nan'::DOUBLE AS nan, '-inf'::FLOAT AS inf, '-0.0'::DOUBLE AS zero, -0.05 AS d3, 1234567890123456789012345678.9012345678 AS d38, 'é"\🐼' AS txt, '\x00\xFF'::BLOB AS bytes
SELECT DATE '1969-12-31' AS dt, DATE 'infinity' AS never, TIME '12:34:56.789012' AS tm, TIMESTAMP '2024-02-29 12:34:56.789012' AS ts, TIMESTAMPTZ '2024-02-29 12:00:00+02' AS tz, '-1 month 2 days 3.000004 seconds'::INTERVAL AS iv
SELECT '[1, NULL]'::INTEGER[] AS l, '[[a], [], NULL]'::VARCHAR[][] AS grid, '{k: 1.5, v: [2024-01-15]}'::STRUCT(k DECIMAL(3,1), v DATE[]) AS st, (1, 'x') AS tuple

-- Scalar functions
SELECT "!__postfix"(m) AS c1, "%"(m, n) AS c2, "&"(m, n) AS c3, "&&"(l, l) AS c4, "*"(m, n) AS c5, "**"(m, n) AS c6, "+"(m, n) AS c7, "-"(m, n) AS c8 FROM one
SELECT "/"(m, n) AS c1, "//"(m, n) AS c2, "<->"(l, l) AS c3, "<<"(m, n) AS c4, "<=>"(l, l) AS c5, "<@"(l, l) AS c6, ">>"(m, n) AS c7, "@"(x) AS c8 FROM one
SELECT "@>"(l, l) AS c1, "^"(m, n) AS c2, "^@"(s, p) AS c3, abs(x) AS c4, acos(x) AS c5, acosh(x) AS c6, add(m, n) AS c7, age(ts, dt::TIMESTAMP) AS c8 FROM one
SELECT aggregate(l, 'sum') AS c1, apply(l, lambda e: e > 1) AS c2, array_aggr(l, 'sum') AS c3, array_aggregate(l, 'sum') AS c4, array_append(l, n) AS c5, array_apply(l, lambda e: e > 1) AS c6, array_cat(l) AS c7, array_concat(l) AS c8 FROM one
SELECT array_contains(l, n) AS c1, array_extract(s, n) AS c2, array_filter(l, lambda e: e > 1) AS c3, array_grade_up(l) AS c4, array_has(l, n) AS c5, array_has_all(l, l) AS c6, array_has_any(l, l) AS c7, array_indexof(l, n) AS c8 FROM one
SELECT array_length(l) AS c1, array_pop_back(s) AS c2, array_pop_front(s) AS c3, array_position(l, n) AS c4, array_prepend(n, l) AS c5, array_push_back(l, n) AS c6, array_push_front(l, n) AS c7, array_reduce(l, lambda e, f: e + f) AS c8 FROM one
SELECT array_resize(l, n) AS c1, array_reverse(l) AS c2, array_reverse_sort(l) AS c3, array_select(l, l) AS c4, array_slice(s, n, n) AS c5, array_sort(l) AS c6, array_to_string(l, 'sum') AS c7, array_to_string_comma_default(l) AS c8 FROM one
SELECT array_transform(l, lambda e: e > 1) AS c1, array_where(l, flags) AS c2, array_zip(l) AS c3, ascii(s) AS c4, asin(x) AS c5, asinh(x) AS c6, atan(x) AS c7, atan2(m, n) AS c8 FROM one
SELECT atanh(x) AS c1, bar(m, n, n) AS c2, base64(bytes) AS c3, bin(m) AS c4, binom(m, n) AS c5, bit_count(m) AS c6, bit_length(s) AS c7, can_cast_implicitly(m, n) AS c8 FROM one
SELECT cast_to_type(m, n) AS c1, cbrt(x) AS c2, ceil(x) AS c3, ceiling(x) AS c4, century(ts) AS c5, char_length(s) AS c6, character_length(s) AS c7, chr(m) AS c8 FROM one
SELECT concat(m, n) AS c1, concat_ws(s, p) AS c2, contains(s, p) AS c3, cos(x) AS c4, cosh(x) AS c5, cot(x) AS c6, damerau_levenshtein(s, p) AS c7, date(ts) AS c8 FROM one
SELECT date_add(m, n) AS c1, date_diff('day', dt, ts) AS c2, date_part('month', ts) AS c3, date_sub('day', dt, ts) AS c4, date_trunc('month', ts) AS c5, datediff('day', dt, ts) AS c6, datepart('month', ts) AS c7, datesub('day', dt, ts) AS c8 FROM one
SELECT datetrunc('month', ts) AS c1, day(ts) AS c2, dayname(ts) AS c3, dayofmonth(ts) AS c4, dayofweek(ts) AS c5, dayofyear(ts) AS c6, days_in_month(ts) AS c7, decade(ts) AS c8 FROM one
SELECT decode(bytes) AS c1, degrees(x) AS c2, divide(m, n) AS c3, editdist3(s, p) AS c4, encode(s) AS c5, ends_with(s, p) AS c6, epoch(ts) AS c7, epoch_ms(m) AS c8 FROM one
SELECT epoch_ns(ts) AS c1, epoch_us(ts) AS c2, era(ts) AS c3, even(x) AS c4, exp(x) AS c5, factorial(m) AS c6, fdiv(m, n) AS c7, "filter"(l, lambda e: e > 1) AS c8 FROM one
SELECT flatten([l, l]) AS c1, floor(x) AS c2, fmod(m, n) AS c3, format(s, p) AS c4, format_bytes(m) AS c5, formatreadabledecimalsize(m) AS c6, formatreadablesize(m) AS c7, from_base64('YWI=') AS c8 FROM one
SELECT from_binary('0110') AS c1, from_hex('0110') AS c2, gamma(m) AS c3, gcd(m, n) AS c4, generate_series(m, n) AS c5, grade_up(l) AS c6, greatest(m, n) AS c7, greatest_common_divisor(m, n) AS c8 FROM one
SELECT hamming(s, s) AS c1, hex(m) AS c2, hour(ts) AS c3, if(m, n, n) AS c4, ifnull(m, n) AS c5, ilike_escape(s, p, '!') AS c6, instr(s, p) AS c7, isfinite(x) AS c8 FROM one
SELECT isinf(x) AS c1, isnan(x) AS c2, isodow(ts) AS c3, isoyear(ts) AS c4, jaccard(s, p) AS c5, jaro_similarity(s, p) AS c6, jaro_winkler_similarity(s, p) AS c7, julian(ts) AS c8 FROM one
SELECT last_day(ts) AS c1, lcase(s) AS c2, lcm(m, n) AS c3, least(m, n) AS c4, least_common_multiple(m, n) AS c5, "left"(s, n) AS c6, left_grapheme(s, n) AS c7, len(s) AS c8 FROM one
SELECT length(s) AS c1, length_grapheme(s) AS c2, levenshtein(s, p) AS c3, lgamma(m) AS c4, like_escape(s, p, '!') AS c5, list_aggr(l, 'sum') AS c6, list_aggregate(l, 'sum') AS c7, list_any_value(l) AS c8 FROM one
SELECT list_append(l, n) AS c1, list_apply(l, lambda e: e > 1) AS c2, list_avg(l) AS c3, list_bit_and(l) AS c4, list_bit_or(l) AS c5, list_bit_xor(l) AS c6, list_bool_and(flags) AS c7, list_bool_or(flags) AS c8 FROM one
SELECT list_cat(l) AS c1, list_concat(l) AS c2, list_contains(l, n) AS c3, list_cosine_distance(l, l) AS c4, list_cosine_similarity(l, l) AS c5, list_count(l) AS c6, list_distance(l, l) AS c7, list_dot_product(l, l) AS c8 FROM one
SELECT list_element(s, n) AS c1, list_entropy([l, l]) AS c2, list_extract(s, n) AS c3, list_filter(l, lambda e: e > 1) AS c4, list_first(l) AS c5, list_grade_up(l) AS c6, list_has(l, n) AS c7, list_has_all(l, l) AS c8 FROM one
SELECT list_has_any(l, l) AS c1, list_indexof(l, n) AS c2, list_inner_product(l, l) AS c3, list_kurtosis_pop(l) AS c4, list_last(l) AS c5, list_mad(l) AS c6, list_max(l) AS c7, list_median(l) AS c8 FROM one
SELECT list_min(l) AS c1, list_mode(l) AS c2, list_negative_dot_product(l, l) AS c3, list_negative_inner_product(l, l) AS c4, list_pack(m, n) AS c5, list_position(l, n) AS c6, list_prepend(n, l) AS c7, list_product(l) AS c8 FROM one
SELECT list_reduce(l, lambda e, f: e + f) AS c1, list_resize(l, n) AS c2, list_reverse(l) AS c3, list_reverse_sort(l) AS c4, list_select(l, l) AS c5, list_sem(l) AS c6, list_skewness(l) AS c7, list_slice(s, n, n) AS c8 FROM one
SELECT list_sort(l) AS c1, list_stddev_pop(l) AS c2, list_stddev_samp(l) AS c3, list_string_agg(l) AS c4, list_sum(l) AS c5, list_transform(l, lambda e: e > 1) AS c6, list_value(m, n) AS c7, list_var_pop(l) AS c8 FROM one
SELECT list_var_samp(l) AS c1, list_where(l, flags) AS c2, list_zip(l) AS c3, ln(x) AS c4, log(m, n) AS c5, log10(x) AS c6, log2(x) AS c7, lower(s) AS c8 FROM one
SELECT lpad(s, m, p) AS c1, ltrim(s, p) AS c2, make_date(m) AS c3, make_time(m, n, n) AS c4, make_timestamp(m) AS c5, make_timestamp_ms(m) AS c6, make_timestamptz(m) AS c7, md5(s) AS c8 FROM one
SELECT microsecond(ts) AS c1, millennium(ts) AS c2, millisecond(ts) AS c3, minute(ts) AS c4, mismatches(s, s) AS c5, mod(m, n) AS c6, month(ts) AS c7, monthname(ts) AS c8 FROM one
SELECT multiply(m, n) AS c1, nanosecond(ts) AS c2, nextafter(m, n) AS c3, nfc_normalize(s) AS c4, not_ilike_escape(s, p, '!') AS c5, not_like_escape(s, p, '!') AS c6, nullif(m, n) AS c7, octet_length(bytes) AS c8 FROM one
SELECT ord(s) AS c1, "overlay"(s, p, n) AS c2, parse_dirname(s, p) AS c3, parse_dirpath(s, p) AS c4, parse_filename(s, p) AS c5, parse_path(s, p) AS c6, pi() AS c7, pow(m, n) AS c8 FROM one
SELECT power(m, n) AS c1, prefix(s, p) AS c2, printf(s, p) AS c3, quarter(ts) AS c4, radians(x) AS c5, range(m, n) AS c6, reduce(l, lambda e, f: e + f) AS c7, regexp_escape(s) AS c8 FROM one
SELECT regexp_extract(s, p) AS c1, regexp_extract_all(s, p) AS c2, regexp_full_match(s, p) AS c3, regexp_matches(s, p) AS c4, regexp_replace(s, p, p) AS c5, regexp_split_to_array(s, p) AS c6, repeat(s, n) AS c7, replace(s, p, p) AS c8 FROM one
SELECT reverse(s) AS c1, "right"(s, n) AS c2, right_grapheme(s, n) AS c3, round(m, n) AS c4, round_even(m, n) AS c5, roundbankers(m, n) AS c6, row(m, n) AS c7, rpad(s, m, p) AS c8 FROM one
SELECT rtrim(s, p) AS c1, second(ts) AS c2, sha1(s) AS c3, sha256(s) AS c4, sign(x) AS c5, signbit(x) AS c6, sin(x) AS c7, sinh(x) AS c8 FROM one
SELECT split(s, p) AS c1, split_part(s, p, n) AS c2, sqrt(x) AS c3, starts_with(s, p) AS c4, str_split(s, p) AS c5, str_split_regex(s, p) AS c6, strftime('month', ts) AS c7, string_split(s, p) AS c8 FROM one
SELECT string_split_regex(s, p) AS c1, string_to_array(s, p) AS c2, strip_accents(s) AS c3, strlen(s) AS c4, strpos(s, p) AS c5, strptime(dt::VARCHAR, '%Y-%m-%d') AS c6, struct_concat(st) AS c7, struct_contains((n, m), n) AS c8 FROM one
SELECT struct_extract(st, 'k') AS c1, struct_has((n, m), n) AS c2, struct_indexof((n, m), n) AS c3, struct_insert(st, w := n) AS c4, struct_keys(st) AS c5, struct_pack(m, n) AS c6, struct_position((n, m), n) AS c7, struct_values(st) AS c8 FROM one
SELECT substr(s, n) AS c1, "substring"(s, n) AS c2, substring_grapheme(s, n) AS c3, subtract(m, n) AS c4, suffix(s, p) AS c5, tan(x) AS c6, tanh(x) AS c7, time_bucket(iv, ts) AS c8 FROM one
SELECT timezone(ts) AS c1, timezone_hour(ts) AS c2, timezone_minute(ts) AS c3, to_base(m, n) AS c4, to_base64(bytes) AS c5, to_binary(m) AS c6, to_centuries(m) AS c7, to_days(m) AS c8 FROM one
SELECT to_decades(m) AS c1, to_hex(m) AS c2, to_hours(m) AS c3, to_microseconds(m) AS c4, to_millennia(m) AS c5, to_milliseconds(x) AS c6, to_minutes(m) AS c7, to_months(m) AS c8 FROM one
SELECT to_quarters(m) AS c1, to_seconds(x) AS c2, to_timestamp(x) AS c3, to_weeks(m) AS c4, to_years(m) AS c5, translate(s, p, p) AS c6, "trim"(s, p) AS c7, trunc(m, n) AS c8 FROM one
SELECT try_strptime(dt::VARCHAR, '%Y-%m-%d') AS c1, typeof(x) AS c2, ucase(s) AS c3, unbin('0110') AS c4, unhex('0110') AS c5, unicode(s) AS c6, upper(s) AS c7, url_decode(s) AS c8 FROM one
SELECT url_encode(s) AS c1, week(ts) AS c2, weekday(ts) AS c3, weekofyear(ts) AS c4, xor(m, n) AS c5, year(ts) AS c6, yearweek(ts) AS c7, "|"(m, n) AS c8 FROM one
SELECT "||"(m, n) AS c1, "~~"(s, p) AS c2, "~~*"(s, p) AS c3, "~~~"(s, p) AS c4 FROM one

-- Aggregate functions
SELECT any_value(x ORDER BY i) AS c1, arbitrary(x ORDER BY i) AS c2, arg_max(x, i) AS c3, arg_max_null(x, i) AS c4, arg_max_nulls_last(x, i) AS c5, arg_min(x, i) AS c6, arg_min_null(x, i) AS c7, arg_min_nulls_last(x, i) AS c8 FROM series
SELECT argmax(x, i) AS c1, argmin(x, i) AS c2, array_agg(x ORDER BY i) AS c3, avg(x) AS c4, bit_and(i) AS c5, bit_or(i) AS c6, bit_xor(i) AS c7, bool_and(flag) AS c8 FROM series
SELECT bool_or(flag) AS c1, count(x) AS c2, count_if(flag) AS c3, count_star() AS c4, countif(flag) AS c5, covar_pop(x, 0.25) AS c6, covar_samp(x, 0.25) AS c7, entropy(x) AS c8 FROM series
SELECT favg(x) AS c1, first(x ORDER BY i) AS c2, fsum(x) AS c3, group_concat(x ORDER BY i) AS c4, kahan_sum(x) AS c5, kurtosis(i) AS c6, kurtosis_pop(i) AS c7, last(x ORDER BY i) AS c8 FROM series
SELECT list(x ORDER BY i) AS c1, listagg(x ORDER BY i) AS c2, mad(x) AS c3, max(x) AS c4, max_by(x, i) AS c5, mean(x) AS c6, median(x) AS c7, min(x) AS c8 FROM series
SELECT min_by(x, i) AS c1, mode(x ORDER BY i) AS c2, product(x) AS c3, quantile(x, 0.25) AS c4, quantile_cont(x, 0.25) AS c5, quantile_disc(x, 0.25) AS c6, regr_avgx(x, i) AS c7, regr_avgy(i, x) AS c8 FROM series
SELECT regr_intercept(x, i) AS c1, regr_sxx(i, x) AS c2, regr_sxy(x, 0.25) AS c3, regr_syy(x, i) AS c4, sem(x) AS c5, stddev(x) AS c6, stddev_pop(x) AS c7, stddev_samp(x) AS c8 FROM series
SELECT string_agg(x ORDER BY i) AS c1, sum(x) AS c2, sumkahan(x) AS c3, var_pop(x) AS c4, var_samp(x) AS c5, variance(x) AS c6 FROM series

-- Window functions
SELECT i, cume_dist() OVER (ORDER BY i) AS c1, dense_rank() OVER (ORDER BY i) AS c2, fill(x) OVER (ORDER BY i) AS c3, first_value(x) OVER (ORDER BY i) AS c4, lag(x) OVER (ORDER BY i) AS c5, last_value(x) OVER (ORDER BY i) AS c6, lead(x) OVER (ORDER BY i) AS c7, nth_value(x, 2) OVER (ORDER BY i) AS c8 FROM series
SELECT i, ntile(2) OVER (ORDER BY i) AS c1, percent_rank() OVER (ORDER BY i) AS c2, rank() OVER (ORDER BY i) AS c3, rank_dense() OVER (ORDER BY i) AS c4, row_number() OVER (ORDER BY i) AS c5 FROM series
