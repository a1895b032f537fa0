CREATE TABLE t AS FROM (VALUES (1, 10, [1, 2]), (2, 10, []), (3, NULL, NULL), (4, 30, [3])) v(a, b, l);
CREATE TABLE u AS FROM (VALUES (1, 5), (3, 7), (NULL, 9)) v(c, d);

-- Every scalar type: ordinary values, both ends of each range, and NULLs.
CREATE TABLE scalars (
    bool BOOLEAN, i8 TINYINT, i16 SMALLINT, i32 INTEGER, i64 BIGINT, i128 HUGEINT, f32 FLOAT, f64 DOUBLE,
    d4 DECIMAL(4,1), d18 DECIMAL(18,3), d38 DECIMAL(38,10), txt VARCHAR, bytes BLOB,
    dt DATE, tm TIME, ts TIMESTAMP, tz TIMESTAMPTZ, iv INTERVAL);
INSERT INTO scalars VALUES
    (true, 1, 2, 3, 4, 5, 1.1, 0.1, 12.5, 1234.567, 0.0000000001, 'é熊🐼, "q"' || chr(10) || 'x', '\x00\xFFa',
     '2024-02-29', '12:34:56.789012', '2024-02-29 12:34:56.789012', '2024-02-29 12:34:56.789012+02', '14 months 3 days 4.005 seconds'),
    (false, -128, -32768, -2147483648, -9223372036854775808, '-99999999999999999999999999999999999999', '-inf', '-0.0',
     -999.9, -999999999999999.999, '-9999999999999999999999999999.9999999999', '', '',
     '0044-03-15 (BC)', '00:00:00', '1969-12-31 23:59:59.999999', '-infinity', '0 seconds'),
    (true, 127, 32767, 2147483647, 9223372036854775807, '99999999999999999999999999999999999999', 'nan', '1.7976931348623157e308',
     999.9, 999999999999999.999, '9999999999999999999999999999.9999999999', 'NULL', 'abc',
     'infinity', '23:59:59.999999', 'infinity', '9999-12-31 23:59:59+00', '1000 hours');
INSERT INTO scalars DEFAULT VALUES;

-- NULL and empty at each level.
CREATE TABLE nested (
    id INTEGER, ints INTEGER[], grid VARCHAR[][], point STRUCT(x DOUBLE, day DATE),
    items STRUCT(price DECIMAL(9,2), tags VARCHAR[], inner_ STRUCT(at_ TIMESTAMP))[]);
INSERT INTO nested VALUES
    (1, [1, NULL, 3], [['a', NULL], [], NULL, ['b, ''c''']], {x: 1.5, day: '2024-01-15'},
     [{price: 9.99, tags: ['new'], inner_: {at_: '2024-01-15 08:00:00'}}, NULL, {price: NULL, tags: [], inner_: NULL}]),
    (2, [], [[]], {x: NULL, day: NULL}, []),
    (3, NULL, NULL, NULL, NULL);

-- Enough rows for dictionaries, runs, row groups and compression to matter.
CREATE TABLE many AS
    SELECT range::INTEGER AS id, 'kind ' || range % 7 AS kind, nullif(range // 300, 2) AS run, range % 3 = 0 AS flag
    FROM range(1500);

-- Arguments for functions.
CREATE TABLE one AS SELECT
    2 AS n, 12 AS m, 0.5::DOUBLE AS x, 12.75 AS price, 'Ab/c d' AS s, 'b' AS p, 'ab'::BLOB AS bytes, [3, 1, 2] AS l,
    [1.5, 2.5]::DOUBLE[] AS xs, [true, false, true] AS flags, {k: 1, v: 2} AS st, DATE '2024-02-29' AS dt,
    TIMESTAMP '2024-03-31 12:34:56.789' AS ts, TIMESTAMPTZ '2024-03-31 12:34:56+02' AS tz, INTERVAL 3 DAY AS iv;
CREATE TABLE series AS
    SELECT i::INTEGER AS i, x::DOUBLE AS x, s, i > 1 AS flag
    FROM (VALUES (1, 1.5, 'a'), (2, 4, 'b'), (3, NULL, 'b'), (5, 4, NULL), (8, 9.25, 'c'), (13, -2, 'd')) v(i, x, s);
