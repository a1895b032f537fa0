package io.firepanda.examples;

import static io.firepanda.Exprs.coalesce;
import static io.firepanda.Exprs.col;
import static io.firepanda.Exprs.when;

import io.firepanda.CsvOptions;
import io.firepanda.Expr;
import io.firepanda.Firepanda;
import io.firepanda.LazyFrame;
import io.firepanda.chart.Chart;
import io.firepanda.chart.Charts;
import io.firepanda.types.DataType;
import java.nio.file.Path;

/** Cleans an export of weekly meter readings, and draws a line for each site. */
public final class EnergyChart {
    private EnergyChart() {}

    /**
     * The export has a title and a footer, repeated rows, names in any letter case, two formats of dates, two units, and decimal
     * commas. A reading that is no number becomes NULL.
     */
    static LazyFrame readings(Firepanda fp, Path export) {
        Expr day = coalesce(
                col("Read on").str().tryToDate("%d.%m.%Y"), col("Read on").str().tryToDate("%Y-%m-%d"));
        Expr number = col("Usage")
                .str()
                .replaceRegex(" |[kM]Wh", "")
                .str()
                .replace(",", ".")
                .tryCast(DataType.DOUBLE);
        Expr factor = when(col("Usage").str().endsWith("MWh")).then(1000).otherwise(1);
        return fp.scanCsv(
                        export,
                        CsvOptions.defaults()
                                .skipLines(1)
                                .delimiter(';')
                                .header(true)
                                .type("Read on", DataType.VARCHAR))
                .select(
                        col("Site").str().trim().str().lower().as("site"),
                        day.as("week"),
                        number.times(factor).as("kwh"))
                .dropNulls("week")
                .distinct()
                .sort("site", "week");
    }

    static Chart chart(LazyFrame readings) {
        return Charts.line(readings, "week", "kwh")
                .by("site")
                .title("Electricity used each week")
                .xLabel("")
                .yLabel("kWh")
                .size(720, 340);
    }

    /** Draws the export that the first argument names into the SVG or PNG file that the second names. */
    public static void main(String[] arguments) {
        try (Firepanda fp = Firepanda.open()) {
            chart(readings(fp, Path.of(arguments.length > 0 ? arguments[0] : "examples/meter-export.csv")))
                    .save(Path.of(arguments.length > 1 ? arguments[1] : "docs/energy.svg"));
        }
    }
}
