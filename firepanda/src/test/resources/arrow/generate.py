"""Writes the files in this folder, which IpcTest reads. Needs pyarrow and Polars."""

from decimal import Decimal

import polars as pl
import pyarrow as pa

LONG = "longer than a view holds é"
columns = {
    "u8": ([255, None], pa.uint8()),
    "u64": ([2**64 - 1, None], pa.uint64()),
    "half": ([-1.5, None], pa.float16()),
    "d32": ([Decimal("-1.25"), None], pa.decimal32(5, 2)),
    "d128": ([Decimal("-1.25"), None], pa.decimal128(10, 2)),
    "date64": ([-86_400_000, None], pa.date64()),
    "time32": ([3661, None], pa.time32("s")),
    "nanos": ([1_000, None], pa.timestamp("ns", "Asia/Tokyo")),
    "duration": ([-1500, None], pa.duration("ms")),
    "span": ([(1, -2, 3000), None], pa.month_day_nano_interval()),
    "large": ([LONG, None], pa.large_string()),
    "viewed": ([LONG, "short"], pa.string_view()),
    "fixed": ([b"ab", None], pa.binary(2)),
    "coded": (["x", None], pa.dictionary(pa.int8(), pa.string())),
    "pair": ([[1, None], None], pa.list_(pa.int32(), 2)),
    "mapped": ([[("k", [True])], None], pa.map_(pa.string(), pa.large_list(pa.bool_()))),
}
table = pa.table({name: pa.array(values, kind) for name, (values, kind) in columns.items()})
with pa.ipc.new_file("types.arrow", table.schema, options=pa.ipc.IpcWriteOptions(compression="zstd")) as out:
    out.write_table(table)

# Several LZ4 blocks in one buffer, and a dictionary that grows and is then replaced.
schema = pa.schema({"word": pa.dictionary(pa.int32(), pa.string())})
options = pa.ipc.IpcWriteOptions(compression="lz4", emit_dictionary_deltas=True)
with pa.ipc.new_stream("dictionaries.arrows", schema, options=options) as out:
    for entries in (["a"], ["a", "b"], ["c", None]):
        codes = pa.array([row % len(entries) for row in range(40_000)], pa.int32())
        out.write_batch(pa.record_batch([pa.DictionaryArray.from_arrays(codes, entries)], schema))

frame = pl.DataFrame({"text": [LONG, None], "kind": pl.Series(["b", "a"], dtype=pl.Categorical), "list": [["p"], []]})
frame.write_ipc("polars.arrow")
