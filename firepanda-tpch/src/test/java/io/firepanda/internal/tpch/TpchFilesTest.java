package io.firepanda.internal.tpch;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.Firepanda;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TpchFilesTest {
    @Test
    void keptTablesAreReusedAtTheirOwnScaleOnly(@TempDir Path folder) {
        try (Firepanda first = Firepanda.open();
                Firepanda second = Firepanda.open()) {
            TpchFiles.load(first, 0.001, folder);
            first.table("region").limit(2).writeParquet(folder.resolve("sf0.001/region.parquet"));
            TpchFiles.load(second, 0.001, folder);
            assertThat(second.table("region").collect().rowCount()).isEqualTo(2);
            String q1 = TpchSql.query(1, 0.001);
            assertThat(second.query(q1).collect().toString())
                    .isEqualTo(first.query(q1).collect().toString());
            TpchFiles.load(second, 0.002, folder);
            assertThat(second.table("region").collect().rowCount()).isEqualTo(5);
        }
    }
}
