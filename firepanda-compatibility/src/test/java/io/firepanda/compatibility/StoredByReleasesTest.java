package io.firepanda.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.compatibility.Recording.Case;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The files and plans that each release wrote give the schema and rows that they gave then. */
class StoredByReleasesTest {
    private final List<Firepanda> instances = new ArrayList<>();

    @FunctionalInterface
    private interface Check {
        void run(Case stored, Firepanda fp, DataFrame self);
    }

    @AfterEach
    void close() {
        instances.forEach(Firepanda::close);
    }

    private Stream<DynamicTest> forEachCase(String name, Check check) throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Recording recording : Recording.all()) {
            Firepanda fp = Firepanda.open();
            instances.add(fp);
            DataFrame self = recording.createTables(fp);
            for (Case stored : recording.read(name)) {
                tests.add(DynamicTest.dynamicTest(stored.sql(), () -> check.run(stored, fp, self)));
            }
        }
        assertThat(tests).isNotEmpty();
        return tests.stream();
    }

    @TestFactory
    Stream<DynamicTest> filesOpen() throws IOException {
        return forEachCase(
                Recording.FILES,
                (stored, fp, self) -> assertThat(Answers.stored(fp.query(stored.sql())))
                        .as("%s", stored)
                        .isEqualTo(stored.answer()));
    }

    @TestFactory
    Stream<DynamicTest> plansLoad() throws IOException {
        return forEachCase(
                Recording.PLANS,
                (stored, fp, self) -> assertThat(Answers.computed(fp.planFromJson(stored.plan(), self)))
                        .as("%s", stored)
                        .isEqualTo(stored.answer()));
    }

    @TestFactory
    Stream<DynamicTest> theSqlOfThePlansRuns() throws IOException {
        return forEachCase(
                Recording.PLANS,
                (stored, fp, self) -> assertThat(Answers.computed(self.query(stored.sql())))
                        .as("%s", stored)
                        .isEqualTo(stored.answer()));
    }
}
