-- A COPY writes a file of the release. A query reads one, and its answer is recorded.

-- Parquet
COPY scalars TO '$DIR/scalars.parquet'
FROM '$DIR/scalars.parquet'
COPY nested TO '$DIR/nested.parquet'
FROM '$DIR/nested.parquet'
COPY (FROM scalars LIMIT 0) TO '$DIR/empty.parquet'
FROM '$DIR/empty.parquet'
COPY (SELECT NULL AS nothing) TO '$DIR/null.parquet'
FROM '$DIR/null.parquet'
COPY many TO '$DIR/many-snappy.parquet' (compression snappy, row_group_size 600)
SELECT count(*) AS n, min(kind) AS kind, max(run) AS run, bool_or(flag) AS flag, md5(string_agg(concat_ws(',', id, kind, run, flag), ';' ORDER BY id)) AS digest FROM '$DIR/many-snappy.parquet'
FROM '$DIR/many-snappy.parquet' WHERE id BETWEEN 599 AND 600
COPY many TO '$DIR/many-zstd.parquet' (compression zstd, row_group_size 600)
SELECT count(*) AS n, min(kind) AS kind, max(run) AS run, bool_or(flag) AS flag, md5(string_agg(concat_ws(',', id, kind, run, flag), ';' ORDER BY id)) AS digest FROM '$DIR/many-zstd.parquet'
COPY many TO '$DIR/many-gzip.parquet' (compression gzip, row_group_size 600)
SELECT count(*) AS n, min(kind) AS kind, max(run) AS run, bool_or(flag) AS flag, md5(string_agg(concat_ws(',', id, kind, run, flag), ';' ORDER BY id)) AS digest FROM '$DIR/many-gzip.parquet'
COPY many TO '$DIR/many-lz4.parquet' (compression lz4, row_group_size 600)
SELECT count(*) AS n, min(kind) AS kind, max(run) AS run, bool_or(flag) AS flag, md5(string_agg(concat_ws(',', id, kind, run, flag), ';' ORDER BY id)) AS digest FROM '$DIR/many-lz4.parquet'
COPY many TO '$DIR/many-uncompressed.parquet' (compression uncompressed, row_group_size 600)
SELECT count(*) AS n, min(kind) AS kind, max(run) AS run, bool_or(flag) AS flag, md5(string_agg(concat_ws(',', id, kind, run, flag), ';' ORDER BY id)) AS digest FROM '$DIR/many-uncompressed.parquet'

-- Arrow IPC, as a file and as a stream
COPY scalars TO '$DIR/scalars.arrow'
FROM '$DIR/scalars.arrow'
COPY scalars TO '$DIR/scalars.arrows' (stream true)
FROM '$DIR/scalars.arrows'
COPY nested TO '$DIR/nested.arrow'
FROM '$DIR/nested.arrow'
COPY nested TO '$DIR/nested.arrows' (stream true)
FROM '$DIR/nested.arrows'
COPY (FROM nested LIMIT 0) TO '$DIR/empty.arrow'
FROM '$DIR/empty.arrow'
COPY (SELECT NULL AS nothing) TO '$DIR/null.arrow'
FROM '$DIR/null.arrow'
COPY many TO '$DIR/many.arrow'
SELECT count(*) AS n, min(kind) AS kind, max(run) AS run, bool_or(flag) AS flag, md5(string_agg(concat_ws(',', id, kind, run, flag), ';' ORDER BY id)) AS digest FROM '$DIR/many.arrow'

-- CSV, with its types guessed and given
COPY scalars TO '$DIR/scalars.csv'
FROM '$DIR/scalars.csv'
FROM read_csv('$DIR/scalars.csv', header = true, columns = {'bool': 'BOOLEAN', 'i8': 'TINYINT', 'i16': 'SMALLINT', 'i32': 'INTEGER', 'i64': 'BIGINT', 'i128': 'HUGEINT', 'f32': 'FLOAT', 'f64': 'DOUBLE', 'd4': 'DECIMAL(4,1)', 'd18': 'DECIMAL(18,3)', 'd38': 'DECIMAL(38,10)', 'txt': 'VARCHAR', 'bytes': 'BLOB', 'dt': 'DATE', 'tm': 'TIME', 'ts': 'TIMESTAMP', 'tz': 'TIMESTAMPTZ', 'iv': 'INTERVAL'})
COPY scalars TO '$DIR/dialect.csv' (delim ';', quote '~', nullstr 'NA', header false)
FROM read_csv('$DIR/dialect.csv', delim = ';', quote = '~', nullstr = 'NA', header = false, columns = {'bool': 'BOOLEAN', 'i8': 'TINYINT', 'i16': 'SMALLINT', 'i32': 'INTEGER', 'i64': 'BIGINT', 'i128': 'HUGEINT', 'f32': 'FLOAT', 'f64': 'DOUBLE', 'd4': 'DECIMAL(4,1)', 'd18': 'DECIMAL(18,3)', 'd38': 'DECIMAL(38,10)', 'txt': 'VARCHAR', 'bytes': 'BLOB', 'dt': 'DATE', 'tm': 'TIME', 'ts': 'TIMESTAMP', 'tz': 'TIMESTAMPTZ', 'iv': 'INTERVAL'})
COPY nested TO '$DIR/nested.csv'
FROM '$DIR/nested.csv'
FROM read_csv('$DIR/nested.csv', types = {'ints': 'INTEGER[]', 'grid': 'VARCHAR[][]'})
COPY (SELECT '=1+1' AS formula, 2 AS n) TO '$DIR/spreadsheet.csv' (spreadsheet true)
FROM '$DIR/spreadsheet.csv'
COPY many TO '$DIR/many.csv.gz'
SELECT count(*) AS n, min(kind) AS kind, max(run) AS run, bool_or(flag) AS flag, md5(string_agg(concat_ws(',', id, kind, run, flag), ';' ORDER BY id)) AS digest FROM '$DIR/many.csv.gz'

-- JSON Lines
COPY scalars TO '$DIR/scalars.jsonl'
FROM '$DIR/scalars.jsonl'
FROM read_json('$DIR/scalars.jsonl', columns = {'bool': 'BOOLEAN', 'i8': 'TINYINT', 'i16': 'SMALLINT', 'i32': 'INTEGER', 'i64': 'BIGINT', 'i128': 'HUGEINT', 'f32': 'FLOAT', 'f64': 'DOUBLE', 'd4': 'DECIMAL(4,1)', 'd18': 'DECIMAL(18,3)', 'd38': 'DECIMAL(38,10)', 'txt': 'VARCHAR', 'bytes': 'BLOB', 'dt': 'DATE', 'tm': 'TIME', 'ts': 'TIMESTAMP', 'tz': 'TIMESTAMPTZ', 'iv': 'INTERVAL'})
COPY nested TO '$DIR/nested.jsonl'
FROM '$DIR/nested.jsonl'
COPY many TO '$DIR/many.jsonl.gz'
SELECT count(*) AS n, min(kind) AS kind, max(run) AS run, bool_or(flag) AS flag, md5(string_agg(concat_ws(',', id, kind, run, flag), ';' ORDER BY id)) AS digest FROM '$DIR/many.jsonl.gz'
