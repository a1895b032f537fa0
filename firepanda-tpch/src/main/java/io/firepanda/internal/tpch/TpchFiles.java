package io.firepanda.internal.tpch;

import io.firepanda.DataFrame;
import io.firepanda.Firepanda;
import io.firepanda.errors.BindingException;
import io.firepanda.errors.FileAccessException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps generated tables as Parquet, which loads faster than they are generated. */
public final class TpchFiles {
    private TpchFiles() {}

    /** Registers each table, in memory. Unless the folder has them all at this scale, they are generated and put there. */
    public static void load(Firepanda instance, double scaleFactor, Path folder) {
        Path own = folderOf(scaleFactor, folder);
        if (!hasAll(own)) {
            write(instance, scaleFactor, folder);
            return;
        }
        for (String table : TpchTables.names()) {
            try (DataFrame frame = instance.readParquet(file(own, table))) {
                instance.register(table, frame);
            }
        }
    }

    /** Generates the tables in an instance and writes them, unless the folder has them all. Gives the folder of this scale. */
    public static Path write(Firepanda instance, double scaleFactor, Path folder) {
        Path own = folderOf(scaleFactor, folder);
        if (hasAll(own)) {
            return own;
        }
        TpchTables.generate(instance, scaleFactor);
        try {
            Files.createDirectories(own);
        } catch (IOException e) {
            throw new FileAccessException("Cannot create the folder " + own, e);
        }
        TpchTables.names().forEach(table -> instance.table(table).writeParquet(file(own, table)));
        return own;
    }

    private static Path folderOf(double scaleFactor, Path folder) {
        if (!Double.isFinite(scaleFactor)) {
            throw new BindingException("The scale factor must be a finite number");
        }
        return folder.resolve(
                "sf" + BigDecimal.valueOf(scaleFactor).stripTrailingZeros().toPlainString());
    }

    private static boolean hasAll(Path own) {
        return TpchTables.names().stream().allMatch(table -> Files.exists(file(own, table)));
    }

    public static Path file(Path folder, String table) {
        return folder.resolve(table + ".parquet");
    }
}
