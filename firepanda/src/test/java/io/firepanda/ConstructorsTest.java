package io.firepanda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.firepanda.errors.BindingException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Classes that are filled through a constructor, compiled with and without the names of its parameters. */
class ConstructorsTest {
    /** What Kotlin makes of {@code data class Airport(val airportName: String, val city: String?, val isOpen: Boolean)}. */
    private static final String DATA_CLASS = """
            private final String airportName; private final String city; private final boolean isOpen;
            public Airport(String airportName, String city, boolean isOpen) {
                this.airportName = airportName; this.city = city; this.isOpen = isOpen;
            }
            public Airport() { this("", null, false); }
            public String getAirportName() { return airportName; }
            public String getCity() { return city; }
            public boolean isOpen() { return isOpen; }
            """;

    private static final String SWAPPED = """
            public final String city; public final String airportName;
            public Airport(String airportName, String city) { this.airportName = airportName; this.city = city; }
            """;

    @TempDir
    Path folder;

    private final Firepanda fp = Firepanda.open();

    @AfterEach
    void close() {
        fp.close();
    }

    private DataFrame airports() {
        return fp.query(
                        "FROM (VALUES ('Flesland', 'Bergen', true), ('Fornebu', NULL, false)) t(\"Airport Name\", CITY, is_open)")
                .collect();
    }

    private Class<?> compile(String members, boolean keepsNames) throws IOException, ClassNotFoundException {
        Path source = Files.writeString(folder.resolve("Airport.java"), "public final class Airport {" + members + "}");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", keepsNames ? "-parameters" : "-g:none", source.toString()))
                .isZero();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            return loader.loadClass("Airport");
        }
    }

    private <T> DataFrame roundTrip(DataFrame frame, Class<T> type) {
        return fp.fromBeans(type, frame.toList(type));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDataClassGoesOutAndInAgain(boolean keepsNames) throws Exception {
        Class<?> type = compile(DATA_CLASS, keepsNames);
        DataFrame back = roundTrip(roundTrip(airports(), type), type);
        assertThat(back.toMaps())
                .hasToString(
                        "[{airportName=Flesland, city=Bergen, open=true}, {airportName=Fornebu, city=null, open=false}]");
        assertThat(airports().head(0).toList(type)).isEmpty();
        assertThat(fp.newFrame()
                        .column("a", airports().toList(type))
                        .build()
                        .column("a")
                        .toList(type))
                .hasSize(2)
                .hasOnlyElementsOfType(type);
    }

    @Test
    void namedParametersMayComeInAnyOrder() throws Exception {
        assertThat(roundTrip(airports(), compile(SWAPPED, true)).row(0).toMap())
                .hasToString("{city=Bergen, airportName=Flesland}");
    }

    @Test
    void withoutNamesAnotherOrderIsAnErrorAndNoSwap() throws Exception {
        Class<?> type = compile(SWAPPED, false);
        assertThatThrownBy(() -> airports().toList(type))
                .isInstanceOf(BindingException.class)
                .hasMessageContainingAll("\"city\"", "-parameters");
    }

    @Test
    void settersFillWhatTheConstructorLeaves() throws Exception {
        Class<?> type = compile("""
                private final String airportName; private String city;
                public Airport(String name) { airportName = name; }
                public String airportName() { return airportName; }
                public String city() { return city; }
                public void setCity(String city) { this.city = city; }
                """, false);
        assertThat(roundTrip(airports(), type).row(0)).hasToString("[Flesland, Bergen]");
    }

    @Test
    void theStrictestSpellingThatMatchesWins() {
        record Price(int unitPrice) {}
        assertThat(fp.query("SELECT 1 AS \"Unit Price\", 2 AS unit_price")
                        .collect()
                        .toList(Price.class))
                .containsExactly(new Price(2));
        assertThatThrownBy(() -> fp.query("SELECT 1 AS \"Unit Price ($)\", 2 AS \"unit-price\"")
                        .collect()
                        .toList(Price.class))
                .isInstanceOf(BindingException.class)
                .hasMessageContaining("Several columns match");
    }

    @Test
    void aClassWithNothingToReadIsNoValue() {
        assertThatThrownBy(() -> Exprs.lit(fp.range(0, 1)))
                .isInstanceOf(BindingException.class)
                .hasMessageContaining("cannot be used as a value");
    }
}
