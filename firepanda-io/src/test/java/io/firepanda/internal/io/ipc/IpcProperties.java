package io.firepanda.internal.io.ipc;

import static org.assertj.core.api.Assertions.assertThat;

import io.firepanda.internal.io.binary.BoxedTable;
import io.firepanda.internal.io.binary.Damage;
import io.firepanda.internal.io.binary.RandomRows;
import io.firepanda.internal.io.format.FileFormat;
import java.io.IOException;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class IpcProperties {
    private static final FileFormat IPC = new IpcFormat();

    @Property(tries = 150, seed = "1")
    void readingGivesWhatWasWritten(@ForAll long seed, @ForAll boolean isStream) throws IOException {
        BoxedTable written = new RandomRows(seed).table(5000);
        assertThat(BoxedTable.read(IPC, written.write(IPC, Map.of("stream", String.valueOf(isStream)))))
                .isEqualTo(written);
    }

    @Property(tries = 100, seed = "2")
    void damagedFilesGiveRowsOrATypedError(@ForAll long seed, @ForAll boolean isStream) throws IOException {
        byte[] file = new RandomRows(seed).table(20).write(IPC, Map.of("stream", String.valueOf(isStream)));
        Damage.check(IPC, file, new Random(seed), 40);
    }
}
