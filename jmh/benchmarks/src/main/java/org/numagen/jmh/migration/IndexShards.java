// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.migration;

import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.search.TopScoreDocCollectorManager;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.numagen.jmh.libraries.Corpus;
import org.numagen.jmh.support.WrongAnswer;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;

/**
 * Loads the shards of a Lucene index into the heap, as {@link Parts} does other data. They are made
 * of copies of one segment, since indexing more than the caches hold would take minutes.
 */
final class IndexShards implements IntFunction<Runnable> {
    private static final String FIELD = "text";
    private static final int DOCUMENTS = 20_000;
    private static final int QUERIES = 100;

    private final Directory original = new ByteBuffersDirectory();
    private final int bytes;
    private final int[] documentsWith;

    IndexShards(int bytes) {
        this.bytes = bytes;
        Corpus corpus = new Corpus(DOCUMENTS);
        documentsWith = corpus.countByWord();
        FieldType type = new FieldType(TextField.TYPE_NOT_STORED);
        type.setIndexOptions(IndexOptions.DOCS_AND_FREQS); // Term queries never read positions.
        try (IndexWriter writer =
                new IndexWriter(original, new IndexWriterConfig(new StandardAnalyzer()))) {
            for (int i = 0; i < DOCUMENTS; i++) {
                writer.addDocument(List.of(new Field(FIELD, corpus.text(i), type)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Runnable apply(int part) {
        List<IndexReader> copies = new ArrayList<>();
        try {
            long loaded = 0;
            while (loaded < bytes) {
                Directory copy = new ByteBuffersDirectory();
                for (String file : original.listAll()) {
                    copy.copyFrom(original, file, file, IOContext.DEFAULT);
                    loaded += copy.fileLength(file);
                }
                copies.add(DirectoryReader.open(copy));
            }
            IndexSearcher shard =
                    new IndexSearcher(new MultiReader(copies.toArray(IndexReader[]::new)));
            return () -> search(shard, copies.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Any word may be asked for, so that the whole shard is in use. */
    private void search(IndexSearcher shard, long copies) {
        try {
            for (int i = 0; i < QUERIES; i++) {
                int word = ThreadLocalRandom.current().nextInt(documentsWith.length);
                TopDocs best =
                        shard.search(
                                new TermQuery(new Term(FIELD, Corpus.spell(word))),
                                new TopScoreDocCollectorManager(10, Integer.MAX_VALUE));
                WrongAnswer.unlessEqual(
                        copies * documentsWith[word], best.totalHits.value(), "the number of hits");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
