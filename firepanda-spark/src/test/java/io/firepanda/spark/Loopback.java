package io.firepanda.spark;

import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** Sessions that listen on this machine alone. */
final class Loopback {
    private Loopback() {}

    static SparkSession.Builder builder(String master) {
        return SparkSession.builder()
                .master(master)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.master.rest.enabled", false)
                .config("spark.sql.shuffle.partitions", 2)
                .config(
                        "spark.sql.warehouse.dir",
                        Path.of("target/warehouse").toAbsolutePath().toString());
    }
}
