// SPDX-License-Identifier: GPL-2.0-only

import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.store.NoLockFactory;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/**
 * Each part is a copy in the heap of one Lucene index, whose doc values are scanned as for an
 * aggregation. Indexing is too slow under emulation, so main writes the index on the host, to the
 * directory that the property "index" names.
 */
final class LuceneIndexes implements Shape {
    private static final File INDEX = new File(System.getProperty("index", "/lucene/index"));
    private static final int DOCUMENTS = 1 << 16;
    private static final int FIELDS = 16;
    private static final int DOCUMENTS_PER_USE = 1024;

    private record Index(LeafReader reader, List<ByteBuffer> blocks) {}

    private final Index[] indexes = new Index[PARTS];

    /** The values need all their bits, so the index takes 8 MB. */
    private static long valueOf(int document, int field) {
        return (document * FIELDS + field) * 0x9E3779B97F4A7C15L;
    }

    static void main() throws IOException {
        IndexWriterConfig config = new IndexWriterConfig().setRAMBufferSizeMB(256);
        try (Directory directory = FSDirectory.open(INDEX.toPath(), NoLockFactory.INSTANCE);
                IndexWriter writer = new IndexWriter(directory, config)) {
            for (int document = 0; document < DOCUMENTS; document++) {
                List<NumericDocValuesField> fields = new ArrayList<>();
                for (int field = 0; field < FIELDS; field++) {
                    fields.add(
                            new NumericDocValuesField(
                                    Integer.toString(field), valueOf(document, field)));
                }
                writer.addDocument(fields);
            }
        }
    }

    @Override
    public void load(int part) {
        List<ByteBuffer> blocks = new ArrayList<>();
        Directory directory =
                new ByteBuffersDirectory(
                        NoLockFactory.INSTANCE,
                        ByteBuffersDataOutput::new,
                        (name, output) -> {
                            blocks.addAll(output.toWriteableBufferList());
                            return ByteBuffersDirectory.OUTPUT_AS_MANY_BUFFERS.apply(name, output);
                        });
        try {
            for (File file : INDEX.listFiles()) {
                byte[] bytes = Files.readAllBytes(file.toPath());
                try (IndexOutput copy = directory.createOutput(file.getName(), IOContext.DEFAULT)) {
                    copy.writeBytes(bytes, bytes.length);
                }
            }
            indexes[part] =
                    new Index(DirectoryReader.open(directory).leaves().getFirst().reader(), blocks);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // Loading the classes of a scan is no steady use.
        use(part, 0);
    }

    @Override
    public void use(int part, int step) {
        int field = Shape.scatter(step, FIELDS);
        int first = Shape.scatter(~step, DOCUMENTS - DOCUMENTS_PER_USE);
        try {
            NumericDocValues values =
                    indexes[part].reader.getNumericDocValues(Integer.toString(field));
            for (int document = first; document < first + DOCUMENTS_PER_USE; document++) {
                Shape.check(
                        values.advanceExact(document)
                                && values.longValue() == valueOf(document, field),
                        part);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Spot spot(int part, int index) {
        List<ByteBuffer> blocks = indexes[part].blocks;
        ByteBuffer block = blocks.get(blocks.size() * index / SPOTS);
        return new Spot(block.array(), Shape.scatter(index, block.limit()));
    }
}
