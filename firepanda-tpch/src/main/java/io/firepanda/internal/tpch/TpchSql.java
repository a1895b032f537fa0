package io.firepanda.internal.tpch;

import io.firepanda.errors.BindingException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The queries as the specification gives them, with its validation parameters. Query 15's view is a CTE. */
public final class TpchSql {
    public static final List<Integer> QUERIES =
            IntStream.rangeClosed(1, 22).boxed().toList();

    private TpchSql() {}

    public static String query(int number, double scaleFactor) {
        try (InputStream text = TpchSql.class.getResourceAsStream(String.format(Locale.ROOT, "q%02d.sql", number))) {
            if (text == null) {
                throw new BindingException("TPC-H has the queries 1 to " + QUERIES.size() + ", not " + number);
            }
            return new String(text.readAllBytes(), StandardCharsets.UTF_8)
                    .replace("[FRACTION]", fraction(scaleFactor).toPlainString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The one parameter that depends on the scale: query 11's. */
    static BigDecimal fraction(double scaleFactor) {
        return new BigDecimal("0.0001").divide(BigDecimal.valueOf(scaleFactor), 10, RoundingMode.HALF_UP);
    }
}
