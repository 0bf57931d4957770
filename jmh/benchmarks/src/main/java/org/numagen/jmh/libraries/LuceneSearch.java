// SPDX-License-Identifier: GPL-2.0-only
package org.numagen.jmh.libraries;

import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.search.TopScoreDocCollectorManager;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.numagen.jmh.support.MeteredBenchmark;
import org.numagen.jmh.support.WrongAnswer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** Term, boolean and phrase queries over one shared index, each ranking its best ten documents. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class LuceneSearch extends MeteredBenchmark {
    private static final String FIELD = "text";
    private static final int WORD_PAIRS = 16;

    /** Documents. */
    @Param("200000")
    public int size;

    private final List<Search> searches = new ArrayList<>();
    private IndexSearcher searcher;

    private record Search(Query query, long expectedHits) {}

    @Setup
    public void index() throws IOException {
        Corpus corpus = new Corpus(size);
        Directory directory = new ByteBuffersDirectory();
        try (IndexWriter writer =
                new IndexWriter(directory, new IndexWriterConfig(new StandardAnalyzer()))) {
            for (int i = 0; i < size; i++) {
                writer.addDocument(List.of(new TextField(FIELD, corpus.text(i), Field.Store.NO)));
            }
        }
        searcher = new IndexSearcher(DirectoryReader.open(directory));
        searcher.setQueryCache(null); // The few queries would all be answered from it.
        for (int i = 1; i <= WORD_PAIRS; i++) {
            addSearches(corpus, 10 + 3 * i, 100 + 20 * i);
        }
    }

    private void addSearches(Corpus corpus, int common, int rare) {
        searches.add(new Search(term(rare), corpus.count(words -> Corpus.has(words, rare))));
        searches.add(
                new Search(
                        pair(common, rare, Occur.MUST),
                        corpus.count(
                                words -> Corpus.has(words, common) && Corpus.has(words, rare))));
        searches.add(
                new Search(
                        pair(common, rare, Occur.SHOULD),
                        corpus.count(
                                words -> Corpus.has(words, common) || Corpus.has(words, rare))));
        searches.add(
                new Search(
                        new PhraseQuery(FIELD, Corpus.spell(common), Corpus.spell(rare)),
                        corpus.count(words -> Corpus.hasPhrase(words, common, rare))));
    }

    private static Query term(int word) {
        return new TermQuery(new Term(FIELD, Corpus.spell(word)));
    }

    private static Query pair(int first, int second, Occur occur) {
        return new BooleanQuery.Builder().add(term(first), occur).add(term(second), occur).build();
    }

    @Benchmark
    public TopDocs run() throws IOException {
        Search search = searches.get(ThreadLocalRandom.current().nextInt(searches.size()));
        TopDocs best =
                searcher.search(
                        search.query, new TopScoreDocCollectorManager(10, Integer.MAX_VALUE));
        WrongAnswer.unlessEqual(search.expectedHits, best.totalHits.value(), "the number of hits");
        return best;
    }
}
